//! Rebuilds nested attributes from the flat map of old states, where `ingress.#` counts and `tags.%` marks a map.

use std::collections::BTreeMap;

use serde_json::Value;

/// Far beyond any schema. What lies deeper is kept under its dotted name.
const MAX_DEPTH: usize = 32;

type Entries<'a> = Vec<(&'a str, &'a Value)>;

pub fn expand(flat: &BTreeMap<String, Value>) -> Value {
    object(flat.iter().map(|(key, value)| (key.as_str(), value)).collect(), 0)
}

/// Groups entries by their first segment. An entry that ends there has an empty rest.
fn group(entries: Entries<'_>) -> BTreeMap<&str, Entries<'_>> {
    let mut groups: BTreeMap<&str, Entries> = BTreeMap::new();
    for (key, value) in entries {
        let (first, rest) = key.split_once('.').unwrap_or((key, ""));
        groups.entry(first).or_default().push((rest, value));
    }
    groups
}

fn object(entries: Entries, depth: usize) -> Value {
    group(entries).into_iter().map(|(name, inner)| (name, nested(inner, depth + 1))).collect()
}

fn nested(mut entries: Entries, depth: usize) -> Value {
    if let [("", scalar)] = entries[..] {
        return scalar.clone();
    }
    let mut take = |marker| entries.iter().position(|(key, _)| *key == marker).map(|at| entries.remove(at)).is_some();
    let (is_map, is_counted) = (take("%"), take("#"));
    let position = |key: &str| key.split('.').next().and_then(|it| it.trim_start_matches('~').parse::<i64>().ok());
    // The oldest states count maps with `#` too. A map's keys may hold dots.
    if is_map || depth >= MAX_DEPTH || is_counted && entries.iter().any(|(key, _)| position(key).is_none()) {
        return entries.into_iter().map(|(key, value)| (key, value.clone())).collect();
    }
    if !is_counted {
        return object(entries, depth);
    }
    let mut items: Vec<_> = group(entries).into_iter().collect();
    items.sort_by_key(|(key, _)| position(key));
    items.into_iter().map(|(_, inner)| nested(inner, depth + 1)).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn lists_sets_and_maps_come_back() {
        let flat = json!({
            "id": "sg-1", "tags.%": "1", "tags.kubernetes.io/role": "elb", "egress.#": "0",
            "ingress.#": "1", "ingress.2541437006.to_port": "443", "ingress.2541437006.cidr_blocks.#": "2",
            "ingress.2541437006.cidr_blocks.10": "b", "ingress.2541437006.cidr_blocks.9": "a",
        });
        let expected = json!({
            "id": "sg-1", "tags": {"kubernetes.io/role": "elb"}, "egress": [],
            "ingress": [{"to_port": "443", "cidr_blocks": ["a", "b"]}],
        });
        assert_eq!(expand(&serde_json::from_value(flat).unwrap()), expected);
    }
}
