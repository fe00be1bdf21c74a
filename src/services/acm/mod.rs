collectors! {
    certificate,
}

crate::aws::context::sdk_client!(aws_sdk_acm);
