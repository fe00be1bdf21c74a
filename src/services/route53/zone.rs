use aws_sdk_route53::types::{HostedZone, TagResourceType};

use super::client;
use crate::model::dns;
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&ZONE],
    actions: &["route53:ListHostedZones", "route53:GetHostedZone", "route53:ListTagsForResource"],
    list: |cx| Box::pin(list(cx)),
    ..Collector::BASE
};

pub static ZONE: TypeDef = TypeDef {
    name: "aws_route53_zone",
    scope: Scope::Account,
    id: |zone| last_segment(zone.first_text(&["zone_id", "id"])).to_owned(),
    compared: &["name", "comment", "vpc", "delegation_set_id", "tags"],
    meanings: &[("name", Meaning::DnsName)],
    state_only: &[steers("force_destroy")],
    links: Links {
        names: |zone| vec![zone.string("zone_id"), delegated(zone)],
        unrelated: &["name_servers", "primary_name_server"],
        needs: |zone| vec![delegation(zone)],
        concerns: |zone| concern(zone["record_count"].as_i64() > Some(2), "it holds records, which answer queries"),
        ..Links::NONE
    },
    adoption: Adoption {
        required: &["comment"],
        adjust: |zone| zone.set("comment", zone.string("comment")),
        ..Adoption::PLAIN
    },
    ..TypeDef::BASE
};

pub async fn zones(cx: Cx) -> Vec<HostedZone> {
    let pages = client(&cx).list_hosted_zones().into_paginator().send();
    cx.pages("route53:ListHostedZones", pages, |page| Some(page.hosted_zones)).await
}

async fn list(cx: Cx) -> Vec<Live> {
    let zones = cx.need(zones).await;
    each(zones.iter(), |zone| describe(&cx, zone)).await
}

async fn describe(cx: &Cx, zone: &HostedZone) -> Option<Live> {
    let id = last_segment(zone.id());
    let mut attributes = fields! { zone;
        zone_id: id, arn: format!("arn:{}:route53:::hostedzone/{id}", cx.account.partition),
        record_count = resource_record_set_count,
        name: dns::canonical(zone.name()), comment: zone.config().and_then(|it| it.comment()),
    };
    let cx = cx.within(&ZONE, id).for_attributes(&["vpc", "delegation_set_id"]).absent_if(&["NoSuchHostedZone"]);
    if let Some(answer) = cx.call("route53:GetHostedZone", client(&cx).get_hosted_zone().id(id).send()).await {
        attributes.set("vpc", blocks(answer.vpcs(), |vpc| fields! { vpc; vpc_id, vpc_region }));
        attributes.set("delegation_set_id", answer.delegation_set().and_then(|it| it.id()).map(last_segment));
        attributes.set("name_servers", answer.delegation_set().map(|it| it.name_servers()));
    }
    let request =
        client(&cx).list_tags_for_resource().resource_type(TagResourceType::Hostedzone).resource_id(id).send();
    if let Some(answer) = cx.for_attributes(&["tags"]).call("route53:ListTagsForResource", request).await {
        attributes.set("tags", tags!(answer.resource_tag_set().map(|it| it.tags()).unwrap_or_default()));
    }
    Some(Live::new(&ZONE, attributes).owned_by(zone.linked_service().and_then(|it| it.service_principal.clone())))
}

/// The name by which an NS record in another zone needs this one. Name servers would not do: zones share them.
pub fn delegated(zone_or_record: &Value) -> String {
    format!("the zone {}", dns::canonical(zone_or_record.text("name")))
}

/// The name by which a zone needs the NS record that leads to it.
pub fn delegation(zone_or_record: &Value) -> String {
    format!("the delegation of {}", dns::canonical(zone_or_record.text("name")))
}
