# Here and in the other files, nothing needs a resource named "spare": the story deletes those.

resource "aws_vpc" "main" {
  cidr_block                           = "10.0.0.0/16"
  assign_generated_ipv6_cidr_block     = true
  enable_dns_hostnames                 = true
  enable_dns_support                   = true
  enable_network_address_usage_metrics = true
  instance_tenancy                     = "default"
  tags                                 = { Name = "main" }
}

resource "aws_vpc" "spare" {
  cidr_block = "10.1.0.0/16"
}

resource "aws_vpc" "ireland" {
  provider   = aws.ireland
  cidr_block = "10.2.0.0/16"
}

resource "aws_subnet" "public" {
  for_each                = { a = 1, b = 2 }
  vpc_id                  = aws_vpc.main.id
  cidr_block              = "10.0.${each.value}.0/24"
  availability_zone       = "us-east-1${each.key}"
  map_public_ip_on_launch = true
  tags                    = { Name = "public-${each.key}" }
}

resource "aws_subnet" "private" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.10.0/24"
  availability_zone = "us-east-1a"
  tags              = { Name = "private" }

  lifecycle {
    ignore_changes = [tags]
  }
}

resource "aws_subnet" "isolated" {
  vpc_id                                      = aws_vpc.main.id
  cidr_block                                  = "10.0.11.0/24"
  availability_zone                           = "us-east-1b"
  enable_resource_name_dns_a_record_on_launch = true
}

resource "aws_subnet" "spare" {
  vpc_id     = aws_vpc.ireland.id
  region     = "eu-west-1"
  cidr_block = "10.2.1.0/24"
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
  tags   = { Name = "main" }
}

resource "aws_internet_gateway" "ireland" {
  provider = aws.ireland
  vpc_id   = aws_vpc.ireland.id
}

resource "aws_internet_gateway" "spare" {}

resource "aws_eip" "nat" {
  domain = "vpc"
  tags   = { Name = "nat" }
}

resource "aws_nat_gateway" "public" {
  allocation_id = aws_eip.nat.id
  subnet_id     = aws_subnet.public["a"].id
  tags          = { Name = "public" }
}

resource "aws_nat_gateway" "private" {
  connectivity_type = "private"
  subnet_id         = aws_subnet.private.id
}

resource "aws_nat_gateway" "spare" {
  connectivity_type = "private"
  subnet_id         = aws_subnet.private.id
}

resource "aws_route_table" "inline" {
  vpc_id = aws_vpc.main.id
  tags   = { Name = "inline" }

  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.main.id
  }

  route {
    ipv6_cidr_block = "::/0"
    gateway_id      = aws_internet_gateway.main.id
  }

  route {
    cidr_block     = "172.16.0.0/12"
    nat_gateway_id = aws_nat_gateway.private.id
  }
}

resource "aws_route_table" "appliance" {
  vpc_id = aws_vpc.main.id

  route {
    cidr_block           = "192.168.0.0/16"
    network_interface_id = aws_network_interface.appliance.id
  }
}

resource "aws_route_table" "standalone" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table" "spare" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route" "nat" {
  route_table_id         = aws_route_table.standalone.id
  destination_cidr_block = "0.0.0.0/0"
  nat_gateway_id         = aws_nat_gateway.public.id
}

resource "aws_route" "ipv6" {
  route_table_id              = aws_route_table.standalone.id
  destination_ipv6_cidr_block = "2001:db8::/32"
  gateway_id                  = aws_internet_gateway.main.id
}

resource "aws_route" "prefix_list" {
  route_table_id             = aws_route_table.standalone.id
  destination_prefix_list_id = aws_ec2_managed_prefix_list.offices.id
  gateway_id                 = aws_internet_gateway.main.id
}

resource "aws_route" "spare" {
  route_table_id         = aws_route_table.standalone.id
  destination_cidr_block = "198.51.100.0/24"
  gateway_id             = aws_internet_gateway.main.id
}

resource "aws_route_table_association" "public" {
  for_each       = aws_subnet.public
  subnet_id      = each.value.id
  route_table_id = aws_route_table.inline.id
}

resource "aws_route_table_association" "gateway" {
  gateway_id     = aws_internet_gateway.main.id
  route_table_id = aws_route_table.appliance.id
}

resource "aws_route_table_association" "spare" {
  subnet_id      = aws_subnet.private.id
  route_table_id = aws_route_table.standalone.id
}

resource "aws_network_acl" "inline" {
  vpc_id     = aws_vpc.main.id
  subnet_ids = [aws_subnet.isolated.id]
  tags       = { Name = "inline" }

  ingress {
    rule_no    = 100
    action     = "allow"
    protocol   = "tcp"
    cidr_block = "10.0.0.0/16"
    from_port  = 443
    to_port    = 443
  }

  ingress {
    rule_no         = 110
    action          = "deny"
    protocol        = "17"
    ipv6_cidr_block = "::/0"
    from_port       = 53
    to_port         = 53
  }

  ingress {
    rule_no    = 120
    action     = "allow"
    protocol   = "icmp"
    cidr_block = "10.0.0.0/16"
    from_port  = 0
    to_port    = 0
  }

  egress {
    rule_no    = 100
    action     = "allow"
    protocol   = "-1"
    cidr_block = "0.0.0.0/0"
    from_port  = 0
    to_port    = 0
  }
}

resource "aws_network_acl" "standalone" {
  vpc_id = aws_vpc.main.id
}

resource "aws_network_acl" "spare" {
  vpc_id = aws_vpc.main.id
}

resource "aws_network_acl_rule" "https" {
  network_acl_id = aws_network_acl.standalone.id
  rule_number    = 100
  rule_action    = "allow"
  protocol       = "tcp"
  cidr_block     = "10.0.0.0/16"
  from_port      = 443
  to_port        = 443
}

resource "aws_network_acl_rule" "ping" {
  network_acl_id = aws_network_acl.standalone.id
  rule_number    = 110
  rule_action    = "allow"
  protocol       = "icmp"
  cidr_block     = "10.0.0.0/16"
}

resource "aws_network_acl_rule" "all_out" {
  network_acl_id  = aws_network_acl.standalone.id
  rule_number     = 100
  egress          = true
  rule_action     = "allow"
  protocol        = "all"
  ipv6_cidr_block = "::/0"
}

resource "aws_network_acl_rule" "spare" {
  network_acl_id = aws_network_acl.standalone.id
  rule_number    = 200
  rule_action    = "deny"
  protocol       = "udp"
  cidr_block     = "0.0.0.0/0"
  from_port      = 1024
  to_port        = 65535
}
