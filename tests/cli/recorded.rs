//! The sample accounts in mocks/: what the real provider applied, against what AWS's emulator then answered.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Project, Run, mocks};

pub fn scan(project: &Project, account: &str) -> Run {
    let folder = mocks().join(account);
    project.scan_with(&["--from", folder.to_str().unwrap()])
}

/// A drifted row as expected.json has it.
fn expectation(row: &Value) -> Option<Value> {
    let attribute = |change: &Value| change["path"].as_str()?.split(['.', '[']).next().map(str::to_owned);
    let paths: BTreeSet<String> = row["changes"].as_array()?.iter().filter_map(attribute).collect();
    match row["status"].as_str()? {
        "changed" => Some(json!({"status": "changed", "address": row["address"], "paths": paths})),
        "missing" => Some(json!({"status": "missing", "address": row["address"]})),
        "unmanaged" => Some(json!({"status": "unmanaged", "type": row["type"], "id": row["id"]})),
        "unchecked" => Some(json!({"status": "unchecked", "id": row["id"], "reason": row["reason"]}))
            .filter(|_| row["reason"] != "no collector lists this type"),
        _ => None,
    }
}

fn finds_exactly_what_was_done(account: &str, moment: &str) {
    let project = Project::new();
    project.aws.replay(&format!("{account}/{moment}.responses.json"));
    let run = scan(&project, account);
    let managed_twice = run.list("findings").into_iter().filter(|finding| finding["rule"] == "managed-twice");
    assert_eq!((run.list("gaps"), Vec::from_iter(managed_twice)), (vec![], vec![]));

    let expected: Value =
        serde_json::from_slice(&std::fs::read(mocks().join(account).join("expected.json")).unwrap()).unwrap();
    let expected: BTreeSet<String> = expected[moment].as_array().unwrap().iter().map(Value::to_string).collect();
    let found: BTreeSet<String> =
        run.list("resources").iter().filter_map(expectation).map(|row| row.to_string()).collect();
    let (missed, invented): (Vec<_>, Vec<_>) =
        (expected.difference(&found).collect(), found.difference(&expected).collect());
    assert!(missed.is_empty() && invented.is_empty(), "missed {missed:#?}\ninvented {invented:#?}");
}

#[test]
fn every_type_right_after_apply() {
    finds_exactly_what_was_done("every-type", "applied");
}

#[test]
fn every_type_edited_and_made_by_hand() {
    finds_exactly_what_was_done("every-type", "edited");
}

#[test]
fn every_type_deleted() {
    finds_exactly_what_was_done("every-type", "deleted");
}

#[test]
fn old_providers_right_after_apply() {
    finds_exactly_what_was_done("old-providers", "applied");
}

#[test]
fn old_providers_edited() {
    finds_exactly_what_was_done("old-providers", "edited");
}
