resource "aws_instance" "renderer" {
  ami                    = "ami-12c6146b"
  instance_type          = "t3.small"
  subnet_id              = local.network.subnet_ids[0]
  vpc_security_group_ids = [aws_security_group.api.id]
  tags                   = { Name = "pdf-renderer" }
}

resource "aws_iam_role" "api" {
  name = "tickets-api"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "receipts" {
  name = "write-receipts"
  role = aws_iam_role.api.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:PutObject", Resource = "${aws_s3_bucket.receipts.arn}/*" }]
  })
}

resource "aws_ecs_cluster" "main" {
  name = "tickets"
}

resource "aws_ecs_task_definition" "api" {
  family                   = "api"
  requires_compatibilities = ["FARGATE"]
  network_mode             = "awsvpc"
  cpu                      = 256
  memory                   = 512
  task_role_arn            = aws_iam_role.api.arn
  # The ECS console made this role, and no stack has it.
  execution_role_arn = "arn:aws:iam::123456789012:role/ecsTaskExecutionRole"
  container_definitions = jsonencode([{
    name         = "api"
    image        = "tickets/api:2.4.1"
    essential    = true
    portMappings = [{ containerPort = 443 }]
  }])
}

resource "aws_ecs_service" "api" {
  name                 = "api"
  cluster              = aws_ecs_cluster.main.id
  task_definition      = aws_ecs_task_definition.api.arn
  launch_type          = "FARGATE"
  desired_count        = 2
  force_new_deployment = true

  network_configuration {
    subnets         = local.network.subnet_ids
    security_groups = [aws_security_group.api.id]
  }
}
