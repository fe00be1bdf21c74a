resource "aws_acm_certificate" "requested" {
  domain_name               = "www.every.example.com"
  subject_alternative_names = ["*.every.example.com"]
  validation_method         = "DNS"
  tags                      = { Name = "requested" }

  options {
    certificate_transparency_logging_preference = "ENABLED"
  }

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_acm_certificate_validation" "requested" {
  certificate_arn = aws_acm_certificate.requested.arn
}

resource "aws_acm_certificate" "imported" {
  certificate_body = var.certificate
  private_key      = var.private_key
}

resource "aws_acm_certificate" "extra" {
  domain_name       = "extra.every.example.com"
  validation_method = "DNS"
}

resource "aws_acm_certificate" "spare" {
  provider          = aws.ireland
  domain_name       = "spare.every.example.com"
  validation_method = "DNS"
}
