//! Matches state with what is live, and gives every resource its row. Pure and synchronous.

mod artifacts;
mod claims;
mod diff;
mod from_live;
mod from_state;
pub mod ignore;
mod index;
mod place;
mod present;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use self::index::Index;
use self::place::Place;
use crate::model::audit::{Finding, Gap, Row, RowRef, Severity};
use crate::model::fields::Fields;
use crate::model::live::{Blind, Inventory};
use crate::model::stack::{Instance, Stack};
use crate::model::type_def::Type;
use crate::services;

/// A managed AWS instance, with its type and where it is.
pub struct Entry<'a> {
    pub stack: &'a Stack,
    pub instance: &'a Instance,
    pub def: Option<Type>,
    pub place: Place,
}

pub struct Outcome {
    pub rows: Vec<Row>,
    pub findings: Vec<Finding>,
    pub gaps: Vec<Gap>,
}

/// The regions that the states have resources in.
pub fn regions_in_use(stacks: &[Stack]) -> BTreeSet<String> {
    stacks.iter().flat_map(|stack| place::entries(stack, None)).filter_map(|entry| entry.place.region).collect()
}

/// The type names and keys of resources, and of their parents, that nothing in state places in an account.
pub fn homeless(stacks: &[Stack]) -> BTreeSet<(&'static str, String)> {
    let entries = stacks.iter().flat_map(|stack| place::entries(stack, None));
    let keys = entries.filter(|entry| entry.place.account.is_none()).flat_map(|entry| {
        let attributes = &entry.instance.attributes;
        entry.def.map(|def| def.parent_key(attributes).into_iter().chain([(def, def.key(attributes))]))
    });
    keys.flatten().map(|(def, key)| (def.name, key)).collect()
}

/// `unread` names the states that could not be read, any of which may manage what looks unmanaged.
pub fn reconcile(stacks: &[Stack], inventory: &Inventory, unread: &[String]) -> Outcome {
    let index = Index::new(inventory);
    let entries: Vec<Entry> = stacks.iter().flat_map(|stack| place::entries(stack, Some(&index))).collect();
    let ledger = claims::Ledger::new(&entries, &index);

    let locked = stacks.iter().filter(|stack| stack.locked).map(|stack| &stack.record.source);
    let unsure = match (unread.iter().min(), locked.min()) {
        (Some(source), _) => Some(format!("not in the states that were read, but {source} was not")),
        (None, Some(source)) => Some(format!("not in any state, but an apply may be under way in {source}")),
        (None, None) => None,
    };
    let mut rows = from_state::rows(&entries, &ledger, &index);
    rows.extend(from_live::rows(stacks, &entries, &ledger, &index, unsure.as_deref()));
    let gaps = inventory.blind.iter().map(|blind| gap(inventory, blind)).chain(inventory.gaps.iter().cloned());
    Outcome { rows, findings: double_claims(&entries, &ledger, inventory), gaps: gaps.collect() }
}

fn gap(inventory: &Inventory, blind: &Blind) -> Gap {
    Gap {
        account: Some(inventory.account.clone()),
        region: blind.region.clone(),
        type_name: Some(blind.def.name.to_owned()),
        within: blind.failure.within.as_ref().map(|(_, key)| key.clone()),
        source: None,
        permission: blind.failure.permission.map(str::to_owned),
        reason: blind.failure.reason.clone(),
    }
}

/// One finding for each set of addresses that claim the same objects.
fn double_claims(entries: &[Entry], ledger: &claims::Ledger, inventory: &Inventory) -> Vec<Finding> {
    let mut contested: BTreeMap<BTreeSet<(&str, &str)>, BTreeSet<String>> = BTreeMap::new();
    for (object, claimants) in inventory.objects.iter().zip(&ledger.claimants) {
        let names = claimants.iter().map(|&at| (&*entries[at].stack.record.source, &*entries[at].instance.address));
        let names: BTreeSet<_> = names.collect();
        if names.len() > 1 {
            contested.entry(names).or_default().insert(format!("{} {}", object.def.name, object.id()));
        }
    }
    let finding = |(names, objects): (BTreeSet<(&str, &str)>, BTreeSet<String>)| {
        let (source, address) = *names.first()?;
        let block =
            |address: &str| address.rsplit_once('[').filter(|_| address.ends_with(']')).map(|it| it.0.to_owned());
        // One block often repeats a record on purpose, as for a certificate's name and its wildcard.
        let one_block =
            names.iter().all(|other| other.0 == source && block(other.1).is_some() && block(other.1) == block(address));
        let names: Vec<String> = names.iter().map(|(source, address)| format!("{address} in {source}")).collect();
        Some(Finding {
            rule: "managed-twice",
            severity: if one_block { Severity::Info } else { Severity::Medium },
            address: address.to_owned(),
            source: Some(source.to_owned()),
            message: format!(
                "{} is managed by {}. Destroying one takes it from the other: keep one, and `terraform state rm` the rest.",
                Vec::from_iter(objects).join(", "),
                names.join(" and by "),
            ),
        })
    };
    contested.into_iter().filter_map(finding).collect()
}

/// What a person calls the resource, if its ID does not say.
fn display_name(attributes: &Value, id: &str) -> Option<String> {
    let name = Some(attributes["tags"].text("Name")).filter(|name| !name.is_empty());
    let own = || Some(attributes.first_text(&["name", "domain_name"])).filter(|name| !id.contains(name));
    name.or_else(own).filter(|name| *name != id).map(str::to_owned)
}

fn parent_of(def: Type, attributes: &Value) -> Option<RowRef> {
    def.parent_key(attributes).map(|(parent, id)| RowRef { type_name: parent.name.to_owned(), id })
}

fn is_listed(entry: &Entry) -> bool {
    entry.def.is_some_and(services::is_listed)
}
