use hcl::Expression;

use super::prelude::*;
use crate::model::fields::UNKNOWN;
use crate::terraform::config::syntax::{contains, names};

pub static RULE: Rule = Rule {
    name: "create-before-destroy-collision",
    severity: Severity::Medium,
    what: "`create_before_destroy` on a resource with a fixed name or CIDR block that must be unique.",
    why: "The replacement is created while the old one still holds the name, so AWS refuses it.",
    fix: "Use `name_prefix` or a name that changes with the resource, or drop `create_before_destroy`.",
    example: Example::Code(
        r#"
resource "aws_lb_target_group" "web" {
  name = "web"

  lifecycle {
    create_before_destroy = true
  }
}
"#,
    ),
    check,
};

/// An argument, and the types in which it must be unique.
const UNIQUE: &[(&str, &[&str])] = &[
    (
        "name",
        &[
            "aws_autoscaling_group",
            "aws_cloudwatch_log_group",
            "aws_db_option_group",
            "aws_db_parameter_group",
            "aws_db_subnet_group",
            "aws_dynamodb_table",
            "aws_ecr_repository",
            "aws_ecs_service",
            "aws_eks_cluster",
            "aws_elasticache_parameter_group",
            "aws_elb",
            "aws_iam_instance_profile",
            "aws_iam_policy",
            "aws_iam_role",
            "aws_iam_server_certificate",
            "aws_iam_user",
            "aws_launch_configuration",
            "aws_launch_template",
            "aws_lb",
            "aws_lb_target_group",
            "aws_rds_cluster_parameter_group",
            "aws_secretsmanager_secret",
            "aws_security_group",
            "aws_sqs_queue",
        ],
    ),
    ("bucket", &["aws_s3_bucket"]),
    ("cidr_block", &["aws_subnet"]),
    ("cluster_identifier", &["aws_rds_cluster"]),
    ("function_name", &["aws_lambda_function"]),
    ("identifier", &["aws_db_instance"]),
    ("key_name", &["aws_key_pair"]),
    ("node_group_name", &["aws_eks_node_group"]),
];

fn check<'w>(world: &'w World<'w>) -> Vec<Hit<'w>> {
    let hit = |resource: Resource<'w>| {
        let (name, _) = UNIQUE.iter().find(|(_, types)| resource.is(types))?;
        let message = format!("Its `{name}` is fixed, so its replacement would collide with it.");
        is_fixed(&resource, name).then(|| resource.hit(message).at(resource.block(), name))
    };
    world.resources().filter(|resource| resource.lifecycle("create_before_destroy")).filter_map(hit).collect()
}

/// A known text, or one that is filled in only from variables, which a replacement does not change.
fn is_fixed(resource: &Resource, name: &str) -> bool {
    let (value, Some(expression)) = (resource.value(name), resource.block().attributes.get(name)) else { return false };
    let text = value.as_str().unwrap_or_default();
    let (_, origin) = resource.root.tree.origin(resource.site.node, expression);
    let can_vary = |it: &Expression| {
        matches!(it, Expression::FuncCall(_) | Expression::Conditional(_)) || names(it).first() == Some(&"module")
    };
    let is_from_variables = || !contains(&origin, can_vary) && resource.sources_of(expression).is_empty();
    !text.replace(UNKNOWN, "").is_empty() && (!text.contains(UNKNOWN) || is_from_variables())
}
