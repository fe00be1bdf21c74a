//! Ways to name a resource that are not its ID or its ARN.

use crate::model::fields::{Arn, last_segment};

/// The ARN, in the `aws` partition, of the bucket, role or image repository that a word names in some other way.
pub fn arn_behind(word: &str) -> Option<String> {
    if let Some(arn) = Arn::parse(word) {
        let name = match (arn.service, arn.resource.split_once('/')) {
            ("s3", _) if arn.account.is_empty() => return Some(bucket_arn(arn.resource.split('/').next()?)),
            ("sts", Some(("assumed-role", session))) => session.split('/').next()?,
            // Kubernetes and people leave the path out.
            ("iam", Some(("role", path))) if !path.contains('*') => last_segment(path),
            _ => return None,
        };
        return Some(format!("arn:aws:iam::{}:role/{name}", arn.account));
    }
    // Most words are neither a URL nor a host.
    if !word.contains([':', '.']) {
        return None;
    }
    let (scheme, rest) = word.split_once("://").unwrap_or(("", word));
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let host = host.rsplit('@').next()?.split(['?', '#']).next()?;
    if matches!(scheme, "s3" | "s3a" | "s3n") {
        return Some(bucket_arn(host));
    }
    if let Some((account, region)) = registry_at(host) {
        let name = path.split([':', '@']).next().filter(|name| !name.is_empty())?;
        return Some(format!("arn:aws:ecr:{region}:{account}:repository/{name}"));
    }
    let (front, _) = host.rsplit_once(".amazonaws.com")?;
    let in_host = [".s3.", ".s3-"].iter().filter_map(|marker| format!("{front}.").rfind(marker)).max();
    let in_path =
        || (front == "s3" || front.starts_with("s3.") || front.starts_with("s3-")).then(|| path.split('/').next())?;
    in_host.map(|end| &front[..end]).or_else(in_path).filter(|name| !name.is_empty()).map(bucket_arn)
}

/// The account and region of an ECR registry.
fn registry_at(host: &str) -> Option<(&str, &str)> {
    let markers = [".dkr.ecr.", ".dkr.ecr-fips.", ".dkr-ecr.", ".dkr-ecr-fips."];
    let (account, rest) = markers.iter().find_map(|marker| host.split_once(marker))?;
    Some((account, rest.split('.').next()?))
}

/// The address or load balancer behind one of the other DNS names that AWS gives it.
pub fn host_behind(host: &str) -> Option<String> {
    let (first, rest) = host.strip_suffix(".amazonaws.com")?.split_once('.')?;
    match first.strip_prefix("ec2-") {
        Some(address) if !rest.contains("elb") => Some(address.replace('-', ".")),
        // Such as `dualstack.`, `ipv6.` or a zone's name in front.
        _ => (rest.contains("elb") && rest.split('.').count() > 2).then(|| format!("{rest}.amazonaws.com")),
    }
}

pub fn bucket_arn(name: &str) -> String {
    format!("arn:aws:s3:::{name}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_address_of_a_bucket_leads_to_it() {
        for word in [
            "arn:aws-cn:s3:::my.data/logs/*",
            "s3://my.data/key",
            "my.data.s3.amazonaws.com",
            "my.data.s3-website-us-east-1.amazonaws.com.",
            "https://my.data.s3.eu-west-1.amazonaws.com/key",
            "https://s3.amazonaws.com/my.data/key",
        ] {
            assert_eq!(arn_behind(word), Some(bucket_arn("my.data")), "{word}");
        }
        assert_eq!(arn_behind("s3-website-us-east-1.amazonaws.com"), None);
    }

    #[test]
    fn every_address_of_an_image_leads_to_its_repository() {
        for word in [
            "111122223333.dkr.ecr.eu-west-1.amazonaws.com/team/api",
            "111122223333.dkr.ecr-fips.eu-west-1.amazonaws.com/team/api:1.2",
            "oci://111122223333.dkr-ecr.eu-west-1.on.aws/team/api@sha256:0a",
        ] {
            assert_eq!(arn_behind(word).unwrap(), "arn:aws:ecr:eu-west-1:111122223333:repository/team/api", "{word}");
        }
    }

    #[test]
    fn every_name_of_a_load_balancer_leads_to_it() {
        for own in ["web-1.us-east-1.elb.amazonaws.com", "ec2-web-1.elb.us-east-1.amazonaws.com"] {
            assert_eq!(host_behind(own), None);
            for front in ["dualstack", "ipv6", "us-east-1a"] {
                assert_eq!(host_behind(&format!("{front}.{own}")).as_deref(), Some(own));
            }
        }
    }
}
