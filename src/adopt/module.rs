//! The module's Terraform files.

use std::collections::{BTreeMap, BTreeSet};

use super::arguments::Writer;
use super::hcl::{self, Expr, Item, attribute, bare, quote};
use super::references::References;
use super::{Request, names};
use crate::model::live::Live;
use crate::services;

/// What the README needs to say about an imported object.
pub struct Written<'a> {
    pub object: &'a Live,
    pub address: String,
    /// By path, the reason.
    pub ignored: BTreeMap<String, String>,
    pub variables: Vec<String>,
}

/// Stands in for a secret until it is set. Some arguments may not be empty.
const PLACEHOLDER: &str = "unset";

pub fn write<'a>(request: &Request<'_, 'a>, objects: &[usize]) -> (BTreeMap<String, String>, Vec<Written<'a>>) {
    let all = &request.inventory.objects;
    let regions = regions(request, objects);
    let mut references = References::new(request, names::addresses(request, objects));
    let mut in_order: Vec<(String, usize)> =
        references.addresses.iter().map(|(&at, address)| (address.clone(), at)).collect();
    in_order.sort();

    let mut files: BTreeMap<String, Vec<Item>> = BTreeMap::new();
    let mut written = Vec::new();
    for (address, at) in in_order {
        let object = &all[at];
        let alias = object.region.as_deref().filter(|region| Some(region) != regions.first());
        let provider = || alias.map(|region| attribute("provider", bare(format!("aws.{}", names::identifier(region)))));
        let depends_on = references.needed_by(at);
        let mut texts = |attribute: &str, text: &str| references.text(at, attribute, text);
        let mut writer = Writer::new(object.def, request.version.major, &address, &mut texts);
        let mut body: Vec<Item> = provider().into_iter().chain(writer.resource(&object.attributes)).collect();
        body.extend((!depends_on.is_empty()).then(|| attribute("depends_on", Expr::List(depends_on))));
        body.extend(lifecycle(object, &writer.ignored));

        let header = format!("resource \"{}\"", address.replace('.', "\" \""));
        files.entry(format!("{}.tf", services::service_of(object.def))).or_default().push(Item::Block(header, body));
        let import = [attribute("to", bare(&address)), attribute("id", quote(&object.id()))];
        files
            .entry("imports.tf".to_owned())
            .or_default()
            .push(Item::Block("import".to_owned(), provider().into_iter().chain(import).collect()));
        let Writer { variables, ignored, .. } = writer;
        variables.iter().for_each(|name| files.entry("variables.tf".to_owned()).or_default().push(variable(name)));
        written.push(Written { object, address, ignored, variables });
    }
    files.insert("providers.tf".to_owned(), providers(request, &regions));
    (files.into_iter().map(|(name, items)| (name, hcl::print(&items))).collect(), written)
}

/// The default provider's region comes first: the home region if anything is there.
fn regions<'r>(request: &Request<'r, 'r>, objects: &[usize]) -> Vec<&'r str> {
    let used: BTreeSet<&str> =
        objects.iter().filter_map(|&at| request.inventory.objects[at].region.as_deref()).collect();
    let mut regions = if used.is_empty() { vec![request.home_region] } else { Vec::from_iter(used) };
    regions.sort_by_key(|region| *region != request.home_region);
    regions
}

fn providers(request: &Request, regions: &[&str]) -> Vec<Item> {
    let constraint = format!("~> {}.{}", request.version.major, request.version.minor);
    let aws =
        Expr::Object(vec![("source".to_owned(), quote("hashicorp/aws")), ("version".to_owned(), quote(&constraint))]);
    let requirements = Item::Block("required_providers".to_owned(), vec![attribute("aws", aws)]);
    // Import blocks came with Terraform 1.5.
    let terraform =
        Item::Block("terraform".to_owned(), vec![attribute("required_version", quote(">= 1.5")), requirements]);
    let provider = |(position, region): (usize, &&str)| {
        let alias = (position > 0).then(|| attribute("alias", quote(&names::identifier(region))));
        let account = attribute("allowed_account_ids", Expr::List(vec![quote(&request.inventory.account)]));
        Item::Block(
            "provider \"aws\"".to_owned(),
            alias.into_iter().chain([attribute("region", quote(region)), account]).collect(),
        )
    };
    [terraform].into_iter().chain(regions.iter().enumerate().map(provider)).collect()
}

fn lifecycle(object: &Live, ignored: &BTreeMap<String, String>) -> Option<Item> {
    let mut body = Vec::from_iter(
        object.def.adoption.create_before_destroy.then(|| attribute("create_before_destroy", bare(true))),
    );
    body.extend(ignored.iter().map(|(path, reason)| Item::Comment(format!("{path}: {reason}."))));
    body.extend(
        (!ignored.is_empty()).then(|| attribute("ignore_changes", Expr::List(ignored.keys().map(bare).collect()))),
    );
    (!body.is_empty()).then(|| Item::Block("lifecycle".to_owned(), body))
}

fn variable(name: &str) -> Item {
    let body = vec![
        attribute("type", bare("string")),
        attribute("sensitive", bare(true)),
        attribute("default", quote(PLACEHOLDER)),
    ];
    Item::Block(format!("variable \"{name}\""), body)
}
