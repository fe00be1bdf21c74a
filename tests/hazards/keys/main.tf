variable "cidrs" { type = list(string) }
variable "named" { type = map(string) }
variable "unique" { type = set(string) }

locals {
  ports    = [443, 8443]
  by_index = { for i, cidr in var.cidrs : tostring(i) => cidr }
}

# expect: index-keyed-instances
resource "aws_subnet" "through_a_local" {
  for_each = local.by_index
}

# expect: index-keyed-instances
resource "aws_subnet" "in_a_template" {
  for_each = { for i, cidr in concat(var.cidrs, []) : "subnet-${i}" => cidr }
}

# expect: index-keyed-instances
resource "aws_subnet" "counted" {
  count      = length(var.cidrs)
  cidr_block = var.cidrs[count.index]
}

# expect: index-keyed-instances
resource "aws_security_group_rule" "by_element" {
  count     = var.enabled ? length(local.ports) : 0
  from_port = element(local.ports, count.index)
}

resource "aws_subnet" "by_map_key" {
  for_each = { for name, cidr in var.named : name => cidr }
}

resource "aws_subnet" "by_set_member" {
  for_each = { for cidr, _ in var.unique : cidr => cidr }
}

resource "aws_subnet" "by_value" {
  for_each = { for i, cidr in var.cidrs : cidr => i }
}

resource "aws_instance" "alike" {
  count = length(var.cidrs)
  tags  = { Name = "worker-${count.index}" }
}

resource "aws_route_table_association" "follows_another_resource" {
  count     = length(aws_subnet.counted)
  subnet_id = aws_subnet.counted[count.index].id
}

resource "aws_subnet" "as_public_modules_do" {
  count      = var.create ? length(var.cidrs) : 0
  cidr_block = element(var.cidrs, count.index)
}

# expect: index-keyed-instances
resource "aws_subnet" "filtered_and_merged" {
  for_each = var.create ? merge({ for key, cidr in local.by_index : key => cidr if cidr != "" }, {}) : {}
}

# expect: index-keyed-instances
resource "aws_subnet" "over_a_range" {
  for_each = { for i in range(length(var.cidrs)) : i => var.cidrs[i] }
}

resource "aws_subnet" "position_only_looks_up" {
  for_each = { for i, cidr in var.cidrs : "${cidr}-${local.ports[i]}" => { for j, port in local.ports : j => port } }
}
