variable "arns" {}

# expect: acm-used-before-validation
resource "aws_alb_listener_certificate" "through_each" {
  for_each        = toset(var.arns)
  certificate_arn = each.value
}
