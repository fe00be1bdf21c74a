resource "aws_s3_bucket" "site" {
  bucket        = "every-site"
  force_destroy = true
  tags          = { Name = "site" }
}

resource "aws_s3_bucket" "logs" {
  bucket = "every-logs"
}

resource "aws_s3_bucket" "vault" {
  bucket              = "every-vault"
  object_lock_enabled = true
}

resource "aws_s3_bucket" "replica" {
  provider = aws.ireland
  bucket   = "every-replica"
}

resource "aws_s3_bucket_policy" "site" {
  bucket = aws_s3_bucket.site.id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Sid       = "Read"
        Effect    = "Allow"
        Principal = { AWS = [aws_iam_role.server.arn] }
        Action    = ["s3:GetObject", "s3:GetObjectVersion"]
        Resource  = "${aws_s3_bucket.site.arn}/*"
      },
      {
        Sid       = "OnlyTls"
        Effect    = "Deny"
        Principal = "*"
        Action    = "s3:*"
        Resource  = [aws_s3_bucket.site.arn, "${aws_s3_bucket.site.arn}/*"]
        Condition = { Bool = { "aws:SecureTransport" = false } }
      },
    ]
  })
}

resource "aws_s3_bucket_acl" "logs" {
  bucket = aws_s3_bucket.logs.id
  acl    = "log-delivery-write"
}

locals {
  # The owner in moto's ACLs, which is not the one that it gives aws_canonical_user_id.
  canonical_user = "75aa57f09aa0c8caeab4f8c24e99d10f8e7faeebf76c078efc7c6caea54ba06a"
}

resource "aws_s3_bucket_acl" "site" {
  bucket = aws_s3_bucket.site.id

  access_control_policy {
    owner {
      id = local.canonical_user
    }

    grant {
      permission = "FULL_CONTROL"
      grantee {
        type = "CanonicalUser"
        id   = local.canonical_user
      }
    }

    grant {
      permission = "READ_ACP"
      grantee {
        type = "Group"
        uri  = "http://acs.amazonaws.com/groups/s3/LogDelivery"
      }
    }
  }
}

resource "aws_s3_bucket_versioning" "site" {
  bucket = aws_s3_bucket.site.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_versioning" "vault" {
  bucket = aws_s3_bucket.vault.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_versioning" "replica" {
  provider = aws.ireland
  bucket   = aws_s3_bucket.replica.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "site" {
  bucket = aws_s3_bucket.site.id

  rule {
    bucket_key_enabled = true
    apply_server_side_encryption_by_default {
      sse_algorithm     = "aws:kms"
      kms_master_key_id = "arn:aws:kms:us-east-1:123456789012:alias/site"
    }
  }
}

resource "aws_s3_bucket_lifecycle_configuration" "site" {
  bucket = aws_s3_bucket.site.id

  rule {
    id     = "archive"
    status = "Enabled"
    filter {
      prefix = "archive/"
    }
    transition {
      days          = 30
      storage_class = "STANDARD_IA"
    }
    transition {
      days          = 90
      storage_class = "GLACIER"
    }
    expiration {
      days = 365
    }
    noncurrent_version_transition {
      noncurrent_days = 30
      storage_class   = "GLACIER"
    }
    noncurrent_version_expiration {
      noncurrent_days = 90
    }
  }

  rule {
    id     = "dated"
    status = "Disabled"
    filter {
      prefix = "tmp/"
    }
    expiration {
      date = "2035-01-01T00:00:00Z"
    }
  }

  rule {
    id     = "one-tag"
    status = "Enabled"
    filter {
      tag {
        key   = "Kind"
        value = "preview"
      }
    }
    expiration {
      days = 7
    }
  }

  rule {
    id     = "tidy"
    status = "Enabled"
    filter {}
    abort_incomplete_multipart_upload {
      days_after_initiation = 3
    }
    expiration {
      expired_object_delete_marker = true
    }
  }
}

resource "aws_s3_bucket_cors_configuration" "site" {
  bucket = aws_s3_bucket.site.id

  cors_rule {
    id              = "uploads"
    allowed_methods = ["PUT", "POST"]
    allowed_origins = ["https://www.example.com"]
    allowed_headers = ["*"]
    expose_headers  = ["ETag"]
    max_age_seconds = 3000
  }

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }
}

