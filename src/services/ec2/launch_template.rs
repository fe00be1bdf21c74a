use aws_sdk_ec2::types::{LaunchTemplate, ResponseLaunchTemplateData};

use super::{client, instance, operator};
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&TEMPLATE],
    actions: &["ec2:DescribeLaunchTemplates", "ec2:DescribeLaunchTemplateVersions"],
    list: |cx| Box::pin(list(cx)),
    ..Collector::FOR_CLEANUP
};

static TEMPLATE: TypeDef = TypeDef {
    name: "aws_launch_template",
    state_only: &[steers("update_default_version")],
    links: Links {
        concerns: |_| vec!["Auto Scaling groups and fleets launch from templates, and are not listed".to_owned()],
        ..Links::named_in(&["launch_template"])
    },
    ..TypeDef::BASE
};

async fn list(cx: Cx) -> Vec<Live> {
    let request = client(&cx).describe_launch_templates().include_managed_resources(true).max_results(200);
    let templates =
        cx.pages("ec2:DescribeLaunchTemplates", request.into_paginator().send(), |it| it.launch_templates).await;
    each(templates, |template| describe(&cx, template)).await
}

/// Every version counts, since a group can be pinned to any.
async fn describe(cx: &Cx, template: LaunchTemplate) -> Option<Live> {
    let id = template.launch_template_id()?;
    let pages =
        client(cx).describe_launch_template_versions().launch_template_id(id).max_results(200).into_paginator().send();
    let cx = cx.within(&TEMPLATE, id).for_attributes(&["versions"]).absent_if(&["InvalidLaunchTemplateId.NotFound"]);
    let versions = cx.pages("ec2:DescribeLaunchTemplateVersions", pages, |page| page.launch_template_versions).await;
    let attributes = fields! { template;
        id: id, name = launch_template_name, tags: tags!(template.tags()),
        versions: blocks(versions.iter().filter_map(|it| it.launch_template_data()), describe_version),
    };
    Some(Live::new(&TEMPLATE, attributes).owned_by(operator(template.operator())))
}

fn describe_version(data: &ResponseLaunchTemplateData) -> Value {
    fields! { data;
        image_id, key_name, security_group_ids, security_groups, user_data: data.user_data().map(instance::decoded),
        iam_instance_profile: blocks(data.iam_instance_profile(), |it| fields! { it; arn, name }),
        network_interfaces: blocks(data.network_interfaces(), |it| fields! { it; groups, subnet_id, network_interface_id }),
        ebs: blocks(data.block_device_mappings().iter().filter_map(|it| it.ebs()), |it| fields! { it; snapshot_id, kms_key_id }),
    }
}
