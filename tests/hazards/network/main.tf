module "network" {
  source = "./gateway"
}

# expect: nat-without-gateway-dependency
resource "aws_nat_gateway" "only_the_subnet" {
  subnet_id = module.network.subnet_id
}

# expect: nat-without-gateway-dependency
resource "aws_nat_gateway" "said_to_be_public" {
  count             = var.enabled ? 1 : 0
  connectivity_type = "public"
}

resource "aws_nat_gateway" "through_an_outputs_depends_on" {
  subnet_id = module.network.routed_subnet_id
}

resource "aws_nat_gateway" "quoted" {
  depends_on = ["module.network"]
}

resource "aws_nat_gateway" "switched_off" {
  count = var.enabled && false ? 1 : 0
}

resource "aws_nat_gateway" "of_unknown_kind" {
  connectivity_type = var.connectivity
}

resource "aws_vpc" "other" {}

resource "aws_subnet" "other" {
  vpc_id = aws_vpc.other.id
}

resource "aws_nat_gateway" "in_another_vpc" {
  subnet_id = aws_subnet.other.id
}
