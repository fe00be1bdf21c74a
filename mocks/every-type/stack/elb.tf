resource "aws_lb" "application" {
  name                       = "application"
  subnets                    = [for subnet in aws_subnet.public : subnet.id]
  security_groups            = [aws_security_group.modern.id]
  idle_timeout               = 120
  client_keep_alive          = 1800
  enable_deletion_protection = true
  enable_http2               = false
  drop_invalid_header_fields = true
  preserve_host_header       = true
  desync_mitigation_mode     = "strictest"
  xff_header_processing_mode = "preserve"
  tags                       = { Name = "application" }

  access_logs {
    enabled = true
    bucket  = aws_s3_bucket.logs.id
    prefix  = "application"
  }
}

resource "aws_lb" "network" {
  name                             = "network"
  load_balancer_type               = "network"
  internal                         = true
  enable_cross_zone_load_balancing = true

  subnet_mapping {
    subnet_id = aws_subnet.private.id
  }
}

resource "aws_lb" "spare" {
  name               = "spare"
  load_balancer_type = "network"
  subnets            = [aws_subnet.public["a"].id]
}

resource "aws_lb_target_group" "web" {
  name                          = "web"
  vpc_id                        = aws_vpc.main.id
  port                          = 8080
  protocol                      = "HTTP"
  protocol_version              = "HTTP1"
  deregistration_delay          = 30
  slow_start                    = 60
  load_balancing_algorithm_type = "round_robin"
  tags                          = { Name = "web" }

  health_check {
    path                = "/health"
    port                = "8081"
    interval            = 15
    timeout             = 4
    healthy_threshold   = 2
    unhealthy_threshold = 4
    matcher             = "200-299"
  }

  stickiness {
    type            = "lb_cookie"
    cookie_duration = 600
  }
}

resource "aws_lb_target_group" "containers" {
  name        = "containers"
  vpc_id      = aws_vpc.main.id
  port        = 8080
  protocol    = "HTTP"
  target_type = "ip"
}

resource "aws_lb_target_group" "tcp" {
  name               = "tcp"
  vpc_id             = aws_vpc.main.id
  port               = 5432
  protocol           = "TCP"
  target_type        = "ip"
  proxy_protocol_v2  = true
  preserve_client_ip = true

  health_check {
    protocol = "TCP"
  }
}

resource "aws_lb_target_group" "spare" {
  name        = "spare"
  target_type = "lambda"
}

resource "aws_lb_target_group_attachment" "instance" {
  target_group_arn = aws_lb_target_group.web.arn
  target_id        = aws_instance.plain.id
  port             = 8080
}

resource "aws_lb_target_group_attachment" "without_port" {
  target_group_arn = aws_lb_target_group.tcp.arn
  target_id        = "10.0.10.20"
}

resource "aws_lb_target_group_attachment" "spare" {
  target_group_arn = aws_lb_target_group.web.arn
  target_id        = aws_instance.full.id
  port             = 8090
}

resource "aws_lb_listener" "https" {
  load_balancer_arn = aws_lb.application.arn
  port              = 443
  protocol          = "HTTPS"
  ssl_policy        = "ELBSecurityPolicy-TLS-1-2-2017-01"
  certificate_arn   = aws_acm_certificate_validation.requested.certificate_arn
  tags              = { Name = "https" }

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

resource "aws_lb_listener" "redirect" {
  load_balancer_arn = aws_lb.application.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type = "redirect"
    redirect {
      port        = "443"
      protocol    = "HTTPS"
      status_code = "HTTP_301"
    }
  }
}

resource "aws_lb_listener" "weighted" {
  load_balancer_arn = aws_lb.application.arn
  port              = 8080
  protocol          = "HTTP"

  default_action {
    type = "forward"
    forward {
      target_group {
        arn    = aws_lb_target_group.web.arn
        weight = 80
      }
      target_group {
        arn    = aws_lb_target_group.containers.arn
        weight = 20
      }
      stickiness {
        enabled  = true
        duration = 300
      }
    }
  }
}

resource "aws_lb_listener" "tcp" {
  load_balancer_arn = aws_lb.network.arn
  port              = 5432
  protocol          = "TCP"

  default_action {
    type = "forward"
    forward {
      target_group {
        arn = aws_lb_target_group.tcp.arn
      }
    }
  }
}

