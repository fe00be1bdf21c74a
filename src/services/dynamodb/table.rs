use aws_sdk_dynamodb::types::Select;

use super::client;
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&TABLE],
    actions: &["dynamodb:ListTables", "dynamodb:DescribeTable"],
    list: |cx| Box::pin(list(cx)),
    probe: Some(Probe { actions: &["dynamodb:Scan"], run: |cx, table| Box::pin(has_items(cx, table)) }),
    ..Collector::FOR_CLEANUP
};

pub static TABLE: TypeDef = TypeDef {
    name: "aws_dynamodb_table",
    id: |table| table.string("name"),
    links: Links::named_in(&["table", "resource_id"]),
    ..TypeDef::BASE
};

async fn list(cx: Cx) -> Vec<Live> {
    let pages = client(&cx).list_tables().into_paginator().send();
    let names = cx.pages("dynamodb:ListTables", pages, |page| page.table_names).await;
    each(names, |name| describe(&cx, name)).await
}

async fn describe(cx: &Cx, name: String) -> Option<Live> {
    let cx = cx.within(&TABLE, &name).absent_if(&["ResourceNotFoundException"]);
    let table = cx.call("dynamodb:DescribeTable", client(&cx).describe_table().table_name(&name).send()).await?.table?;
    let key = table.sse_description().and_then(|it| it.kms_master_key_arn());
    Some(Live::new(&TABLE, fields! { table; name = table_name, arn = table_arn, kms_key_arn: key }))
}

/// The table's own count is up to six hours old. This returns no item.
async fn has_items(cx: Cx, table: Value) -> Vec<String> {
    let request =
        client(&cx).scan().table_name(table.text("name")).select(Select::Count).limit(1).consistent_read(true);
    let found = cx.call("dynamodb:Scan", request.send()).await;
    concern(found.is_some_and(|it| it.count > 0 || it.last_evaluated_key.is_some()), "it holds items")
}
