resource "aws_instance" "v3" {
  ami                    = "ami-12c6146b"
  instance_type          = "t3.micro"
  subnet_id              = aws_subnet.v3[0].id
  vpc_security_group_ids = [aws_security_group.v3.id]
  user_data              = "#!/bin/sh\nexport TOKEN=canary-v3\n" # these providers keep only its SHA-1 in state
  tags                   = { Name = "v3" }
}

resource "aws_eip" "v3" {
  vpc      = true
  instance = aws_instance.v3.id
}

resource "aws_alb" "v3" {
  name            = "v3"
  subnets         = aws_subnet.v3[*].id
  security_groups = [aws_security_group.v3_inline.id]
}

resource "aws_alb_target_group" "v3" {
  name     = "v3"
  vpc_id   = aws_vpc.v3.id
  port     = 8080
  protocol = "HTTP"
}

resource "aws_alb_target_group_attachment" "v3" {
  target_group_arn = aws_alb_target_group.v3.arn
  target_id        = aws_instance.v3.id
  port             = 8080
}

resource "aws_alb_listener" "v3" {
  load_balancer_arn = aws_alb.v3.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type             = "forward"
    target_group_arn = aws_alb_target_group.v3.arn
  }
}

resource "aws_iam_role" "v3" {
  name = "v3"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "v3" {
  name = "read"
  role = aws_iam_role.v3.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::v3-site/*" }]
  })
}

resource "aws_iam_role_policy_attachment" "v3" {
  role       = aws_iam_role.v3.name
  policy_arn = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
}

resource "aws_ecs_cluster" "v3" {
  name = "v3"
}

resource "aws_ecs_task_definition" "v3" {
  family                = "v3"
  network_mode          = "awsvpc"
  task_role_arn         = aws_iam_role.v3.arn
  container_definitions = jsonencode([{ name = "app", image = "app:3", memory = 128, essential = true }])
}

resource "aws_ecs_service" "v3" {
  name            = "v3"
  cluster         = aws_ecs_cluster.v3.id
  task_definition = aws_ecs_task_definition.v3.arn
  desired_count   = 1

  network_configuration {
    subnets = aws_subnet.v3[*].id
  }
}
