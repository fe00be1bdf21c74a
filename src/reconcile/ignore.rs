//! The user's rules for drift that is known and accepted.

use std::collections::HashMap;

use serde::Deserialize;

use crate::model::audit::{Row, Status};
use crate::model::fields::fits;
use crate::services;

/// Matches a row that fits every pattern given. `*` stands for any text.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IgnoreRule {
    #[serde(rename = "type")]
    type_name: Option<String>,
    id: Option<String>,
    address: Option<String>,
    account: Option<String>,
    region: Option<String>,
    reason: String,
}

impl IgnoreRule {
    pub fn flaw(&self) -> Option<&'static str> {
        let patterns = [&self.type_name, &self.id, &self.address, &self.account, &self.region];
        if patterns.iter().all(|pattern| pattern.is_none()) {
            return Some("this rule would ignore everything; give it a type, id, address, account or region");
        }
        self.reason.trim().is_empty().then_some("this rule's reason is empty; say why the drift is accepted")
    }

    fn matches(&self, row: &Row) -> bool {
        let pairs = [
            (&self.type_name, Some(&row.type_name)),
            (&self.id, Some(&row.id)),
            (&self.address, row.address.as_ref()),
            (&self.account, row.account.as_ref()),
            (&self.region, row.region.as_ref()),
        ];
        pairs
            .iter()
            .all(|(pattern, value)| pattern.as_ref().is_none_or(|it| value.is_some_and(|value| fits(it, "*", value))))
    }
}

/// The unmanaged children of an ignored unmanaged parent are ignored with it.
pub fn apply(rules: &[IgnoreRule], rows: &mut [Row]) {
    let mut parents = HashMap::new();
    for row in rows.iter_mut().filter(|row| row.status.is_drift()) {
        if let Some(rule) = rules.iter().find(|rule| rule.matches(row)) {
            ignore(row, &rule.reason, &mut parents);
        }
    }
    let mut children: Vec<&mut Row> = rows.iter_mut().filter(|row| row.status == Status::Unmanaged).collect();
    children.sort_by_cached_key(|row| {
        std::iter::successors(services::find(&row.type_name), |def| Some(def.parent?.def)).count()
    });
    for row in children {
        let parent = row.parent.as_ref().map(|it| (it.type_name.clone(), it.id.clone(), row.region.clone()));
        if let Some(reason) = parent.and_then(|parent| parents.get(&parent).cloned()) {
            ignore(row, &reason, &mut parents);
        }
    }
}

fn ignore(row: &mut Row, reason: &str, parents: &mut HashMap<(String, String, Option<String>), String>) {
    if row.status == Status::Unmanaged {
        parents.insert((row.type_name.clone(), row.id.clone(), row.region.clone()), reason.to_owned());
    }
    (row.status, row.reason) = (Status::Ignored, Some(reason.to_owned()));
}
