collectors! {
    table,
}

crate::aws::context::sdk_client!(aws_sdk_dynamodb);
