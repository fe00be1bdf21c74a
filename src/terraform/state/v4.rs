//! State format 4, of Terraform 0.12 and later and of OpenTofu.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::address::{self, Mode};
use super::{Identity, flat, require_attributes};
use crate::model::attributes::Attributes;
use crate::model::fields::{items, spell};
use crate::model::path::{Path, Step};
use crate::model::stack::{Instance, Stack};

#[derive(Deserialize)]
pub struct Resource {
    #[serde(default)]
    module: String,
    mode: Mode,
    #[serde(rename = "type")]
    type_name: String,
    name: String,
    #[serde(default)]
    provider: String,
    instances: Vec<Object>,
}

#[derive(Deserialize)]
struct Object {
    #[serde(default)]
    index_key: Value,
    status: Option<String>,
    deposed: Option<String>,
    /// OpenTofu puts it here when the provider block has `for_each`.
    provider: Option<String>,
    attributes: Option<Attributes>,
    /// Left by an upgrade from format 3, until the next refresh.
    attributes_flat: Option<BTreeMap<String, Value>>,
    #[serde(default)]
    sensitive_attributes: Value,
    identity: Option<Identity>,
}

pub fn read(resources: Vec<Resource>, outputs: Value) -> Result<Stack, String> {
    let mut instances = Vec::new();
    for resource in resources {
        let block =
            address::instance(&resource.module, resource.mode, &resource.type_name, &resource.name, &Value::Null);
        let block = Instance { provider: address::provider(&resource.provider), ..block };
        instances.reserve(resource.instances.len());
        for object in resource.instances {
            let mut named = block.clone();
            named.address += &address::key(&object.index_key);
            if let Some(provider) = &object.provider {
                named.provider = address::provider(provider);
            }
            let attributes = match object.attributes_flat {
                Some(flat) if object.attributes.is_none() => flat::expand(&flat),
                _ => require_attributes(&named.address, object.attributes.into())?,
            };
            instances.push(Instance {
                attributes,
                account: object.identity.and_then(Identity::account),
                sensitive: items(&object.sensitive_attributes).iter().map(mark).collect(),
                tainted: object.status.as_deref() == Some("tainted"),
                deposed: object.deposed,
                ..named
            });
        }
    }
    Ok(Stack { instances, outputs, ..Stack::default() })
}

/// A path is a list of `get_attr` and `index` steps. It ends at a set, whose index is the secret element itself.
fn mark(steps: &Value) -> Path {
    let step = |step: &Value| match (&step["value"], &step["value"]["value"]) {
        (Value::String(name), _) => Some(Step::Name(name.clone())),
        (_, key @ Value::String(_)) => Some(Step::Name(spell(key))),
        (_, index) => Some(Step::Index(index.as_u64()?.try_into().ok()?)),
    };
    Path(items(steps).iter().map_while(step).collect())
}
