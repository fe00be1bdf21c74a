use std::collections::BTreeMap;

use aws_sdk_lambda::types::{FunctionConfiguration, FunctionVersion};

use super::client;
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&FUNCTION],
    actions: &["lambda:ListFunctions"],
    list: |cx| Box::pin(list(cx)),
    ..Collector::FOR_CLEANUP
};

static FUNCTION: TypeDef = TypeDef {
    name: "aws_lambda_function",
    id: |function| function.string("function_name"),
    state_only: &[
        steers("filename"),
        steers("s3_bucket"),
        steers("s3_key"),
        steers("s3_object_version"),
        steers("publish"),
        steers("skip_destroy").imported_as(false),
    ],
    links: Links {
        concerns: |_| vec!["it holds its code, and what invokes it is not listed".to_owned()],
        ..Links::named_in(&["function"])
    },
    ..TypeDef::BASE
};

/// A published version keeps the role and the settings that it had then.
async fn list(cx: Cx) -> Vec<Live> {
    let pages = client(&cx).list_functions().function_version(FunctionVersion::All).into_paginator().send();
    let mut versions: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for version in cx.pages("lambda:ListFunctions", pages, |page| page.functions).await {
        versions.entry(version.function_name().unwrap_or_default().to_owned()).or_default().push(describe(&version));
    }
    let live = |(name, versions): (String, Vec<Value>)| {
        let arn = cx.arn("lambda", &format!("function:{name}"));
        Live::new(&FUNCTION, json!({"function_name": name, "arn": arn, "versions": versions}))
    };
    versions.into_iter().map(live).collect()
}

fn describe(version: &FunctionConfiguration) -> Value {
    let usual_logs = format!("/aws/lambda/{}", version.function_name().unwrap_or_default());
    fields! { version;
        role, kms_key_arn,
        environment: blocks(version.environment(), |it| fields! { it; variables }),
        vpc_config: blocks(version.vpc_config(), |it| fields! { it; subnet_ids, security_group_ids }),
        dead_letter_config: blocks(version.dead_letter_config(), |it| fields! { it; target_arn }),
        log_group: version.logging_config().and_then(|it| it.log_group()).unwrap_or(&usual_logs),
    }
}
