//! One state, as different tools save it.

use serde_json::{Value, json};

use crate::support::aws::{ec2_arn, managed_vpc, tag_set};
use crate::support::{Project, resource, state, vpc_state};

fn addresses(project: &Project) -> Vec<Value> {
    project.lint(&[]).list("resources").iter().map(|row| row["address"].clone()).collect()
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let project = Project::new();
    let text = serde_json::to_string_pretty(&vpc_state("vpc-営業")).unwrap().replace('\n', "\r\n");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        std::fs::write(project.path("terraform.tfstate"), bytes).unwrap();
        assert_eq!(project.lint(&[]).row("aws_vpc.main")["id"], "vpc-営業");
    }
}

#[test]
fn what_is_no_state_is_refused_with_its_cause() {
    let project = Project::new();
    for (content, words) in [
        (r#"{"serial":1,"lineage":"a","encrypted_data":"x"}"#, "tofu state pull"),
        ("{\n \"version\": 4,\n \"resou", "cut off at line 3, column 7"),
        ("", "it is empty"),
        ("{}", "not a Terraform state"),
        ("[4, 1]", "not a Terraform state"),
        ("PK\x03\x04", "binary plan"),
        (r#"{"version":2,"serial":1,"modules":[]}"#, "state format 2"),
        (r#"{"version":3,"backend":{"type":"s3"},"modules":[]}"#, "a backend's settings"),
        (r#"{"format_version":"1.0","provider_schemas":{}}"#, "not a Terraform state"),
        (r#"{"version":4,"serial":"hunter2"}"#, "line 1, column 31"),
        (&format!(r#"{{"outputs":{}"#, "[".repeat(500)), "recursion limit"),
    ] {
        project.write("bad.json", content);
        for command in ["lint", "scan"] {
            let run = project.run(&[command, "--from", "bad.json"]);
            run.assert_refused(words);
            assert!(run.stderr.starts_with("error: bad.json: ") && !run.stderr.contains("hunter2"));
        }
    }
}

#[test]
fn a_state_past_the_size_limit_is_refused_unread() {
    let project = Project::new();
    std::fs::File::create(project.path("terraform.tfstate")).unwrap().set_len(2 << 30).unwrap();
    project.lint(&[]).assert_refused("over the limit of 1024 MiB");
}

#[test]
fn keys_deposed_objects_flat_attributes_and_other_providers() {
    let mut vpcs = resource(r#"module.a["x.y"].module.b[0].aws_vpc.main"#, json!({}));
    vpcs["instances"] = json!([
        {"index_key": 0, "status": "tainted", "attributes": {"id": "vpc-1"}},
        {"index_key": 0, "deposed": "00000001", "attributes": {"id": "vpc-2"}},
        {"index_key": "0", "attributes_flat": {"id": "vpc-3", "tags.%": "1", "tags.Name": "flat"}},
    ]);
    let mut random = resource("aws_x.suffix", json!({"id": "x"}));
    random["type"] = json!("random_id");
    let run = Project::with(&[vpcs, random, resource("data.aws_vpc.other", json!({"id": "vpc-4"}))]).lint(&[]);
    assert_eq!(run.list("resources").len(), 3);
    assert_eq!(run.row("vpc-1")["address"], r#"module.a["x.y"].module.b[0].aws_vpc.main[0]"#);
    assert_eq!([&run.row("vpc-1")["tainted"], &run.row("vpc-2")["deposed"]], [&json!(true), &json!("00000001")]);
    assert_eq!(run.row(r#"module.a["x.y"].module.b[0].aws_vpc.main["0"]"#)["name"], "flat");
    assert_eq!((run.code, run.json()["run"]["sources"][0]["other_providers"].clone()), (0, json!(1)));
}

#[test]
fn format_3_compares_like_format_4() {
    let project = Project::new();
    let flat =
        json!({"map_public_ip_on_launch": "false", "tags.%": "1", "tags.a.b": "c", "arn": ec2_arn("subnet/subnet-1")});
    let resources = json!({
        "aws_subnet.part.1": {"primary": {"id": "subnet-1", "attributes": flat}, "provider": "provider.aws"},
        "data.aws_vpc.main": {"primary": {"id": "vpc-1"}},
    });
    project.write(
        "terraform.tfstate",
        json!({"version": 3, "serial": 1, "modules": [{"path": ["root", "net"], "resources": resources}]}),
    );
    let subnet = format!(
        "<subnetId>subnet-1</subnetId><mapPublicIpOnLaunch>true</mapPublicIpOnLaunch>{}",
        tag_set(&[("a.b", "c")])
    );
    project.aws.lists("DescribeSubnets", "subnetSet", &[subnet]);
    assert_eq!(project.scan().drift(), ["changed module.net.aws_subnet.part[1] map_public_ip_on_launch"]);
}

#[test]
fn a_plans_prior_state_is_read_as_it_was_before_the_refresh() {
    let values = |id: &str, tags: Value| json!({"id": id, "arn": ec2_arn(&format!("vpc/{id}")), "tags": tags});
    let vpc = |name: &str, field: &str, value: Value| json!({"mode": "managed", "type": "aws_vpc", "name": name, "module_address": "module.net", field: value});
    let refreshed = [
        vpc("edited", "values", values("vpc-1", json!({"a": "b"}))),
        vpc("adopted", "values", values("vpc-3", json!({}))),
    ];
    let plan = json!({
        "format_version": "1.2",
        "prior_state": {"values": {"root_module": {"child_modules": [{"address": "module.net", "resources": refreshed}]}}},
        "resource_drift": [
            vpc("edited", "change", json!({"actions": ["update"], "before": values("vpc-1", json!({}))})),
            vpc("deleted", "change", json!({"actions": ["delete"], "before": values("vpc-2", json!({}))})),
        ],
        "resource_changes": [vpc("adopted", "change", json!({"actions": ["no-op"], "importing": {"id": "vpc-3"}}))],
    });
    let project = Project::new();
    project.write("plan.json", plan);
    project.aws.lists(
        "DescribeVpcs",
        "vpcSet",
        &[format!("<vpcId>vpc-1</vpcId>{}", tag_set(&[("a", "b")])), "<vpcId>vpc-3</vpcId>".into()],
    );
    let drift =
        ["changed module.net.aws_vpc.edited tags.a", "missing module.net.aws_vpc.deleted", "unmanaged aws_vpc vpc-3"];
    assert_eq!(project.scan_with(&["--from", "plan.json"]).drift(), drift);
}

#[test]
fn one_lineage_counts_once_at_its_highest_serial() {
    let project = Project::new();
    project.write("a.tfstate", state("same", 9, &[managed_vpc("aws_vpc.new", "vpc-1")]));
    project.write("b.tfstate", state("same", 10, &[managed_vpc("aws_vpc.newer", "vpc-1")]));
    assert_eq!(addresses(&project), ["aws_vpc.newer"]);

    project.write("fork.tfstate", state("same", 10, &[managed_vpc("aws_vpc.forked", "vpc-2")]));
    assert_eq!(addresses(&project), ["aws_vpc.newer", "aws_vpc.forked"]);
}

#[test]
fn one_object_in_two_states_is_a_finding_that_names_both() {
    let project = Project::with(&[managed_vpc("aws_vpc.main", "vpc-1")]);
    project.write("other/terraform.tfstate", state("other", 1, &[managed_vpc("aws_default_vpc.adopted", "vpc-1")]));
    project.aws.vpcs(&["vpc-1"]);
    for run in [project.scan(), project.lint(&[])] {
        let message = run.list("findings")[0]["message"].to_string();
        assert!(
            message.contains(
                "aws_default_vpc.adopted in other/terraform.tfstate and by aws_vpc.main in terraform.tfstate"
            )
        );
        assert_eq!((run.code, run.list("findings").len(), run.list("resources").len()), (1, 1, 2));
    }
}