resource "aws_lb_listener" "spare" {
  load_balancer_arn = aws_lb.application.arn
  port              = 8503
  protocol          = "HTTP"

  default_action {
    type = "fixed-response"
    fixed_response {
      content_type = "text/plain"
      message_body = "Back soon"
      status_code  = "503"
    }
  }
}

resource "aws_lb_listener_certificate" "spare" {
  listener_arn    = aws_lb_listener.https.arn
  certificate_arn = aws_acm_certificate.extra.arn
}

resource "aws_lb_listener_certificate" "imported" {
  listener_arn    = aws_lb_listener.https.arn
  certificate_arn = aws_acm_certificate.imported.arn
}

resource "aws_lb_listener_rule" "host_and_path" {
  listener_arn = aws_lb_listener.https.arn
  priority     = 10
  tags         = { Name = "api" }

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.containers.arn
  }

  condition {
    host_header {
      values = ["www.every.example.com", "api.every.example.com"]
    }
  }

  condition {
    path_pattern {
      values = ["/api/*"]
    }
  }
}

resource "aws_lb_listener_rule" "header_and_method" {
  listener_arn = aws_lb_listener.https.arn
  priority     = 20

  action {
    type = "fixed-response"
    fixed_response {
      content_type = "application/json"
      message_body = "{}"
      status_code  = "403"
    }
  }

  condition {
    http_header {
      http_header_name = "User-Agent"
      values           = ["*bot*"]
    }
  }

  condition {
    http_request_method {
      values = ["POST", "PUT"]
    }
  }
}

resource "aws_lb_listener_rule" "query_and_source" {
  listener_arn = aws_lb_listener.https.arn
  priority     = 30

  action {
    type = "redirect"
    redirect {
      host        = "beta.every.example.com"
      path        = "/new/#{path}"
      status_code = "HTTP_302"
    }
  }

  condition {
    query_string {
      key   = "version"
      value = "beta"
    }
  }

  condition {
    source_ip {
      values = ["192.0.2.0/24"]
    }
  }
}

resource "aws_lb_listener_rule" "sign_in" {
  listener_arn = aws_lb_listener.https.arn
  priority     = 40

  action {
    type = "authenticate-oidc"
    authenticate_oidc {
      issuer                 = "https://id.example.com"
      authorization_endpoint = "https://id.example.com/authorize"
      token_endpoint         = "https://id.example.com/token"
      user_info_endpoint     = "https://id.example.com/userinfo"
      client_id              = "admin"
      client_secret          = "canary-client-secret"
    }
  }

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }

  condition {
    path_pattern {
      values = ["/admin/*"]
    }
  }
}

resource "aws_lb_listener_rule" "spare" {
  listener_arn = aws_lb_listener.https.arn
  priority     = 90

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }

  condition {
    path_pattern {
      values = ["/old/*"]
    }
  }
}

# The same types under their older names.

resource "aws_alb" "alias" {
  name            = "alias"
  internal        = true
  subnets         = [for subnet in aws_subnet.public : subnet.id]
  security_groups = [aws_security_group.classic.id]
}

resource "aws_alb_target_group" "alias" {
  name     = "alias"
  vpc_id   = aws_vpc.main.id
  port     = 80
  protocol = "HTTP"
}

resource "aws_alb_target_group_attachment" "alias" {
  target_group_arn = aws_alb_target_group.alias.arn
  target_id        = module.worker["batch"].instance_ids[0]
  port             = 80
}

resource "aws_alb_listener" "alias" {
  load_balancer_arn = aws_alb.alias.arn
  port              = 443
  protocol          = "HTTPS"
  certificate_arn   = aws_acm_certificate.imported.arn

  default_action {
    type             = "forward"
    target_group_arn = aws_alb_target_group.alias.arn
  }
}

resource "aws_alb_listener_certificate" "alias" {
  listener_arn    = aws_alb_listener.alias.arn
  certificate_arn = aws_acm_certificate.extra.arn
}

resource "aws_alb_listener_rule" "alias" {
  listener_arn = aws_alb_listener.alias.arn
  priority     = 1

  action {
    type             = "forward"
    target_group_arn = aws_alb_target_group.alias.arn
  }

  condition {
    path_pattern {
      values = ["/jobs/*"]
    }
  }
}
