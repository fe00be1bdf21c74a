//! Seeded mutation of real inputs, for all that is parsed by hand. `FUZZ_ROUNDS=100000 cargo test fuzz` runs longer.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::model::fields::UNKNOWN;
use crate::model::live::{Inventory, Live};
use crate::model::stack::Version;
use crate::model::{dns, policy::Policy};
use crate::terraform::config::{block::Block, eval::Scope};
use crate::terraform::source::{Location, http::Header};
use crate::terraform::state;
use crate::{reconcile, services};

fn rounds(usual: u64) -> impl Iterator<Item = Rng> {
    (0..std::env::var("FUZZ_ROUNDS").ok().and_then(|text| text.parse().ok()).unwrap_or(usual)).map(Rng::with_seed)
}

const PIECES: &[&str] = &[
    "",
    ".",
    "[",
    "]",
    "\"",
    "\\",
    "#",
    "%",
    "${",
    "}",
    "{",
    "(",
    "é",
    "\0",
    "-1",
    "0",
    "/",
    ":",
    "*",
    "\n",
    "=",
    "\\052",
    "arn:",
    "99999999999999999999",
    "local.",
    UNKNOWN,
];

fn garble(text: &str, rng: &mut Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..4) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + rng.usize(..6));
        text.replace_range(start..end, PIECES[rng.usize(..PIECES.len())]);
    }
    text
}

/// Replaces one value, or garbles one string or key, somewhere inside.
fn mutate(value: &mut Value, rng: &mut Rng) {
    let stop = rng.u8(..12) == 0;
    match value {
        Value::Array(items) if !items.is_empty() && !stop => mutate(rng.choice(items).unwrap(), rng),
        Value::Object(fields) if !fields.is_empty() && !stop => {
            let name = rng.choice(fields.keys()).unwrap().clone();
            let mut inner = fields.remove(&name).unwrap();
            mutate(&mut inner, rng);
            fields.insert(if rng.u8(..8) == 0 { garble(&name, rng) } else { name }, inner);
        }
        Value::String(text) if !stop => *text = garble(text, rng),
        _ => {
            *value = rng
                .choice([json!(null), json!(-1.5), json!("x"), json!([]), json!([[null]]), json!({}), json!([{}])])
                .unwrap()
        }
    }
}

fn sample_resources() -> Vec<Value> {
    let states = [
        include_str!("../mocks/every-type/stack/terraform.tfstate"),
        include_str!("../mocks/old-providers/v3/terraform.tfstate"),
    ];
    states
        .iter()
        .flat_map(|text| serde_json::from_str::<Value>(text).unwrap()["resources"].as_array().unwrap().clone())
        .collect()
}

/// Whatever parses has exactly one row for each of its instances, also against its own twin taken for live.
fn check_state(document: &Value, twin: &Value) -> bool {
    let Ok(stack) = state::parse("fuzz", document.to_string().as_bytes()) else { return false };
    let listed = services::find(twin["type"].as_str().unwrap_or_default()).map(|def| def.listed_as());
    let objects = listed.map(|def| Live::new(def, twin["instances"][0]["attributes"].clone())).into_iter().collect();
    let inventory = Inventory {
        account: "123456789012".into(),
        regions: vec!["us-east-1".into()],
        objects,
        ..Inventory::default()
    };
    let instances = stack.instances.iter().filter(|instance| instance.is_managed_aws()).count();
    let stacks = [stack];
    let parts = [
        reconcile::in_account(&stacks.each_ref(), &inventory, &<_>::default()),
        reconcile::elsewhere(&stacks, |account| account.is_some_and(|it| it != inventory.account), &<_>::default()),
    ];
    let rows = parts.into_iter().flat_map(|part| part.rows);
    assert_eq!(rows.filter(|row| row.address.is_some()).count(), instances);
    true
}

#[test]
fn states_are_read_or_refused() {
    let flat = json!({"tags.%": "1", "tags.a.b": "c", "ingress.#": "1", "ingress.12.cidr_blocks.#": "1", "ingress.12.cidr_blocks.0": "::/0"});
    let old = json!({"aws_security_group.web.0": {"primary": {"id": "sg-1", "attributes": flat}, "provider": "provider.aws"}});
    let (resources, mut read) = (sample_resources(), 0);
    for mut rng in rounds(1500) {
        let resource = rng.choice(&resources).unwrap();
        let shown = json!({"mode": "managed", "type": resource["type"], "name": "x", "values": resource["instances"][0]["attributes"]});
        let mut document = match rng.u8(..8) {
            0 => json!({"version": 3, "modules": [{"path": ["root", "a"], "resources": old}]}),
            1 => {
                json!({"format_version": "1.0", "values": {"root_module": {"address": "module.a[\"b\"]", "resources": [shown]}}})
            }
            _ => json!({"version": 4, "resources": [resource]}),
        };
        for _ in 0..rng.usize(1..8) {
            match document.pointer_mut("/resources/0/instances/0/attributes").filter(|_| rng.u8(..8) > 0) {
                Some(attributes) => mutate(attributes, &mut rng),
                None => mutate(&mut document, &mut rng),
            }
        }
        read += usize::from(check_state(&document, resource));
    }
    assert!(read > 0);
}

#[test]
fn configuration_is_evaluated_or_refused() {
    let samples = [
        include_str!("../mocks/every-type/stack/modules/worker/main.tf"),
        include_str!("../mocks/demo/app/compute.tf"),
    ];
    let mut read = 0;
    for mut rng in rounds(150) {
        if let Ok(file) = Block::parse(&garble(rng.choice(samples).unwrap(), &mut rng)) {
            assert!(Scope::new(&file, json!({"name": "x"})).arguments(&file).is_object());
            read += 1;
        }
    }
    assert!(read > 0);
}

#[test]
fn short_texts_are_parsed_or_refused() {
    let samples = [
        "s3://bucket/env:/a/*.tfstate",
        "hcp://tfe.example.com/acme/app",
        "host:1=Name: value",
        "\\052.Example.com.",
        "6.46.0-beta",
    ];
    for mut rng in rounds(3000) {
        let text = garble(rng.choice(samples).unwrap(), &mut rng);
        let _ = (Location::from_url(&text), text.parse::<Header>(), Policy::parse(&text));
        assert!(!dns::canonical(&text).ends_with('.'));
        assert!(
            text.parse::<Version>().is_ok_and(|version| version.to_string().parse() == Ok(version))
                || text.parse::<Version>().is_err()
        );
    }
}
