# expect: inline-and-standalone
resource "aws_iam_role" "app" {
  managed_policy_arns = [aws_iam_policy.read.arn]
}

locals {
  role = aws_iam_role.app.name
}

resource "aws_iam_role_policy_attachment" "write" {
  role = local.role
}

# expect: inline-and-standalone
resource "aws_default_security_group" "closed" {
  egress = []
}

resource "aws_security_group_rule" "out" {
  type                     = "egress"
  security_group_id        = aws_default_security_group.closed.id
  source_security_group_id = aws_security_group.only_a_peer.id
}

resource "aws_security_group" "only_a_peer" {
  egress {}
}

resource "aws_vpc_security_group_ingress_rule" "other_direction" {
  security_group_id = aws_security_group.only_a_peer.id
}

# expect: inline-and-standalone
resource "aws_network_acl" "both" {
  dynamic "ingress" {
    for_each = [100]
    content {}
  }
}

resource "aws_network_acl" "other_direction" {
  egress {}
}

resource "aws_network_acl_rule" "in" {
  network_acl_id = var.first ? aws_network_acl.both.id : aws_network_acl.other_direction.id
}

resource "aws_route_table" "inline_if_asked" {
  dynamic "route" {
    for_each = var.routes
    content {}
  }
}

resource "aws_route" "extra" {
  route_table_id = aws_route_table.inline_if_asked.id
}

# expect: inline-and-standalone
# expect: s3-inline-settings
resource "aws_s3_bucket" "old" {
  policy = data.aws_iam_policy_document.read.json
}

resource "aws_s3_bucket_policy" "new" {
  bucket = aws_s3_bucket.old.id
}

# expect: s3-inline-settings
resource "aws_s3_bucket" "canned" {
  acl = "private"
}

resource "aws_s3_bucket" "modern" {
  object_lock_enabled = true
  acl                 = null
  dynamic "logging" {
    for_each = []
    content {}
  }
}

resource "aws_security_group" "standalone_only" {}

locals {
  groups = { inline = aws_security_group.only_a_peer.id, app = aws_security_group.standalone_only.id }
}

resource "aws_vpc_security_group_egress_rule" "selects_a_field" {
  security_group_id = local.groups.app
}

resource "aws_vpc_security_group_egress_rule" "selects_a_field_of_each" {
  for_each          = { web = { on = local.groups.app, to = aws_security_group.only_a_peer.id } }
  security_group_id = each.value.on
}
