resource "aws_s3_bucket" "v4" {
  bucket        = "v4-site"
  force_destroy = true
}

resource "aws_s3_bucket_versioning" "v4" {
  bucket = aws_s3_bucket.v4.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_policy" "v4" {
  bucket = aws_s3_bucket.v4.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = "*", Action = "s3:GetObject", Resource = "arn:aws:s3:::v4-site/*" }]
  })
}

resource "aws_s3_bucket_server_side_encryption_configuration" "v4" {
  bucket = aws_s3_bucket.v4.id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "aws:kms"
    }
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "v4" {
  bucket = aws_s3_bucket.v4.id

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

# Since 4.9 the inline settings work again, though deprecated.
resource "aws_s3_bucket" "v4_inline" {
  bucket = "v4-inline"

  versioning {
    enabled = true
  }

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }
}
