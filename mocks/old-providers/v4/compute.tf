resource "aws_instance" "v4" {
  ami                    = "ami-12c6146b"
  instance_type          = "t3.micro"
  subnet_id              = aws_subnet.v4[0].id
  vpc_security_group_ids = [aws_security_group.v4.id]
  user_data              = "#!/bin/sh\nexport TOKEN=canary-v4\n" # these providers keep only its SHA-1 in state
  tags                   = { Name = "v4" }
}

resource "aws_eip" "v4" {
  vpc      = true
  instance = aws_instance.v4.id
}

resource "aws_lb" "v4" {
  name            = "v4"
  subnets         = aws_subnet.v4[*].id
  security_groups = [aws_security_group.v4_inline.id]
}

resource "aws_lb_target_group" "v4" {
  name     = "v4"
  vpc_id   = aws_vpc.v4.id
  port     = 8080
  protocol = "HTTP"
}

resource "aws_lb_target_group_attachment" "v4" {
  target_group_arn = aws_lb_target_group.v4.arn
  target_id        = aws_instance.v4.id
  port             = 8080
}

resource "aws_lb_listener" "v4" {
  load_balancer_arn = aws_lb.v4.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.v4.arn
  }
}

resource "aws_iam_role" "v4" {
  name = "v4"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "v4" {
  name = "read"
  role = aws_iam_role.v4.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::v4-site/*" }]
  })
}

resource "aws_iam_role_policy_attachment" "v4" {
  role       = aws_iam_role.v4.name
  policy_arn = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
}

resource "aws_ecs_cluster" "v4" {
  name = "v4"
}

resource "aws_ecs_task_definition" "v4" {
  family                = "v4"
  network_mode          = "awsvpc"
  task_role_arn         = aws_iam_role.v4.arn
  container_definitions = jsonencode([{ name = "app", image = "app:4", memory = 128, essential = true }])
}

resource "aws_ecs_service" "v4" {
  name            = "v4"
  cluster         = aws_ecs_cluster.v4.id
  task_definition = aws_ecs_task_definition.v4.arn
  desired_count   = 1

  network_configuration {
    subnets = aws_subnet.v4[*].id
  }
}
