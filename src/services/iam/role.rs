use std::collections::HashMap;

use aws_sdk_iam::types::RoleDetail;

use super::role_policy::{ATTACHMENT, INLINE_POLICY, attached_policies, inline_policies};
use super::{DETAILS, client, document, role_details};
use crate::services::prelude::*;

pub static COLLECTOR: Collector =
    Collector { types: &[&ROLE, &LINKED_ROLE], actions: &[DETAILS, "iam:ListRoles"], list: |cx| Box::pin(list(cx)) };

pub static ROLE: TypeDef = TypeDef {
    name: "aws_iam_role",
    scope: Scope::Account,
    id: |role| role.first_text(&["name", "id"]).to_owned(),
    compared: &["path", "description", "assume_role_policy", "max_session_duration", "permissions_boundary", "tags"],
    meanings: &[("assume_role_policy", Meaning::Policy), ("max_session_duration", Meaning::OrDefault("3600"))],
    state_only: &[steers("force_detach_policies").imported_as(false)],
    inline: &[
        Inline::new("inline_policy", &INLINE_POLICY, inline_policies),
        Inline::new("managed_policy_arns", &ATTACHMENT, attached_policies),
    ],
    ..TypeDef::BASE
};

static LINKED_ROLE: TypeDef = TypeDef {
    name: "aws_iam_service_linked_role",
    scope: Scope::Account,
    form: Form::Of(&ROLE),
    keys: Some(|role| vec![role.string("name")]),
    compared: &["description", "tags"],
    ..TypeDef::BASE
};

async fn list(cx: Cx) -> Vec<Live> {
    // The details lack these two, and this listing lacks tags and the boundary.
    let pages = client(&cx).list_roles().max_items(1000).into_paginator().send();
    let summaries = cx.for_attributes(&["description", "max_session_duration"]);
    let (details, summaries) =
        tokio::join!(cx.need(role_details), summaries.pages("iam:ListRoles", pages, |page| Some(page.roles)));
    let summaries: HashMap<_, _> = summaries.iter().map(|role| (role.role_name(), role)).collect();
    let describe = |role: &RoleDetail| {
        let mut attributes = fields! { role;
            name = role_name, arn, path, unique_id = role_id,
            assume_role_policy: document(role.assume_role_policy_document()),
            permissions_boundary: role.permissions_boundary().and_then(|it| it.permissions_boundary_arn()),
            tags: tags!(role.tags()),
        };
        if let Some(summary) = summaries.get(role.role_name().unwrap_or_default()) {
            attributes.set("description", summary.description());
            attributes.set("max_session_duration", summary.max_session_duration);
        }
        Live::new(&ROLE, attributes).owned_by(owner(role))
    };
    details.iter().map(describe).collect()
}

fn owner(role: &RoleDetail) -> Option<String> {
    let path = role.path().unwrap_or_default();
    if let Some(service) = path.strip_prefix("/aws-service-role/") {
        Some(service.trim_end_matches('/').to_owned())
    } else if path.starts_with("/aws-reserved/") {
        Some("IAM Identity Center".to_owned())
    } else {
        (role.role_name() == Some("OrganizationAccountAccessRole")).then(|| "AWS Organizations".to_owned())
    }
}
