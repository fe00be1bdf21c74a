terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "6.46.0" }
  }
}

provider "aws" {
  region            = "us-east-1"
  s3_use_path_style = true

  default_tags {
    tags = { Stack = "every-type" }
  }

  ignore_tags {
    keys         = ["LastBackup"]
    key_prefixes = ["scanner:"]
  }
}

provider "aws" {
  alias             = "ireland"
  region            = "eu-west-1"
  s3_use_path_style = true
}

# The story generates these three for each run.
variable "certificate" {
  type = string
}

variable "private_key" {
  type      = string
  sensitive = true
}

variable "ssh_public_key" {
  type = string
}

locals {
  ami = "ami-12c6146b"
}

module "worker" {
  source    = "./modules/worker"
  for_each  = { batch = 2, mail = 1 }
  name      = each.key
  instances = each.value
  ami       = local.ami
  vpc_id    = aws_vpc.main.id
  subnet_id = aws_subnet.private.id
}
