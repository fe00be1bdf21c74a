variable "name" {
  type = string
}

variable "instances" {
  type = number
}

variable "ami" {
  type = string
}

variable "vpc_id" {
  type = string
}

variable "subnet_id" {
  type = string
}

variable "ports" {
  type    = list(number)
  default = [9100, 9200]
}

resource "aws_security_group" "this" {
  name_prefix = "${var.name}-"
  vpc_id      = var.vpc_id

  dynamic "ingress" {
    for_each = var.ports
    content {
      protocol    = "tcp"
      from_port   = ingress.value
      to_port     = ingress.value
      cidr_blocks = ["10.0.0.0/16"]
    }
  }
}

resource "aws_instance" "this" {
  count                  = var.instances
  ami                    = var.ami
  instance_type          = "t3.micro"
  subnet_id              = var.subnet_id
  vpc_security_group_ids = [aws_security_group.this.id]
  tags                   = { Name = "${var.name}-${count.index}", Patched = "never" }

  lifecycle {
    ignore_changes = [instance_type, tags["Patched"]]
  }
}

output "instance_ids" {
  value = aws_instance.this[*].id
}
