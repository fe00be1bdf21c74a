terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "4.67.0" }
  }
}

provider "aws" {
  region                      = "us-east-1"
  s3_use_path_style           = true
  skip_credentials_validation = true
  skip_metadata_api_check     = true

  default_tags {
    tags = { Stack = "v4" }
  }

  # This version does not read AWS_ENDPOINT_URL.
  endpoints {
    ec2     = "http://127.0.0.1:5000"
    ecs     = "http://127.0.0.1:5000"
    elbv2   = "http://127.0.0.1:5000"
    iam     = "http://127.0.0.1:5000"
    route53 = "http://127.0.0.1:5000"
    s3      = "http://127.0.0.1:5000"
    sts     = "http://127.0.0.1:5000"
  }
}
