resource "aws_s3_bucket" "v5" {
  bucket        = "v5-site"
  force_destroy = true
}

resource "aws_s3_bucket_versioning" "v5" {
  bucket = aws_s3_bucket.v5.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_policy" "v5" {
  bucket = aws_s3_bucket.v5.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = "*", Action = "s3:GetObject", Resource = "arn:aws:s3:::v5-site/*" }]
  })
}

resource "aws_s3_bucket_server_side_encryption_configuration" "v5" {
  bucket = aws_s3_bucket.v5.id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "aws:kms"
    }
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "v5" {
  bucket = aws_s3_bucket.v5.id

  rule {
    id     = "expire"
    status = "Enabled"
    filter {
      prefix = "tmp/"
    }
    expiration {
      days = 7
    }
  }
}
