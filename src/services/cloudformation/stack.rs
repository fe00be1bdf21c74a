use aws_sdk_cloudformation::types::{ResourceStatus, Stack, StackStatus};

use super::client;
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&STACK],
    actions: &["cloudformation:DescribeStacks", "cloudformation:ListStackResources"],
    list: |cx| Box::pin(list(cx)),
    ..Collector::FOR_CLEANUP
};

static STACK: TypeDef = TypeDef {
    name: "aws_cloudformation_stack",
    links: Links { concerns: |_| vec!["deleting a stack deletes its resources".to_owned()], ..Links::NONE },
    ..TypeDef::BASE
};

async fn list(cx: Cx) -> Vec<Live> {
    let pages = client(&cx).describe_stacks().into_paginator().send();
    let stacks = cx.pages("cloudformation:DescribeStacks", pages, |page| page.stacks).await;
    each(stacks, |stack| describe(&cx, stack)).await
}

/// CloudFormation tags neither IAM's resources nor records, so only the stack can say that they are its own.
async fn describe(cx: &Cx, stack: Stack) -> Option<Live> {
    let id = stack.stack_id().filter(|_| stack.stack_status() != Some(&StackStatus::DeleteComplete))?;
    let pages = client(cx).list_stack_resources().stack_name(id).into_paginator().send();
    let cx = cx.within(&STACK, id).for_attributes(&["resources"]);
    let resources = cx.pages("cloudformation:ListStackResources", pages, |page| page.stack_resource_summaries).await;
    let existing = resources.iter().filter(|it| it.resource_status() != Some(&ResourceStatus::DeleteComplete));
    let attributes = fields! { stack;
        id = stack_id, name = stack_name, iam_role_arn = role_arn,
        resources: blocks(existing, |it| json!({it.resource_type().unwrap_or_default(): it.physical_resource_id})),
    };
    Some(Live::new(&STACK, attributes))
}
