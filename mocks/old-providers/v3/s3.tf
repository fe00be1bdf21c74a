resource "aws_s3_bucket" "v3" {
  bucket              = "v3-site"
  acl                 = "public-read"
  acceleration_status = "Enabled"
  force_destroy       = true
  tags                = { Name = "site" }

  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = "*", Action = "s3:GetObject", Resource = "arn:aws:s3:::v3-site/*" }]
  })

  versioning {
    enabled = true
  }

  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm     = "aws:kms"
        kms_master_key_id = "arn:aws:kms:us-east-1:123456789012:alias/site"
      }
    }
  }

  lifecycle_rule {
    id                                     = "archive"
    enabled                                = true
    prefix                                 = "archive/"
    abort_incomplete_multipart_upload_days = 3
    transition {
      days          = 30
      storage_class = "STANDARD_IA"
    }
    expiration {
      days = 365
    }
    noncurrent_version_transition {
      days          = 30
      storage_class = "GLACIER"
    }
    noncurrent_version_expiration {
      days = 90
    }
  }

  lifecycle_rule {
    id      = "drafts"
    enabled = false
    prefix  = "tmp/"
    tags    = { Kind = "draft" }
    expiration {
      date = "2035-01-01"
    }
  }

  cors_rule {
    allowed_methods = ["GET", "HEAD"]
    allowed_origins = ["https://www.example.com"]
    allowed_headers = ["*"]
    expose_headers  = ["ETag"]
    max_age_seconds = 3000
  }

  website {
    index_document = "index.html"
    error_document = "error.html"
    routing_rules  = jsonencode([{ Condition = { KeyPrefixEquals = "docs/" }, Redirect = { ReplaceKeyPrefixWith = "manual/" } }])
  }

  logging {
    target_bucket = aws_s3_bucket.v3_logs.id
    target_prefix = "site/"
  }

  replication_configuration {
    role = aws_iam_role.v3.arn
    rules {
      id       = "everything"
      priority = 1
      status   = "Enabled"
      filter {}
      destination {
        bucket        = aws_s3_bucket.v3_vault.arn
        storage_class = "STANDARD_IA"
      }
    }
  }
}

resource "aws_s3_bucket" "v3_logs" {
  bucket = "v3-logs"
  acl    = "log-delivery-write"
}

resource "aws_s3_bucket" "v3_vault" {
  bucket = "v3-vault"

  grant {
    type        = "CanonicalUser"
    id          = "75aa57f09aa0c8caeab4f8c24e99d10f8e7faeebf76c078efc7c6caea54ba06a" # the owner in moto's ACLs
    permissions = ["FULL_CONTROL"]
  }

  grant {
    type        = "Group"
    uri         = "http://acs.amazonaws.com/groups/s3/LogDelivery"
    permissions = ["READ_ACP"]
  }

  versioning {
    enabled = true
  }

  object_lock_configuration {
    object_lock_enabled = "Enabled"
    rule {
      default_retention {
        mode = "GOVERNANCE"
        days = 30
      }
    }
  }
}

resource "aws_s3_bucket" "v3_plain" {
  bucket = "v3-plain"
}

resource "aws_s3_bucket_public_access_block" "v3" {
  bucket              = aws_s3_bucket.v3_plain.id
  block_public_acls   = true
  block_public_policy = true
}