resource "aws_s3_bucket_website_configuration" "site" {
  bucket = aws_s3_bucket.site.id

  index_document {
    suffix = "index.html"
  }

  error_document {
    key = "error.html"
  }

  routing_rule {
    condition {
      key_prefix_equals = "docs/"
    }
    redirect {
      replace_key_prefix_with = "manual/"
      http_redirect_code      = "301"
    }
  }
}

resource "aws_s3_bucket_website_configuration" "replica" {
  provider = aws.ireland
  bucket   = aws_s3_bucket.replica.id

  redirect_all_requests_to {
    host_name = "www.example.com"
    protocol  = "https"
  }
}

resource "aws_s3_bucket_logging" "site" {
  bucket        = aws_s3_bucket.site.id
  target_bucket = aws_s3_bucket_acl.logs.bucket
  target_prefix = "site/"
}

resource "aws_s3_bucket_replication_configuration" "site" {
  bucket = aws_s3_bucket_versioning.site.bucket
  role   = aws_iam_role.inline.arn

  rule {
    id       = "everything"
    priority = 1
    status   = "Enabled"
    filter {}
    delete_marker_replication {
      status = "Disabled"
    }
    destination {
      bucket        = aws_s3_bucket.replica.arn
      storage_class = "STANDARD_IA"
    }
  }
}

resource "aws_s3_bucket_object_lock_configuration" "vault" {
  bucket = aws_s3_bucket_versioning.vault.bucket

  rule {
    default_retention {
      mode = "GOVERNANCE"
      days = 30
    }
  }
}

resource "aws_s3_bucket_accelerate_configuration" "site" {
  bucket = aws_s3_bucket.site.id
  status = "Enabled"
}

resource "aws_s3_bucket_request_payment_configuration" "site" {
  bucket = aws_s3_bucket.site.id
  payer  = "BucketOwner"
}

resource "aws_s3_bucket_notification" "site" {
  bucket = aws_s3_bucket.site.id

  queue {
    id            = "uploads"
    queue_arn     = "arn:aws:sqs:us-east-1:123456789012:uploads"
    events        = ["s3:ObjectCreated:*"]
    filter_prefix = "uploads/"
    filter_suffix = ".png"
  }

  topic {
    id        = "removals"
    topic_arn = "arn:aws:sns:us-east-1:123456789012:removals"
    events    = ["s3:ObjectRemoved:Delete", "s3:ObjectRemoved:DeleteMarkerCreated"]
  }

  lambda_function {
    id                  = "restores"
    lambda_function_arn = "arn:aws:lambda:us-east-1:123456789012:function:restored"
    events              = ["s3:ObjectRestore:Completed"]
  }
}

resource "aws_s3_bucket_ownership_controls" "site" {
  bucket = aws_s3_bucket.site.id

  rule {
    object_ownership = "BucketOwnerPreferred"
  }
}

resource "aws_s3_bucket_public_access_block" "site" {
  bucket                  = aws_s3_bucket.site.id
  block_public_acls       = true
  block_public_policy     = true
  ignore_public_acls      = true
  restrict_public_buckets = true
}

# Settings that only go away with their bucket.

resource "aws_s3_bucket" "spare" {
  bucket = "every-spare"
}

resource "aws_s3_bucket_acl" "spare" {
  bucket = aws_s3_bucket.spare.id
  acl    = "private"
}

resource "aws_s3_bucket_versioning" "spare" {
  bucket = aws_s3_bucket.spare.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" "spare" {
  bucket = aws_s3_bucket.spare.id

  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm = "AES256"
    }
  }
}

resource "aws_s3_bucket_object_lock_configuration" "spare" {
  bucket = aws_s3_bucket_versioning.spare.bucket

  rule {
    default_retention {
      mode  = "COMPLIANCE"
      years = 1
    }
  }
}

resource "aws_s3_bucket_accelerate_configuration" "spare" {
  bucket = aws_s3_bucket.spare.id
  status = "Enabled"
}

resource "aws_s3_bucket_request_payment_configuration" "spare" {
  bucket = aws_s3_bucket.spare.id
  payer  = "BucketOwner"
}

resource "aws_s3_bucket_notification" "spare" {
  bucket = aws_s3_bucket.spare.id

  queue {
    queue_arn = "arn:aws:sqs:us-east-1:123456789012:uploads"
    events    = ["s3:ObjectCreated:Put"]
  }
}
