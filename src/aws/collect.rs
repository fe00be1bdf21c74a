//! Runs every collector in every region.

use std::collections::BTreeSet;
use std::sync::Arc;

use futures::future::BoxFuture;
use indicatif::ProgressBar;

use super::context::{Account, Cx, lock};
use super::session::Session;
use crate::model::audit::Gap;
use crate::model::live::{Blind, Failure, Inventory, Live};
use crate::model::type_def::{Form, Scope, Type};

/// One file's types, and how to list them.
pub struct Collector {
    /// Every type that the file declares. The first is listed, and its scope is the collector's.
    pub types: &'static [Type],
    /// Every IAM action that `list` calls, through shared listings too.
    pub actions: &'static [&'static str],
    pub list: fn(Cx) -> BoxFuture<'static, Vec<Live>>,
}

impl Collector {
    pub fn listed_types(&self) -> impl Iterator<Item = Type> {
        self.types.iter().copied().filter(|def| matches!(def.form, Form::Object))
    }
}

/// Which regions to scan.
pub struct Regions {
    pub scanned: Vec<String>,
    /// `None` if AWS would not say.
    pub enabled: Option<Vec<String>>,
    pub gap: Option<Gap>,
}

pub async fn collect(
    session: &Session,
    regions: Regions,
    homeless: BTreeSet<(&'static str, String)>,
    collectors: impl Iterator<Item = &'static Collector>,
    progress: &ProgressBar,
) -> Inventory {
    let account = Arc::new(Account {
        id: session.account.clone(),
        partition: session.partition.clone(),
        regions: regions.scanned.clone(),
        homeless,
        nowhere: <_>::default(),
        config: session.config.clone(),
        places: <_>::default(),
    });
    let mut tasks = Vec::new();
    for collector in collectors {
        let regional = collector.listed_types().any(|def| def.scope == Scope::Region);
        let places = if regional { regions.scanned.iter().cloned().map(Some).collect() } else { vec![None] };
        for region in places {
            let cx = Cx::new(account.clone(), region.as_deref().unwrap_or(&session.region), collector.actions);
            let (listing, progress) = ((collector.list)(cx.clone()), progress.clone());
            progress.inc_length(1);
            let task = tokio::spawn(async move {
                let objects = listing.await;
                progress.inc(1);
                objects
            });
            tasks.push((collector, region, cx, task));
        }
    }

    let unscanned = |enabled: Vec<String>| enabled.into_iter().filter(|name| !regions.scanned.contains(name)).collect();
    let mut inventory = Inventory {
        account: session.account.clone(),
        unscanned_regions: regions.enabled.map(unscanned),
        regions: regions.scanned,
        gaps: Vec::from_iter(regions.gap),
        ..Inventory::default()
    };
    for (collector, region, cx, task) in tasks {
        let objects = task.await.unwrap_or_else(|_| {
            cx.fail("the collector stopped on a response that it did not expect; please report this".into(), None);
            Vec::new()
        });
        let placed = |object: Live| Live { region: object.region.or_else(|| region.clone()), ..object };
        inventory.objects.extend(objects.into_iter().map(placed));
        for failure in cx.failures() {
            let hidden = collector.listed_types().filter(|def| hides_part_of(&failure, def));
            inventory.blind.extend(hidden.map(|def| Blind { def, region: region.clone(), failure: failure.clone() }));
        }
    }
    inventory.nowhere = lock(&account.nowhere).clone();
    inventory
}

/// Attributes that could not be read belong to one type, even where the collector lists several.
fn hides_part_of(failure: &Failure, def: Type) -> bool {
    failure.attributes.is_empty() || failure.within.as_ref().is_none_or(|(owner, _)| *owner == def)
}
