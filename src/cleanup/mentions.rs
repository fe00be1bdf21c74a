//! Everything in a resource's attributes that could be the name of another. Nothing found here is ever shown.

use serde_json::Value;

use crate::model::dns;
use crate::model::fields::{Arn, Fields};
use crate::services::ec2::instance::decoded;
use crate::services::spellings::{arn_behind, host_behind};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    /// An ID, an ARN, a DNS name or an address, if anything has that name.
    Exact(String),
    /// An ARN with `*` in it.
    Pattern(String),
    /// A word, which names something only if `context`, the names of the attributes around it, says what kind.
    Word { word: String, context: String },
}

/// Free text about a resource.
const PROSE: &[&str] = &["tags", "tags_all", "description", "comment", "Sid", "timeouts"];

/// JSON inside a string inside JSON, and so on.
const MAX_DEPTH: usize = 200;

/// One spelling of each name: ARNs in one partition, and anything else as a DNS name would be.
pub fn canonical(name: &str) -> String {
    match Arn::parse(name) {
        Some(arn) => format!("arn:aws:{}:{}:{}:{}", arn.service, arn.region, arn.account, arn.resource),
        None => {
            let name = dns::canonical(name);
            host_behind(&name).unwrap_or(name)
        }
    }
}

pub fn in_attribute(name: &str, value: &Value, outer: &str) -> Vec<Mention> {
    let mut found = Vec::new();
    let may_hold_text = !matches!(value, Value::Null | Value::Bool(_) | Value::Number(_));
    if may_hold_text && !PROSE.contains(&name) {
        walk(value, &[outer, &name.to_lowercase()].join(" "), 0, &mut found);
    }
    found.sort_unstable();
    found.dedup();
    found
}

fn walk(value: &Value, context: &str, depth: usize, found: &mut Vec<Mention>) {
    match value {
        _ if depth > MAX_DEPTH => {}
        Value::Array(items) => items.iter().for_each(|item| walk(item, context, depth + 1, found)),
        Value::Object(fields) => {
            // In a name-value pair, the name says what the value is, and is no value itself.
            let label = if fields.contains_key("value") { value.text("name").to_lowercase() } else { String::new() };
            // A variable may be called anything.
            let is_prose =
                |name: &str| PROSE.contains(&name) && !context.contains("output") && !context.contains("variables");
            let outer = context.rsplit(' ').next().unwrap_or_default();
            let free = if is_free_text(context) { "environment " } else { "" };
            for (name, inner) in
                fields.iter().filter(|(name, _)| !is_prose(name) && (label.is_empty() || *name != "name"))
            {
                walk(inner, &format!("{free}{outer} {label}{}", name.to_lowercase()), depth + 1, found);
            }
        }
        Value::String(text) if text.is_empty() => {}
        Value::String(text) => match text.trim_start().starts_with(['{', '[']).then(|| serde_json::from_str(text)) {
            Some(Ok(document)) => walk(&document, context, depth + 1, found),
            _ if text.chars().all(is_in_a_word) && !context.contains("user_data") => add_word(text, context, found),
            _ => {
                let decoded = if context.contains("user_data") { decoded(text) } else { String::new() };
                words(text).chain(words(&decoded)).for_each(|word| add_word(&word, context, found));
            }
        },
        _ => {}
    }
}

/// Where a program is told the names of things, under keys of its own.
pub fn is_free_text(context: &str) -> bool {
    const FREE: [&str; 6] = ["environment", "output", "command", "entrypoint", "args", "user_data"];
    FREE.iter().any(|word| context.contains(word)) || context.contains("ssm_parameter") && context.ends_with("value")
}

fn is_in_a_word(it: char) -> bool {
    it.is_ascii_alphanumeric() || !it.is_whitespace() && !"\"'`,;=()[]{}<>|&".contains(it)
}

fn words(text: &str) -> impl Iterator<Item = String> {
    // A policy variable can be anything.
    let mut parts = text.split("${");
    let start = parts.next().unwrap_or_default().to_owned();
    let whole = parts.fold(start, |all, part| all + "*" + part.split_once('}').map_or(part, |(_, rest)| rest));
    // In a shell it holds a default instead.
    let defaults = text.split(":-").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let split = whole.split(|it| !is_in_a_word(it));
    // IAM's names may hold `=` and `,`.
    let as_it_is = (!whole.contains(char::is_whitespace)).then_some(whole.as_str());
    split
        .chain(as_it_is)
        .chain(defaults)
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect::<Vec<_>>()
        .into_iter()
}

fn add_word(word: &str, context: &str, found: &mut Vec<Mention>) {
    let spellings = [Some(canonical(word)), arn_behind(word)];
    for name in spellings.into_iter().flatten() {
        found.push(if names_a_prefix(&name) { Mention::Pattern(name.replace('?', "*")) } else { Mention::Exact(name) });
    }
    match Arn::parse(word) {
        // An ARN can go on to a part of its resource: a function's alias, a table's index, a group's streams.
        Some(arn) => {
            let whole = canonical(word);
            let start = whole.len() - arn.resource.len();
            let ends =
                arn.resource.match_indices([':', '/']).filter(|(_, mark)| *mark == ":" || arn.service == "dynamodb");
            found.extend(ends.map(|(end, _)| Mention::Exact(whole[..start + end].to_owned())));
            let id = arn.resource.split_once('/').map(|(_, id)| id).filter(|id| !id.contains('.'));
            found.extend(
                id.filter(|_| matches!(arn.service, "ec2" | "kms" | "route53")).map(|id| Mention::Exact(canonical(id))),
            );
        }
        // A URL, `ACCOUNT/ID`, `ADDRESS/32` or `HOST:PORT`.
        None => {
            let pieces = word.split(['/', '@', '?', '#']).flat_map(|piece| piece.split(':').chain([piece]));
            for piece in pieces.filter(|piece| !piece.is_empty() && *piece != word) {
                found.push(Mention::Exact(canonical(piece)));
            }
            // A name starts a path, or follows its kind as in `table/NAME`. Further in, a piece is only a folder.
            let starts = word.split(['/', ':']).filter(|piece| !piece.is_empty());
            let starts = starts.take(if word.starts_with("table/") { 2 } else { 1 });
            found.extend(
                starts
                    .filter(|start| *start != word)
                    .chain([word])
                    .map(|word| Mention::Word { word: word.to_owned(), context: context.to_owned() }),
            );
        }
    }
}

/// `role/*` and a bare `*` refer to nothing in particular. `role/app-*` does.
fn names_a_prefix(name: &str) -> bool {
    let Some(arn) = Arn::parse(name).filter(|_| name.contains(['*', '?'])) else { return false };
    let own = match arn.resource.split_once([':', '/']) {
        _ if arn.service == "s3" => arn.resource.split('/').next().unwrap_or_default(),
        Some((_, own)) => own,
        None => "",
    };
    own.contains(char::is_alphanumeric)
}
