use super::client;
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&LOG_GROUP],
    actions: &["logs:DescribeLogGroups"],
    list: |cx| Box::pin(list(cx)),
    probe: Some(Probe { actions: &["logs:DescribeLogStreams"], run: |cx, group| Box::pin(has_logs(cx, group)) }),
    ..Collector::FOR_CLEANUP
};

static LOG_GROUP: TypeDef = TypeDef {
    name: "aws_cloudwatch_log_group",
    id: |group| group.string("name"),
    state_only: &[steers("skip_destroy").imported_as(false)],
    links: Links::named_in(&["log"]),
    ..TypeDef::BASE
};

async fn list(cx: Cx) -> Vec<Live> {
    let pages = client(&cx).describe_log_groups().into_paginator().send();
    let groups = cx.pages("logs:DescribeLogGroups", pages, |page| page.log_groups).await;
    let describe = |group: &aws_sdk_cloudwatchlogs::types::LogGroup| {
        fields! { group; name = log_group_name, arn: group.arn().map(|arn| arn.trim_end_matches(":*")), kms_key_id }
    };
    groups.iter().map(|group| Live::new(&LOG_GROUP, describe(group))).collect()
}

/// The group's count of stored bytes lags by hours.
async fn has_logs(cx: Cx, group: Value) -> Vec<String> {
    let request = client(&cx).describe_log_streams().log_group_name(group.text("name")).limit(1).send();
    let found = cx.call("logs:DescribeLogStreams", request).await;
    concern(found.is_some_and(|it| !it.log_streams().is_empty() || it.next_token.is_some()), "it holds log streams")
}
