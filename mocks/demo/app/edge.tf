resource "aws_acm_certificate" "api" {
  domain_name       = "api.tickets.example.com"
  validation_method = "DNS"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_route53_record" "validation" {
  zone_id = local.network.zone_id
  name    = one(aws_acm_certificate.api.domain_validation_options).resource_record_name
  type    = "CNAME"
  ttl     = 60
  records = [one(aws_acm_certificate.api.domain_validation_options).resource_record_value]
}

resource "aws_acm_certificate_validation" "api" {
  certificate_arn = aws_acm_certificate.api.arn
  depends_on      = [aws_route53_record.validation]
}

resource "aws_route53_record" "status" {
  zone_id = local.network.zone_id
  name    = "status.tickets.example.com"
  type    = "CNAME"
  ttl     = 300
  records = ["status.example.net"]
}

resource "aws_security_group" "api" {
  name        = "api"
  description = "Ticket API"
  vpc_id      = local.network.vpc_id
}

resource "aws_vpc_security_group_ingress_rule" "https" {
  security_group_id = aws_security_group.api.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "0.0.0.0/0"
}
