//! Terraform's JSON syntax, in which only a schema tells a block from an object.

use hcl::expr::{Heredoc, TemplateExpr};
use hcl::{Expression, Identifier, ObjectKey};
use serde_json::Value;

use super::block::Block;
use crate::model::fields::items;

/// How many labels a block has, for those that Terraform itself defines. A provider's blocks stay objects.
fn labels_of(outer: &str, kind: &str) -> Option<usize> {
    match (outer, kind) {
        ("", "resource" | "data") => Some(2),
        ("", "module" | "provider" | "variable" | "output") | ("terraform", "backend") => Some(1),
        ("", "terraform" | "locals") | ("terraform", "cloud" | "required_providers") => Some(0),
        ("resource" | "data" | "provider" | "content", "dynamic") => Some(1),
        ("resource", "lifecycle") | ("dynamic", "content") => Some(0),
        _ => None,
    }
}

pub fn parse(text: &str) -> Result<Block, String> {
    match serde_json::from_str(text).map_err(|error| format!("it is not valid JSON ({error}); fix it"))? {
        file @ (Value::Object(_) | Value::Array(_)) => Ok(body("", Vec::new(), &file)),
        _ => Err("it is not a JSON object; fix it".to_owned()),
    }
}

fn properties(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    items(value).iter().filter_map(Value::as_object).flatten().filter(|(name, _)| *name != "//")
}

fn body(kind: &str, labels: Vec<String>, value: &Value) -> Block {
    let mut block = Block { kind: kind.to_owned(), labels, ..Block::default() };
    for (name, value) in properties(value) {
        match labels_of(kind, name) {
            Some(count) => block.blocks.extend(labelled(name, Vec::new(), count, value)),
            None => drop(block.attributes.insert(name.clone(), expression(value))),
        }
    }
    block
}

fn labelled(kind: &str, labels: Vec<String>, count: usize, value: &Value) -> Vec<Block> {
    if labels.len() == count {
        return items(value).iter().map(|value| body(kind, labels.clone(), value)).collect();
    }
    let with = |label: &String| labels.iter().chain([label]).cloned().collect();
    properties(value).flat_map(|(label, value)| labelled(kind, with(label), count, value)).collect()
}

fn expression(value: &Value) -> Expression {
    match value {
        // A heredoc, because it is a template whose backslashes are not escapes.
        Value::String(text) if text.contains("${") || text.contains("%{") => {
            TemplateExpr::Heredoc(Heredoc::new(Identifier::unchecked("EOT"), text)).into()
        }
        Value::Array(items) => Expression::Array(items.iter().map(expression).collect()),
        Value::Object(fields) => Expression::Object(
            fields.iter().map(|(name, value)| (ObjectKey::from(name.as_str()), expression(value))).collect(),
        ),
        scalar => hcl::to_expression(scalar).unwrap_or(Expression::Null),
    }
}
