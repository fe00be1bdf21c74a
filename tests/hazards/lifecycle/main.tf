# expect: create-before-destroy-collision
resource "aws_subnet" "fixed_block" {
  cidr_block = "10.0.1.0/24"
  lifecycle { create_before_destroy = true }
}

locals {
  name = "${var.environment}-web"
}

# expect: create-before-destroy-collision
resource "aws_alb_target_group" "named_by_variables" {
  name = local.name
  lifecycle { create_before_destroy = true }
}

resource "random_id" "suffix" {}

resource "aws_security_group" "named_anew" {
  name = "web-${random_id.suffix.hex}"
  lifecycle { create_before_destroy = true }
}

resource "aws_security_group" "name_or_prefix" {
  name = var.use_prefix ? null : var.name
  lifecycle { create_before_destroy = true }
}

# expect: ignore-changes-hides-drift
resource "aws_iam_role" "trust" {
  lifecycle { ignore_changes = [tags, assume_role_policy] }
}

# expect: ignore-changes-hides-drift
resource "aws_instance" "old_syntax" {
  lifecycle { ignore_changes = ["metadata_options[0].http_tokens"] }
}

resource "aws_ecs_service" "scaled_elsewhere" {
  lifecycle { ignore_changes = [desired_count, tags["policy"]] }
}

# tfcensus:ignore ignore-changes-hides-drift the firewall manager owns these rules
resource "aws_security_group" "silenced_above" {
  lifecycle { ignore_changes = all }
}

resource "aws_security_group" "silenced_inside" {
  lifecycle {
    ignore_changes = [ingress] // tfcensus:ignore ignore-changes-hides-drift: a script opens ports
  }
}

# tfcensus:ignore ignore-changes-hides-drift
# expect: ignore-changes-hides-drift
resource "aws_security_group" "silenced_without_a_reason" {
  lifecycle { ignore_changes = all }
}

resource "aws_launch_configuration" "named_after_what_replaces_it" {
  name     = "web-${var.ami}"
  image_id = var.ami
  lifecycle { create_before_destroy = true }
}

# expect: ignore-changes-hides-drift
resource "aws_ecs_service" "nested" {
  lifecycle { ignore_changes = [network_configuration[0].security_groups] }
}
