//! Which calls are made, and which are spared.

use serde_json::json;

use crate::support::aws::managed_bucket;
use crate::support::server::ok;
use crate::support::{Project, resource, state};

fn buckets() -> Project {
    let project = Project::with(&[]);
    project.aws.buckets(&["site", "logs", "spare"]).roles(&[("idle", "")]);
    let logging =
        "<LoggingEnabled><TargetBucket>logs</TargetBucket><TargetPrefix>site/</TargetPrefix></LoggingEnabled>";
    project.aws.on("/site ?logging", ok(format!("<BucketLoggingStatus>{logging}</BucketLoggingStatus>")));
    project
}

fn verdict(project: &Project, id: &str) -> String {
    project.run(&["check-delete", id, "--output", "json"]).list("candidates")[0]["verdict"].as_str().unwrap().to_owned()
}

#[test]
fn check_delete_reads_only_the_settings_that_could_name_its_candidate() {
    let calls = |project: &Project| {
        ["?policy", "?replication", "?logging", "?lifecycle"].map(|it| project.aws.requests(it).len())
    };
    let project = buckets();
    assert_eq!((verdict(&project, "idle"), calls(&project)), ("clear".into(), [3, 3, 0, 0]));
    let project = buckets();
    assert_eq!((verdict(&project, "logs"), calls(&project)), ("blocked".into(), [3, 3, 3, 1]));
    assert_eq!(project.aws.requests("/logs ?lifecycle").len(), 1);
}

#[test]
fn a_setting_that_was_left_for_later_can_be_a_candidate_or_keep_one() {
    let project = buckets();
    assert_eq!(verdict(&project, "aws_s3_bucket_logging:site"), "review");
    let versioning = resource("aws_s3_bucket_versioning.spare", json!({"id": "spare", "bucket": "spare"}));
    project.write("terraform.tfstate", state("main", 2, &[versioning]));
    assert_eq!(verdict(&project, "spare"), "blocked");
}

#[test]
fn an_apply_while_the_settings_are_read_clears_nothing() {
    let project = buckets();
    assert_eq!(verdict(&project, "spare"), "clear");
    let (path, applied) = (project.path("terraform.tfstate"), state("main", 2, &[managed_bucket("spare")]));
    project.aws.rule(move |it| it.has("?lifecycle").then(|| std::fs::write(&path, applied.to_string())).and(None));
    assert_eq!(verdict(&project, "spare"), "blocked");
}

#[test]
fn a_rate_is_a_percentage() {
    let project = Project::with(&[]);
    project.scan_with(&["--rate", "80%"]).assert_clean();
    for wrong in ["0", "101", "0.5"] {
        assert!(project.scan_with(&["--rate", wrong]).stderr.contains("from 1 to 100"), "{wrong}");
    }
}
