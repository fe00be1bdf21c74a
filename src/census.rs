//! One look at the states and at the account, which every command that needs AWS starts from.

use aws_config::SdkConfig;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::aws::collect::collect;
use crate::aws::session::{Session, is_region};
use crate::error::Result;
use crate::model::audit::{Audit, Run};
use crate::model::live::Inventory;
use crate::reconcile::{self, ignore};
use crate::rules::{self, world::World};
use crate::services::{self, Purpose, ec2::regions};
use crate::settings::Settings;
use crate::terraform::source::Loaded;

pub struct Census {
    started: String,
    purpose: Purpose,
    pub session: Session,
    pub states: Loaded,
    pub inventory: Inventory,
}

pub fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

impl Census {
    pub async fn take(
        config: SdkConfig,
        mut states: Loaded,
        asked_regions: &[String],
        purpose: Purpose,
    ) -> Result<Self> {
        states.require_a_state()?;
        let started = now();
        let session = Session::open(config).await?;
        let in_use = reconcile::regions_in_use(&states.stacks).into_iter().filter(|name| is_region(name));
        let regions = regions::choose(&session, asked_regions, in_use).await;
        let homeless = reconcile::homeless(&states.stacks);
        let inventory = collect(&session, regions, homeless, services::collectors(purpose), &progress_bar()).await;
        states.recheck().await;
        Ok(Self { started, purpose, session, states, inventory })
    }

    pub fn audit(&self, settings: &Settings) -> Audit {
        let mut outcome = reconcile::reconcile(&self.states.stacks, &self.inventory, &self.states.unread);
        if self.purpose == Purpose::Audit {
            outcome.findings.extend(rules::check(&World::new(&self.states, &outcome.rows, Some(&self.inventory))));
        }
        ignore::apply(&settings.ignore, &mut outcome.rows);
        outcome.gaps.extend(self.states.gaps.iter().cloned());
        let run = Run {
            caller: Some(self.session.caller.clone()),
            accounts: vec![self.inventory.account.clone()],
            regions: self.inventory.regions.clone(),
            unscanned_regions: self.inventory.unscanned_regions.clone().unwrap_or_default(),
            types: Vec::from_iter(services::listed_types(self.purpose)),
            ..Run::new(self.started.clone(), &self.states.stacks)
        };
        Audit::new(run, outcome.rows, outcome.findings, outcome.gaps)
    }
}

/// Draws on standard error, and only if that is a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("Listing AWS {bar:30} {pos}/{len} {elapsed}");
    let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.enable_steady_tick(std::time::Duration::from_millis(500));
    bar.with_finish(ProgressFinish::AndClear)
}
