resource "aws_key_pair" "deploy" {
  key_name   = "deploy"
  public_key = var.ssh_public_key
  tags       = { Name = "deploy" }
}

resource "aws_key_pair" "spare" {
  key_name_prefix = "spare-"
  public_key      = var.ssh_public_key
}

resource "aws_instance" "full" {
  ami                                  = local.ami
  instance_type                        = "m5.large"
  subnet_id                            = aws_subnet.private.id
  private_ip                           = "10.0.10.10"
  vpc_security_group_ids               = [aws_security_group.inline.id, aws_security_group.classic.id]
  key_name                             = aws_key_pair.deploy.key_name
  iam_instance_profile                 = aws_iam_instance_profile.server.name
  ebs_optimized                        = true
  source_dest_check                    = false
  disable_api_stop                     = true
  instance_initiated_shutdown_behavior = "terminate"
  user_data                            = "#!/bin/sh\nexport TOKEN=canary-user-data\n"
  user_data_replace_on_change          = true
  tags                                 = { Name = "full" }

  metadata_options {
    http_endpoint               = "enabled"
    http_tokens                 = "required"
    http_put_response_hop_limit = 2
    instance_metadata_tags      = "enabled"
  }

  root_block_device {
    volume_size = 20
    volume_type = "gp3"
    encrypted   = true
  }

  ebs_block_device {
    device_name           = "/dev/sdf"
    volume_size           = 30
    volume_type           = "gp2"
    delete_on_termination = false
  }
}

resource "aws_instance" "plain" {
  ami                    = local.ami
  instance_type          = "t3.micro"
  subnet_id              = aws_subnet.public["a"].id
  vpc_security_group_ids = [aws_security_group.modern.id]
}

resource "aws_instance" "spare" {
  ami           = local.ami
  instance_type = "t3.nano"
  subnet_id     = aws_subnet.private.id
}

resource "aws_eip" "inline" {
  domain   = "vpc"
  instance = aws_instance.full.id
}

resource "aws_eip" "associated" {
  for_each = toset(["instance", "interface"])
  domain   = "vpc"
}

resource "aws_eip" "spare" {
  provider = aws.ireland
  domain   = "vpc"
}

resource "aws_eip_association" "instance" {
  allocation_id = aws_eip.associated["instance"].id
  instance_id   = aws_instance.plain.id
}

resource "aws_eip_association" "spare" {
  allocation_id        = aws_eip.associated["interface"].id
  network_interface_id = aws_network_interface.appliance.id
}

resource "aws_network_interface" "appliance" {
  subnet_id         = aws_subnet.public["b"].id
  description       = "Appliance"
  private_ips       = ["10.0.2.50", "10.0.2.51"]
  security_groups   = [aws_security_group.classic.id]
  source_dest_check = false
  tags              = { Name = "appliance" }
}

resource "aws_network_interface" "attached" {
  subnet_id = aws_subnet.private.id

  attachment {
    instance     = module.worker["mail"].instance_ids[0]
    device_index = 1
  }
}

resource "aws_network_interface" "spare" {
  subnet_id = aws_subnet.private.id
}

resource "aws_ebs_volume" "data" {
  availability_zone = "us-east-1a"
  type              = "gp3"
  size              = 100
  iops              = 4000
  throughput        = 250
  encrypted         = true
  final_snapshot    = true
  tags              = { Name = "data" }
}

resource "aws_ebs_volume" "logs" {
  availability_zone = "us-east-1a"
  size              = 10
}

resource "aws_ebs_volume" "spare" {
  provider          = aws.ireland
  availability_zone = "eu-west-1a"
  size              = 5
}

resource "aws_volume_attachment" "data" {
  device_name  = "/dev/sdh"
  volume_id    = aws_ebs_volume.data.id
  instance_id  = aws_instance.plain.id
  force_detach = true
}

resource "aws_volume_attachment" "spare" {
  device_name = "/dev/sdi"
  volume_id   = aws_ebs_volume.logs.id
  instance_id = aws_instance.plain.id
}
