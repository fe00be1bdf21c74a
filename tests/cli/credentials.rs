//! Whose account is scanned, and what happens when that cannot be known.

use crate::support::{Project, run};

const PROFILES: &str =
    "[audit]\naws_access_key_id = PROFILE\naws_secret_access_key = test\n[empty]\nregion = us-east-1\n";

#[test]
fn missing_credentials_are_one_line() {
    let project = Project::with(&[]);
    run(&mut project.anonymous(&["scan"])).assert_refused("no AWS credentials were found");
    run(project.anonymous(&["scan"]).env("AWS_ACCESS_KEY_ID", "half")).assert_refused("set both or neither");
}

#[test]
fn refused_credentials_are_one_line_and_nothing_is_written() {
    for (code, words) in [("ExpiredToken", "have expired"), ("InvalidClientTokenId", "refused the credentials")] {
        let project = Project::with(&[]);
        project.aws.fail("GetCallerIdentity", 403, code);
        project.run(&["scan", "--output", "json=audit.json"]).assert_refused(words);
        assert!(!project.path("audit.json").exists());
    }
}

#[test]
fn the_flag_comes_before_keys_in_the_environment_and_those_before_aws_profile() {
    let project = Project::with(&[]);
    project.write("home/.aws/credentials", PROFILES);
    let signer = || project.aws.requests("DescribeVpcs").pop().unwrap().headers["authorization"].clone();
    project.run(&["scan", "--profile", "audit"]);
    assert!(signer().contains("Credential=PROFILE/"));
    run(project.command(&["scan"]).env("AWS_PROFILE", "audit"));
    assert!(signer().contains("Credential=ENVIRONMENT/"));
}

#[test]
fn a_profile_without_credentials_does_not_fall_through_to_the_machines_role() {
    let project = Project::with(&[]);
    project.write("home/.aws/credentials", PROFILES);
    for profile in ["empty", "typo"] {
        let mut command = project.anonymous(&["scan"]);
        command
            .env("AWS_PROFILE", profile)
            .env("AWS_CONTAINER_CREDENTIALS_FULL_URI", format!("{}/role", project.aws.url));
        run(&mut command).assert_refused("credentials");
        project.run(&["scan", "--profile", profile]).assert_refused("credentials");
    }
    assert!(project.aws.requests("").is_empty());
}
