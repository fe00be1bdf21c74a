resource "aws_route53_zone" "public" {
  name          = "every.example.com"
  comment       = "Public names"
  force_destroy = true
  tags          = { Name = "public" }
}

# moto makes a public zone of the provider's request, so the story creates this one.
variable "private_zone_id" {
  type = string
}

import {
  to = aws_route53_zone.private
  id = var.private_zone_id
}

data "aws_vpc" "default" {
  default = true
}

resource "aws_route53_zone" "private" {
  name = "every.internal."

  vpc {
    vpc_id = data.aws_vpc.default.id
  }

  vpc {
    vpc_id = aws_vpc.main.id
  }
}

resource "aws_route53_zone" "spare" {
  name = "spare.example.com"
}

resource "aws_route53_record" "simple" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "Mixed.Every.example.com."
  type    = "A"
  ttl     = 300
  records = ["192.0.2.2", "192.0.2.1"]
}

resource "aws_route53_record" "ipv6" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "v6"
  type    = "AAAA"
  ttl     = 300
  records = ["2001:db8::1"]
}

resource "aws_route53_record" "wildcard" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "*.preview"
  type    = "CNAME"
  ttl     = 300
  records = ["www.every.example.com"]
}

resource "aws_route53_record" "mail" {
  zone_id = aws_route53_zone.public.zone_id
  name    = ""
  type    = "MX"
  ttl     = 3600
  records = ["10 mx1.example.net.", "20 mx2.example.net."]
}

resource "aws_route53_record" "authority" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "every.example.com"
  type    = "CAA"
  ttl     = 300
  records = ["0 issue \"amazon.com\""]
}

resource "aws_route53_record" "service" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "_sip._tcp"
  type    = "SRV"
  ttl     = 300
  records = ["10 5 5060 sip.example.net"]
}

resource "aws_route53_record" "delegation" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "team"
  type    = "NS"
  ttl     = 300
  records = ["ns1.example.net", "ns2.example.net"]
}

resource "aws_route53_record" "text" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "every.example.com"
  type    = "TXT"
  ttl     = 300
  records = ["v=spf1 -all", "site-verification=abc"]
}

# A TXT string holds 255 characters, and the provider takes "" as the seam between two.
resource "aws_route53_record" "long_text" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "mail._domainkey"
  type    = "TXT"
  ttl     = 300
  records = ["v=DKIM1; p=${format("%0240d", 1)}\"\"${format("%0120d", 2)}"]
}

resource "aws_route53_record" "alias" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "www"
  type    = "A"

  alias {
    name                   = aws_lb.application.dns_name
    zone_id                = aws_lb.application.zone_id
    evaluate_target_health = true
  }
}

resource "aws_route53_record" "weighted" {
  for_each       = { blue = "192.0.2.10", green = "192.0.2.11" }
  zone_id        = aws_route53_zone.public.zone_id
  name           = "weighted"
  type           = "A"
  ttl            = 300
  records        = [each.value]
  set_identifier = each.key

  weighted_routing_policy {
    weight = 50
  }
}

resource "aws_route53_record" "latency" {
  zone_id        = aws_route53_zone.public.zone_id
  name           = "latency"
  type           = "A"
  ttl            = 300
  records        = ["192.0.2.20"]
  set_identifier = "virginia"

  latency_routing_policy {
    region = "us-east-1"
  }
}

resource "aws_route53_record" "failover" {
  for_each       = { primary = "192.0.2.30", secondary = "192.0.2.31" }
  zone_id        = aws_route53_zone.public.zone_id
  name           = "failover"
  type           = "A"
  ttl            = 300
  records        = [each.value]
  set_identifier = each.key

  failover_routing_policy {
    type = upper(each.key)
  }
}

resource "aws_route53_record" "continent" {
  zone_id        = aws_route53_zone.public.zone_id
  name           = "geo"
  type           = "A"
  ttl            = 300
  records        = ["192.0.2.40"]
  set_identifier = "europe"

  geolocation_routing_policy {
    continent = "EU"
  }
}

resource "aws_route53_record" "subdivision" {
  zone_id        = aws_route53_zone.public.zone_id
  name           = "geo"
  type           = "A"
  ttl            = 300
  records        = ["192.0.2.41"]
  set_identifier = "us_west"

  geolocation_routing_policy {
    country     = "US"
    subdivision = "WA"
  }
}

resource "aws_route53_record" "multivalue" {
  zone_id                          = aws_route53_zone.public.zone_id
  name                             = "pool"
  type                             = "A"
  ttl                              = 300
  records                          = ["192.0.2.50"]
  set_identifier                   = "first"
  multivalue_answer_routing_policy = true
}

resource "aws_route53_record" "private" {
  zone_id         = aws_route53_zone.private.zone_id
  name            = "db"
  type            = "A"
  ttl             = 300
  records         = ["10.0.10.20"]
  allow_overwrite = true
}

resource "aws_route53_record" "spare" {
  zone_id = aws_route53_zone.public.zone_id
  name    = "spare"
  type    = "A"
  ttl     = 300
  records = ["192.0.2.99"]
}
