resource "aws_vpc" "v4" {
  cidr_block           = "10.4.0.0/16"
  enable_dns_hostnames = true
  tags                 = { Name = "v4" }
}

resource "aws_subnet" "v4" {
  count             = 2
  vpc_id            = aws_vpc.v4.id
  cidr_block        = "10.4.${count.index}.0/24"
  availability_zone = ["us-east-1a", "us-east-1b"][count.index]
}

resource "aws_internet_gateway" "v4" {
  vpc_id = aws_vpc.v4.id
}

resource "aws_route_table" "v4" {
  vpc_id = aws_vpc.v4.id

  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.v4.id
  }
}

resource "aws_route_table_association" "v4" {
  subnet_id      = aws_subnet.v4[0].id
  route_table_id = aws_route_table.v4.id
}

resource "aws_security_group" "v4_inline" {
  name   = "v4-inline"
  vpc_id = aws_vpc.v4.id

  ingress {
    protocol    = "tcp"
    from_port   = 80
    to_port     = 80
    cidr_blocks = ["10.0.0.0/8", "192.0.2.0/24"]
  }

  egress {
    protocol    = "-1"
    from_port   = 0
    to_port     = 0
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_security_group" "v4" {
  name   = "v4"
  vpc_id = aws_vpc.v4.id
}

resource "aws_security_group_rule" "v4" {
  security_group_id        = aws_security_group.v4.id
  type                     = "ingress"
  protocol                 = "tcp"
  from_port                = 8080
  to_port                  = 8080
  source_security_group_id = aws_security_group.v4_inline.id
}

resource "aws_route53_zone" "v4" {
  name = "v4.example.com"
}

resource "aws_route53_record" "v4_alias" {
  zone_id = aws_route53_zone.v4.zone_id
  name    = "www"
  type    = "A"

  alias {
    name                   = aws_lb.v4.dns_name
    zone_id                = aws_lb.v4.zone_id
    evaluate_target_health = false
  }
}

resource "aws_route53_record" "v4" {
  zone_id = aws_route53_zone.v4.zone_id
  name    = "v4.example.com"
  type    = "TXT"
  ttl     = 300
  records = ["v=spf1 -all"]
}
