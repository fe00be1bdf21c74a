//! The audit as it is written. Its fields are a public format: add to them, never rename or remove.

use serde::Serialize;
use serde_json::Value;

use super::stack::Stack;

pub const SCHEMA_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Audit {
    pub schema_version: u32,
    pub complete: bool,
    pub run: Run,
    pub summary: Summary,
    pub resources: Vec<Row>,
    pub findings: Vec<Finding>,
    pub gaps: Vec<Gap>,
}

impl Audit {
    /// Puts everything in a fixed order, so that the same input gives the same bytes.
    pub fn new(mut run: Run, mut resources: Vec<Row>, mut findings: Vec<Finding>, mut gaps: Vec<Gap>) -> Self {
        run.sources.sort_by(|a, b| a.source.cmp(&b.source));
        resources.sort_by(|a, b| a.order().cmp(&b.order()));
        findings.sort();
        findings.dedup();
        gaps.sort();
        gaps.dedup();
        let summary = Summary::of(&resources);
        Self { schema_version: SCHEMA_VERSION, complete: gaps.is_empty(), run, summary, resources, findings, gaps }
    }

    pub fn needs_attention(&self) -> bool {
        self.resources.iter().any(|row| row.status.is_drift())
            || self.findings.iter().any(|finding| finding.severity > Severity::Info)
    }
}

#[derive(Default, Serialize)]
pub struct Run {
    pub started: String,
    pub tool_version: &'static str,
    pub caller: Option<String>,
    pub accounts: Vec<String>,
    pub regions: Vec<String>,
    /// Enabled regions that were left out.
    pub unscanned_regions: Vec<String>,
    /// The types that were listed.
    pub types: Vec<&'static str>,
    pub sources: Vec<SourceRecord>,
}

impl Run {
    pub fn new(started: String, stacks: &[Stack]) -> Self {
        let sources = stacks.iter().map(|stack| stack.record.clone()).collect();
        Self { started, tool_version: env!("CARGO_PKG_VERSION"), sources, ..Self::default() }
    }
}

#[derive(Clone, Default, Serialize)]
pub struct SourceRecord {
    pub source: String,
    pub lineage: Option<String>,
    pub serial: Option<u64>,
    pub sha256: String,
    pub provider_version: Option<String>,
    /// Managed resources of providers other than AWS, which get no rows.
    pub other_providers: usize,
    /// Managed AWS resources whose block in the configuration was not found.
    pub without_configuration: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Changed,
    Missing,
    Unmanaged,
    #[default]
    Unchecked,
    Ignored,
    Managed,
    Logical,
    Owned,
    Default,
}

impl Status {
    pub fn is_drift(self) -> bool {
        matches!(self, Self::Changed | Self::Missing | Self::Unmanaged)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Row {
    pub status: Status,
    #[serde(rename = "type")]
    pub type_name: String,
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub account: Option<String>,
    pub region: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<RowRef>,
    /// What runs an `owned` resource.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// Why it is `unchecked` or `ignored`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tainted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deposed: Option<String>,
    /// Attributes taken for inline children, or for mirrors of them, without the configuration to tell.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inferred: Vec<&'static str>,
    pub importable: Option<bool>,
    /// What to do about a type that cannot be imported.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub import_advice: Option<String>,
    pub changes: Vec<Change>,
    pub ignored_changes: Vec<Change>,
    pub state_only: Vec<StateOnlyField>,
}

impl Row {
    fn order(&self) -> impl Ord + '_ {
        (
            self.status,
            &self.account,
            &self.region,
            &self.type_name,
            &self.id,
            &self.source,
            &self.address,
            &self.deposed,
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RowRef {
    #[serde(rename = "type")]
    pub type_name: String,
    pub id: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    pub path: String,
    pub state: Value,
    pub live: Value,
    /// The values are withheld, and both are null.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sensitive: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StateOnlyField {
    pub path: String,
    pub kind: StateOnlyKind,
    /// Null unless it steers Terraform: the other kinds may be secrets.
    pub state: Value,
    pub after_import: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StateOnlyKind {
    Steering,
    WriteOnly,
    SensitiveMark,
}

impl StateOnlyKind {
    pub fn advice(self) -> &'static str {
        match self {
            Self::Steering => "Keep these in the configuration: after an import, one apply puts them back in state.",
            Self::WriteOnly => "AWS cannot return these: after an import, supply them again or use ignore_changes.",
            Self::SensitiveMark => "An import drops these sensitive marks: apply once before sharing a plan or output.",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    pub address: String,
    pub source: Option<String>,
    pub message: String,
    pub fix: String,
    /// Null where the configuration is not at hand.
    pub file: Option<String>,
    pub line: Option<usize>,
    pub snippet: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Info,
    Low,
    Medium,
    High,
}

impl std::fmt::Display for Severity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Something that the audit should have seen and did not.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Gap {
    pub account: Option<String>,
    pub region: Option<String>,
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    /// The one resource that it is confined to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
    /// The state or configuration that was not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// The IAM action that was denied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub permission: Option<String>,
    pub reason: String,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Summary {
    pub managed: usize,
    pub changed: usize,
    pub missing: usize,
    pub unmanaged: usize,
    pub owned: usize,
    pub default: usize,
    pub ignored: usize,
    pub logical: usize,
    pub unchecked: usize,
    /// In percent, rounded down so that 100 means everything.
    pub coverage: Option<f64>,
    pub non_importable: usize,
    pub with_state_only: usize,
}

impl Summary {
    fn of(rows: &[Row]) -> Self {
        let count = |status| rows.iter().filter(|row| row.status == status).count();
        let (managed, changed) = (count(Status::Managed), count(Status::Changed));
        let (missing, unmanaged) = (count(Status::Missing), count(Status::Unmanaged));
        let per_mille = (1000 * (managed + changed)).checked_div(managed + changed + missing + unmanaged);
        Self {
            managed,
            changed,
            missing,
            unmanaged,
            owned: count(Status::Owned),
            default: count(Status::Default),
            ignored: count(Status::Ignored),
            logical: count(Status::Logical),
            unchecked: count(Status::Unchecked),
            coverage: per_mille.map(|per_mille| per_mille as f64 / 10.0),
            non_importable: rows.iter().filter(|row| row.importable == Some(false)).count(),
            with_state_only: rows.iter().filter(|row| !row.state_only.is_empty()).count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coverage(statuses: &[(Status, usize)]) -> Option<f64> {
        let rows = statuses.iter().flat_map(|&(status, count)| vec![Row { status, ..Row::default() }; count]);
        Summary::of(&rows.collect::<Vec<_>>()).coverage
    }

    #[test]
    fn coverage_rounds_down_and_counts_only_four_statuses() {
        assert_eq!(coverage(&[(Status::Managed, 1), (Status::Changed, 1), (Status::Missing, 1)]), Some(66.6));
        assert_eq!(coverage(&[(Status::Managed, 9999), (Status::Unmanaged, 1), (Status::Owned, 5)]), Some(99.9));
        assert_eq!(coverage(&[(Status::Default, 3), (Status::Unchecked, 1)]), None);
    }
}
