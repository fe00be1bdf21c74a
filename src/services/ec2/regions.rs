//! Which regions an account has enabled.

use crate::aws::collect::Regions;
use crate::aws::context::sdk_config;
use crate::aws::failure::{Class, classify, describe};
use crate::aws::session::Session;
use crate::model::audit::Gap;

pub const ACTION: &str = "ec2:DescribeRegions";

/// The regions that were asked for, or else every enabled one. If AWS will not say which those are, the ones that
/// `states_use` and a gap.
pub async fn choose(session: &Session, asked: &[String], states_use: impl Iterator<Item = String>) -> Regions {
    let client = aws_sdk_ec2::Client::from_conf(sdk_config!(aws_sdk_ec2, &session.config).build());
    let (enabled, gap) = match client.describe_regions().send().await {
        Ok(answer) if !answer.regions().is_empty() => {
            (Some(sorted(answer.regions().iter().filter_map(|region| region.region_name.clone()))), None)
        }
        Ok(_) => (None, Some((format!("{ACTION} named no region"), None))),
        Err(error) => {
            (None, Some((describe(ACTION, &error), (classify(&error) == Class::Denied).then(|| ACTION.to_owned()))))
        }
    };
    if !asked.is_empty() {
        return Regions { scanned: sorted(asked.iter().cloned()), enabled, gap: None };
    }
    let scanned = enabled.clone().unwrap_or_else(|| sorted(states_use.chain([session.region.clone()])));
    let gap = gap.map(|(reason, permission)| Gap {
        account: Some(session.account.clone()),
        reason: format!("{reason}, or pass --region. Only {} could be scanned", scanned.join(", ")),
        permission,
        ..Gap::default()
    });
    Regions { scanned, enabled, gap }
}

fn sorted(names: impl Iterator<Item = String>) -> Vec<String> {
    names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
