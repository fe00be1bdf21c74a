//! State format 3, of Terraform 0.11 and earlier.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::address::{self, Mode};
use super::flat;
use crate::model::stack::{Instance, Stack};

#[derive(Deserialize)]
pub struct Module {
    /// Starts with `root`.
    path: Vec<String>,
    #[serde(default)]
    outputs: Value,
    resources: Option<BTreeMap<String, Resource>>,
}

#[derive(Deserialize)]
struct Resource {
    primary: Option<Object>,
    deposed: Option<Vec<Object>>,
    #[serde(default)]
    provider: String,
}

#[derive(Deserialize)]
struct Object {
    id: String,
    attributes: Option<BTreeMap<String, Value>>,
    #[serde(default)]
    tainted: bool,
}

pub fn read(modules: Vec<Module>) -> Result<Stack, String> {
    let mut stack = Stack::default();
    for module in modules {
        let calls: Vec<String> = module.path.iter().skip(1).map(|name| format!("module.{name}")).collect();
        if calls.is_empty() {
            stack.outputs = module.outputs;
        }
        for (key, resource) in module.resources.unwrap_or_default() {
            let named = named(&calls.join("."), &key)
                .ok_or_else(|| format!("{key:?} is not a resource's name; restore the state from a backup"))?;
            let deposed =
                resource.deposed.into_iter().flatten().zip(0..).map(|(it, at)| (it, Some(format!("{at:08}"))));
            for (object, deposed) in resource.primary.map(|primary| (primary, None)).into_iter().chain(deposed) {
                let mut attributes = object.attributes.unwrap_or_default();
                attributes.insert("id".to_owned(), object.id.into());
                stack.instances.push(Instance {
                    provider: address::provider(&resource.provider),
                    attributes: flat::expand(&attributes),
                    tainted: object.tainted,
                    deposed,
                    ..named.clone()
                });
            }
        }
    }
    Ok(stack)
}

/// A key is `[data.]TYPE.NAME[.INDEX]`.
fn named(module: &str, key: &str) -> Option<Instance> {
    let (mode, key) = key.strip_prefix("data.").map_or((Mode::Managed, key), |rest| (Mode::Data, rest));
    match key.split('.').collect::<Vec<_>>()[..] {
        [type_name, name] => Some(address::instance(module, mode, type_name, name, &Value::Null)),
        [type_name, name, index] => {
            Some(address::instance(module, mode, type_name, name, &index.parse::<u64>().ok()?.into()))
        }
        _ => None,
    }
}
