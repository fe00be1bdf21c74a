//! The account's own images and snapshots.

use super::client;
use crate::services::prelude::*;

pub static COLLECTOR: Collector = Collector {
    types: &[&IMAGE, &SNAPSHOT],
    actions: &["ec2:DescribeImages", "ec2:DescribeSnapshots"],
    list: |cx| Box::pin(list(cx)),
    ..Collector::FOR_CLEANUP
};

static IMAGE: TypeDef = TypeDef {
    name: "aws_ami",
    links: Links {
        concerns: |_| vec!["it holds a disk image, which other accounts may launch".to_owned()],
        ..Links::NONE
    },
    ..TypeDef::BASE
};

static SNAPSHOT: TypeDef = TypeDef {
    name: "aws_ebs_snapshot",
    links: Links { unrelated: &["volume_id"], concerns: |_| vec!["it holds data".to_owned()], ..Links::NONE },
    ..TypeDef::BASE
};

async fn list(cx: Cx) -> Vec<Live> {
    let images = client(&cx).describe_images().owners("self").include_disabled(true).include_deprecated(true);
    let snapshots = client(&cx).describe_snapshots().owner_ids("self");
    let (images, snapshots) = tokio::join!(
        cx.pages("ec2:DescribeImages", images.max_results(1000).into_paginator().send(), |page| page.images),
        cx.pages("ec2:DescribeSnapshots", snapshots.max_results(1000).into_paginator().send(), |page| page.snapshots),
    );
    let is_ours = |owner: Option<&str>| owner.is_none_or(|owner| owner == cx.account.id);
    let images = images.iter().filter(|it| is_ours(it.owner_id()) && plain(&it.state) != "deregistered").map(|image| {
        let snapshots =
            blocks(image.block_device_mappings().iter().filter_map(|it| it.ebs()), |it| fields! { it; snapshot_id });
        let attributes = fields! { image;
            id = image_id, name, last_used = last_launched_time, ebs_block_device: snapshots, tags: tags!(image.tags()),
        };
        Live::new(&IMAGE, attributes)
    });
    let snapshots = snapshots.iter().filter(|it| is_ours(it.owner_id())).map(|snapshot| {
        Live::new(&SNAPSHOT, fields! { snapshot; id = snapshot_id, kms_key_id, tags: tags!(snapshot.tags()) })
    });
    images.chain(snapshots).collect()
}
