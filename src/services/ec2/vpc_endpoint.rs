use super::client;
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&ENDPOINT],
    actions: &["ec2:DescribeVpcEndpoints"],
    list: |cx| Box::pin(list(cx)),
    ..Collector::FOR_CLEANUP
};

static ENDPOINT: TypeDef =
    TypeDef { name: "aws_vpc_endpoint", links: Links::effect("private access to its service stops"), ..TypeDef::BASE };

async fn list(cx: Cx) -> Vec<Live> {
    let pages = client(&cx).describe_vpc_endpoints().max_results(1000).into_paginator().send();
    let endpoints = cx.pages("ec2:DescribeVpcEndpoints", pages, |page| page.vpc_endpoints).await;
    let existing =
        endpoints.iter().filter(|it| !it.state().is_some_and(|state| state.as_str().eq_ignore_ascii_case("deleted")));
    let describe = |endpoint: &aws_sdk_ec2::types::VpcEndpoint| {
        fields! { endpoint;
            id = vpc_endpoint_id, vpc_id, subnet_ids, route_table_ids, policy = policy_document,
            security_group_ids: blocks(endpoint.groups(), |group| plain(&group.group_id)), tags: tags!(endpoint.tags()),
        }
    };
    existing.map(|endpoint| Live::new(&ENDPOINT, describe(endpoint))).collect()
}
