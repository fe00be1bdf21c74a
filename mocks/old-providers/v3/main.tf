terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "3.31.0" }
  }
}

provider "aws" {
  region                      = "us-east-1"
  s3_force_path_style         = true
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_get_ec2_platforms      = true

  # This version does not read AWS_ENDPOINT_URL.
  endpoints {
    ec2     = "http://127.0.0.1:5000"
    ecs     = "http://127.0.0.1:5000"
    elb     = "http://127.0.0.1:5000"
    iam     = "http://127.0.0.1:5000"
    route53 = "http://127.0.0.1:5000"
    s3      = "http://127.0.0.1:5000"
    sts     = "http://127.0.0.1:5000"
  }
}
