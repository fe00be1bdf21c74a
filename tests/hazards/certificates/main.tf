module "bare" {
  source = "./cert"
}

# expect: acm-used-before-validation
resource "aws_cloudfront_distribution" "through_an_output" {
  viewer_certificate {
    acm_certificate_arn = module.bare.arn
  }
}

resource "aws_cloudfront_distribution" "through_a_validated_output" {
  viewer_certificate {
    acm_certificate_arn = try(module.bare.validated_arn, null)
  }
}

resource "aws_lb_listener" "after_the_whole_module" {
  certificate_arn = module.bare.arn
  depends_on      = [module.bare]
}

# expect: acm-replace-deadlock
resource "aws_acm_certificate" "passed_in" {
  for_each    = toset(["a", "b"])
  domain_name = "${each.key}.example.com"
  lifecycle {
    create_before_destroy = false
  }
}

locals {
  arns = [for certificate in aws_acm_certificate.passed_in : certificate.arn]
}

module "listener" {
  source = "./listener"
  arns   = local.arns
}

resource "aws_acm_certificate" "unused" {
  domain_name = "unused.example.com"
}

resource "aws_route53_record" "proof" {
  name = one(aws_acm_certificate.unused.domain_validation_options).resource_record_name
}

resource "aws_acm_certificate" "imported" {
  private_key      = var.key
  certificate_body = var.body
}

resource "aws_acm_certificate" "inherits" {
  domain_name               = "inherits.example.com"
  certificate_authority_arn = var.authority
}

resource "aws_alb_listener" "careful" {
  certificate_arn = var.imported ? aws_acm_certificate.imported.arn : aws_acm_certificate.inherits.arn
  lifecycle {
    create_before_destroy = true
  }
}

# expect: listener-action-conflict
resource "aws_lb_listener_rule" "two_groups" {
  action {
    target_group_arn = aws_lb_target_group.blue.arn
    forward {
      target_group { arn = aws_lb_target_group.blue.arn }
      target_group { arn = local.green }
    }
  }
}

locals {
  green = aws_lb_target_group.green.arn
}

resource "aws_lb_listener" "one_group_spelled_twice" {
  default_action {
    target_group_arn = local.green
    forward {
      target_group { arn = aws_lb_target_group.green.id }
    }
  }
}

resource "aws_lb_listener" "either_by_a_variable" {
  default_action {
    target_group_arn = var.weighted ? null : aws_lb_target_group.blue.arn
    dynamic "forward" {
      for_each = var.weighted ? [1] : []
      content {
        target_group { arn = aws_lb_target_group.green.arn }
      }
    }
  }
}
