//! Users and groups, with the policies that they hold.

use aws_sdk_iam::types::{AttachedPolicy, EntityType, PolicyDetail};

use super::{DETAILS, client, document};
use crate::services::prelude::*;

pub static COLLECTOR: Collector =
    Collector { types: &[&USER, &GROUP], actions: &[DETAILS], list: |cx| Box::pin(list(cx)), ..Collector::FOR_CLEANUP };

static USER: TypeDef = TypeDef {
    name: "aws_iam_user",
    scope: Scope::Account,
    id: |user| user.string("name"),
    state_only: &[steers("force_destroy")],
    links: Links { concerns: |_| vec!["its password and access keys may be in use".to_owned()], ..Links::NONE },
    ..TypeDef::BASE
};

static GROUP: TypeDef =
    TypeDef { name: "aws_iam_group", state_only: &[], links: Links::effect("its members lose what it grants"), ..USER };

async fn list(cx: Cx) -> Vec<Live> {
    let request = client(&cx).get_account_authorization_details().filter(EntityType::User).filter(EntityType::Group);
    cx.pages(DETAILS, request.max_items(1000).into_paginator().send(), |page| {
        let users = page.user_detail_list().iter().map(|user| {
            let attributes = fields! { user;
                name = user_name, arn, policies: policies(user.user_policy_list(), user.attached_managed_policies()),
                permissions_boundary: user.permissions_boundary().and_then(|it| it.permissions_boundary_arn()),
            };
            Live::new(&USER, attributes)
        });
        let groups = page.group_detail_list().iter().map(|group| {
            let policies = policies(group.group_policy_list(), group.attached_managed_policies());
            Live::new(&GROUP, fields! { group; name = group_name, arn, policies: policies })
        });
        Some(users.chain(groups).collect())
    })
    .await
}

fn policies(inline: &[PolicyDetail], attached: &[AttachedPolicy]) -> Value {
    inline
        .iter()
        .map(|it| document(it.policy_document()))
        .chain(attached.iter().map(|it| it.policy_arn.clone()))
        .collect()
}
