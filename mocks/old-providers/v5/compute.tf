resource "aws_instance" "v5" {
  ami                    = "ami-12c6146b"
  instance_type          = "t3.micro"
  subnet_id              = aws_subnet.v5[0].id
  vpc_security_group_ids = [aws_security_group.v5.id]
  user_data              = "#!/bin/sh\nexport TOKEN=canary-v5\n" # these providers keep only its SHA-1 in state
  tags                   = { Name = "v5" }
}

resource "aws_eip" "v5" {
  domain   = "vpc"
  instance = aws_instance.v5.id
}

resource "aws_lb" "v5" {
  name            = "v5"
  subnets         = aws_subnet.v5[*].id
  security_groups = [aws_security_group.v5_inline.id]
}

resource "aws_lb_target_group" "v5" {
  name     = "v5"
  vpc_id   = aws_vpc.v5.id
  port     = 8080
  protocol = "HTTP"
}

resource "aws_lb_target_group_attachment" "v5" {
  target_group_arn = aws_lb_target_group.v5.arn
  target_id        = aws_instance.v5.id
  port             = 8080
}

resource "aws_lb_listener" "v5" {
  load_balancer_arn = aws_lb.v5.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.v5.arn
  }
}

resource "aws_iam_role" "v5" {
  name = "v5"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "v5" {
  name = "read"
  role = aws_iam_role.v5.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::v5-site/*" }]
  })
}

resource "aws_iam_role_policy_attachment" "v5" {
  role       = aws_iam_role.v5.name
  policy_arn = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
}

resource "aws_ecs_cluster" "v5" {
  name = "v5"
}

resource "aws_ecs_task_definition" "v5" {
  family                = "v5"
  network_mode          = "awsvpc"
  task_role_arn         = aws_iam_role.v5.arn
  container_definitions = jsonencode([{ name = "app", image = "app:5", memory = 128, essential = true }])
}

resource "aws_ecs_service" "v5" {
  name            = "v5"
  cluster         = aws_ecs_cluster.v5.id
  task_definition = aws_ecs_task_definition.v5.arn
  desired_count   = 1

  network_configuration {
    subnets = aws_subnet.v5[*].id
  }
}
