use super::client;
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&FLOW_LOG],
    actions: &["ec2:DescribeFlowLogs"],
    list: |cx| Box::pin(list(cx)),
    ..Collector::FOR_CLEANUP
};

static FLOW_LOG: TypeDef =
    TypeDef { name: "aws_flow_log", links: Links::effect("traffic is no longer logged"), ..TypeDef::BASE };

async fn list(cx: Cx) -> Vec<Live> {
    let pages = client(&cx).describe_flow_logs().max_results(1000).into_paginator().send();
    let describe = |log: aws_sdk_ec2::types::FlowLog| {
        fields! { log;
            id = flow_log_id, resource_id, iam_role_arn = deliver_logs_permission_arn, log_group_name, log_destination,
        }
    };
    let logs = cx.pages("ec2:DescribeFlowLogs", pages, |page| page.flow_logs).await;
    logs.into_iter().map(|log| Live::new(&FLOW_LOG, describe(log))).collect()
}
