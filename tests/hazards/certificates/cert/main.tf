# expect: acm-replace-deadlock
resource "aws_acm_certificate" "in_a_module" {
  count       = 1
  domain_name = "example.com"
}

resource "aws_acm_certificate_validation" "this" {
  certificate_arn = aws_acm_certificate.in_a_module[0].arn
}

output "arn" { value = aws_acm_certificate.in_a_module[0].arn }
output "validated_arn" { value = aws_acm_certificate_validation.this.certificate_arn }
