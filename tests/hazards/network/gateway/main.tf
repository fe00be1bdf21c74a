resource "aws_vpc" "main" {}

resource "aws_subnet" "public" {
  vpc_id = aws_vpc.main.id
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

output "subnet_id" { value = aws_subnet.public.id }

output "routed_subnet_id" {
  value      = aws_subnet.public.id
  depends_on = [aws_internet_gateway.main]
}
