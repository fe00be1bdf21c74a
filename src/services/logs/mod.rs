collectors! {
    log_group,
}

crate::aws::context::sdk_client!(aws_sdk_cloudwatchlogs);
