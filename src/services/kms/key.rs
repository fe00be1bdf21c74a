use aws_sdk_kms::types::{KeyListEntry, KeyManagerType, KeyState};

use super::client;
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&KEY],
    actions: &["kms:ListKeys", "kms:ListAliases", "kms:DescribeKey", "kms:GetKeyPolicy"],
    list: |cx| Box::pin(list(cx)),
    ..Collector::FOR_CLEANUP
};

static KEY: TypeDef = TypeDef {
    name: "aws_kms_key",
    state_only: &[steers("deletion_window_in_days"), steers("bypass_policy_lockout_safety_check")],
    links: Links {
        names: |key| key.texts("aliases").map(str::to_owned).collect(),
        concerns: |_| vec!["whatever it ever encrypted can never be read again".to_owned()],
        ..Links::NONE
    },
    ..TypeDef::BASE
};

async fn list(cx: Cx) -> Vec<Live> {
    let keys = cx.pages("kms:ListKeys", client(&cx).list_keys().into_paginator().send(), |page| page.keys).await;
    let mut found = each(keys, |key| describe(&cx, key)).await;
    if !found.is_empty() {
        let pages = client(&cx).list_aliases().into_paginator().send();
        let aliases = cx.for_attributes(&["aliases"]).pages("kms:ListAliases", pages, |page| page.aliases).await;
        for key in &mut found {
            let own = aliases.iter().filter(|alias| alias.target_key_id() == Some(key.attributes.text("id")));
            let names = Value::from_iter(own.flat_map(|alias| [alias.alias_name(), alias.alias_arn()]));
            key.attributes.set("aliases", names);
        }
    }
    found
}

async fn describe(cx: &Cx, key: KeyListEntry) -> Option<Live> {
    let id = key.key_id()?;
    let cx = cx.within(&KEY, id).absent_if(&["NotFoundException"]);
    let about = cx.call("kms:DescribeKey", client(&cx).describe_key().key_id(id).send()).await?.key_metadata;
    let about = about.filter(|it| it.key_state() != Some(&KeyState::PendingDeletion))?;
    let mut attributes = fields! { about; id = key_id, arn };
    if about.key_manager() == Some(&KeyManagerType::Aws) {
        return Some(Live::new(&KEY, attributes).from(Origin::Owned("AWS".to_owned())));
    }
    let request = client(&cx).get_key_policy().key_id(id).policy_name("default").send();
    let policy = cx.for_attributes(&["policy"]).call("kms:GetKeyPolicy", request).await;
    attributes.set("policy", policy.and_then(|answer| answer.policy));
    Some(Live::new(&KEY, attributes))
}
