collectors! {
    key,
}

crate::aws::context::sdk_client!(aws_sdk_kms);
