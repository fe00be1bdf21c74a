//! Who uses which certificate, for the two rules about them.

use super::prelude::*;

pub const CERTIFICATE: &[&str] = &["aws_acm_certificate"];
pub const VALIDATION: &[&str] = &["aws_acm_certificate_validation"];

/// Requested from Amazon's public CA, and so validated and replaced. An imported one is updated in place.
pub fn is_requested(certificate: &Resource) -> bool {
    !certificate.value("domain_name").is_null() && certificate.value("private_key").is_null()
}

pub fn validated_by<'w>(validation: &Resource<'w>) -> Vec<Resource<'w>> {
    validation.sources("certificate_arn").into_iter().filter(|it| it.is(CERTIFICATE)).collect()
}

/// The certificates that a resource serves with, whether it names them or their validations.
pub fn used_by<'w>(user: &Resource<'w>) -> Vec<Resource<'w>> {
    if user.is(CERTIFICATE) || user.is(VALIDATION) || !user.type_name().starts_with("aws_") {
        return Vec::new();
    }
    let nested = ["viewer_certificate", "domain_name_configuration", "listener"]
        .into_iter()
        .flat_map(|it| user.block().nested(it));
    let blocks: Vec<_> = nested.chain([user.block().clone()]).collect();
    let arguments = blocks.iter().flat_map(|block| &block.attributes);
    let naming = arguments.filter(|(name, _)| name.ends_with("certificate_arn") || *name == "ssl_certificate_id");
    let sources = naming.flat_map(|(_, expression)| user.sources_of(expression));
    sources
        .flat_map(|it| if it.is(VALIDATION) { validated_by(&it) } else { vec![it] })
        .filter(|it| it.is(CERTIFICATE))
        .collect()
}
