collectors! {
    record,
    zone,
}

crate::aws::context::sdk_client!(aws_sdk_route53);
