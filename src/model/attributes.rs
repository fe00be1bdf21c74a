//! Parses a resource's attributes, which is the largest cost of a large scan.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

/// A JSON object whose map is built in one go. `Value` would search it again for each key that it adds.
pub struct Attributes(Value);

impl From<Attributes> for Value {
    fn from(attributes: Attributes) -> Self {
        attributes.0
    }
}

impl<'de> Deserialize<'de> for Attributes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Value::Null))
    }
}

impl<'de> Visitor<'de> for Attributes {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        let mut fields = Vec::<(String, Value)>::with_capacity(32);
        while let Some(field) = map.next_entry()? {
            fields.push(field);
        }
        Ok(Self(Value::Object(fields.into_iter().collect())))
    }
}
