collectors! {
    function,
}

crate::aws::context::sdk_client!(aws_sdk_lambda);
