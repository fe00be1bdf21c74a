resource "aws_ec2_managed_prefix_list" "offices" {
  name           = "offices"
  address_family = "IPv4"
  max_entries    = 5

  entry {
    cidr = "192.0.2.0/24"
  }
}

# Rules written inline.

resource "aws_security_group" "inline" {
  name                   = "inline"
  description            = "Rules as blocks"
  vpc_id                 = aws_vpc.main.id
  revoke_rules_on_delete = true
  tags                   = { Name = "inline" }

  ingress {
    description      = "HTTPS"
    protocol         = "tcp"
    from_port        = 443
    to_port          = 443
    cidr_blocks      = ["10.0.0.0/16", "192.0.2.0/24"]
    ipv6_cidr_blocks = ["2001:db8::/32"]
  }

  ingress {
    description = "Metrics"
    protocol    = "6"
    from_port   = 9090
    to_port     = 9090
    cidr_blocks = ["10.0.10.0/24"]
  }

  ingress {
    protocol  = "udp"
    from_port = 7000
    to_port   = 7100
    self      = true
  }

  ingress {
    protocol        = "tcp"
    from_port       = 8080
    to_port         = 8080
    security_groups = [aws_security_group.modern.id]
  }

  ingress {
    protocol        = "tcp"
    from_port       = 22
    to_port         = 22
    prefix_list_ids = [aws_ec2_managed_prefix_list.offices.id]
  }

  ingress {
    protocol    = "icmp"
    from_port   = 8
    to_port     = -1
    cidr_blocks = ["10.0.0.0/8"]
  }

  egress {
    protocol         = "-1"
    from_port        = 0
    to_port          = 0
    cidr_blocks      = ["0.0.0.0/0"]
    ipv6_cidr_blocks = ["::/0"]
  }
}

resource "aws_security_group" "spare" {
  name   = "spare"
  vpc_id = aws_vpc.main.id
}

# Rules written as aws_security_group_rule, which may stand for several.

resource "aws_security_group" "classic" {
  name   = "classic"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group_rule" "many" {
  security_group_id = aws_security_group.classic.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_blocks       = ["10.0.1.0/24", "10.0.2.0/24"]
  ipv6_cidr_blocks  = ["2001:db8::/32"]
}

resource "aws_security_group_rule" "described" {
  security_group_id = aws_security_group.classic.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 5432
  to_port           = 5432
  cidr_blocks       = ["10.0.10.0/24"]
  description       = "Database"
}

resource "aws_security_group_rule" "self" {
  security_group_id = aws_security_group.classic.id
  type              = "ingress"
  protocol          = "all"
  from_port         = 0
  to_port           = 0
  self              = true
}

resource "aws_security_group_rule" "group" {
  security_group_id        = aws_security_group.classic.id
  type                     = "ingress"
  protocol                 = "tcp"
  from_port                = 8080
  to_port                  = 8090
  source_security_group_id = aws_security_group.modern.id
  description              = "From the other group"
}

resource "aws_security_group_rule" "prefix_list" {
  security_group_id = aws_security_group.classic.id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 22
  to_port           = 22
  prefix_list_ids   = [aws_ec2_managed_prefix_list.offices.id]
}

resource "aws_security_group_rule" "icmp" {
  security_group_id = aws_security_group.classic.id
  type              = "ingress"
  protocol          = "icmp"
  from_port         = -1
  to_port           = -1
  cidr_blocks       = ["10.0.0.0/8"]
}

resource "aws_security_group_rule" "all_out" {
  security_group_id = aws_security_group.classic.id
  type              = "egress"
  protocol          = "-1"
  from_port         = 0
  to_port           = 0
  cidr_blocks       = ["0.0.0.0/0"]
}

resource "aws_security_group_rule" "spare" {
  security_group_id = aws_security_group.classic.id
  type              = "ingress"
  protocol          = "udp"
  from_port         = 514
  to_port           = 514
  cidr_blocks       = ["10.0.0.0/16"]
}

# Rules written one to a resource.

resource "aws_security_group" "modern" {
  name   = "modern"
  vpc_id = aws_vpc.main.id
}

resource "aws_vpc_security_group_ingress_rule" "https" {
  security_group_id = aws_security_group.modern.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/16"
  description       = "HTTPS"
  tags              = { Name = "https" }
}

resource "aws_vpc_security_group_ingress_rule" "ipv6" {
  security_group_id = aws_security_group.modern.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv6         = "::/0"
}

resource "aws_vpc_security_group_ingress_rule" "self" {
  security_group_id            = aws_security_group.modern.id
  ip_protocol                  = "-1"
  referenced_security_group_id = aws_security_group.modern.id
}

resource "aws_vpc_security_group_ingress_rule" "prefix_list" {
  security_group_id = aws_security_group.modern.id
  ip_protocol       = "tcp"
  from_port         = 22
  to_port           = 22
  prefix_list_id    = aws_ec2_managed_prefix_list.offices.id
}

resource "aws_vpc_security_group_ingress_rule" "icmp" {
  security_group_id = aws_security_group.modern.id
  ip_protocol       = "icmp"
  from_port         = 3
  to_port           = 4
  cidr_ipv4         = "0.0.0.0/0"
}

resource "aws_vpc_security_group_ingress_rule" "spare" {
  security_group_id = aws_security_group.modern.id
  ip_protocol       = "udp"
  from_port         = 123
  to_port           = 123
  cidr_ipv4         = "10.0.0.0/16"
}

resource "aws_vpc_security_group_egress_rule" "all" {
  security_group_id = aws_security_group.modern.id
  ip_protocol       = "-1"
  cidr_ipv4         = "0.0.0.0/0"
}

resource "aws_vpc_security_group_egress_rule" "database" {
  security_group_id = aws_security_group.modern.id
  ip_protocol       = "tcp"
  from_port         = 5432
  to_port           = 5432
  cidr_ipv4         = "10.0.10.0/24"
  description       = "Database"
}

resource "aws_vpc_security_group_egress_rule" "spare" {
  security_group_id = aws_security_group.modern.id
  ip_protocol       = "tcp"
  from_port         = 25
  to_port           = 25
  cidr_ipv4         = "192.0.2.25/32"
}
