//! Turns the SDK's structs into the attributes that state would hold.

use std::collections::HashMap;

use aws_smithy_types::DateTime;
use aws_smithy_types::date_time::Format;
use serde_json::Value;

/// An SDK field as JSON. `Kind` only keeps the implementations from overlapping.
pub trait Plain<Kind> {
    fn plain(&self) -> Value;
}

pub struct Text;
pub struct Exact;

/// Strings, and every enum of the SDK.
impl<T: AsRef<str>> Plain<Text> for T {
    fn plain(&self) -> Value {
        self.as_ref().into()
    }
}

macro_rules! exact {
    ($($type:ty),*) => {$(
        impl Plain<Exact> for $type {
            fn plain(&self) -> Value {
                serde_json::json!(self)
            }
        }
    )*};
}
exact!(bool, i32, i64, f64, Value, HashMap<String, String>);

impl Plain<Exact> for DateTime {
    fn plain(&self) -> Value {
        self.fmt(Format::DateTime).ok().into()
    }
}

impl<Kind, T: Plain<Kind>> Plain<Option<Kind>> for Option<T> {
    fn plain(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::plain)
    }
}

impl<Kind, T: Plain<Kind>> Plain<Vec<Kind>> for Vec<T> {
    fn plain(&self) -> Value {
        self.iter().map(T::plain).collect()
    }
}

pub fn plain<Kind>(field: &impl Plain<Kind>) -> Value {
    field.plain()
}

/// A list attribute or nested blocks, from a list or an optional struct.
pub fn blocks<T>(items: impl IntoIterator<Item = T>, shape: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(shape).collect()
}

/// A value from one of the key-value listings, in which AWS spells everything as a string.
pub fn typed(text: &str) -> Value {
    text.parse::<bool>().map(Value::from).or_else(|_| text.parse::<i64>().map(Value::from)).unwrap_or(text.into())
}

/// Attributes from a struct: `name` copies the field, `name = field` renames one, `name: expression` computes one.
macro_rules! fields {
    ($source:expr; $($name:ident $(= $field:ident)? $(: $value:expr)?),* $(,)?) => {{
        let _source = &$source;
        serde_json::Value::Object(serde_json::Map::from_iter([$((
            stringify!($name).trim_start_matches("r#").to_owned(),
            $crate::services::shapes::fields!(@one _source $name $(= $field)? $(: $value)?),
        )),*]))
    }};
    (@one $source:ident $name:ident) => { $crate::services::shapes::plain(&$source.$name) };
    (@one $source:ident $name:ident = $field:ident) => { $crate::services::shapes::plain(&$source.$field) };
    (@one $source:ident $name:ident : $value:expr) => { $crate::services::shapes::plain(&$value) };
}

/// A map from any service's list of tags.
macro_rules! tags {
    ($list:expr) => {{
        use $crate::model::fields::spell;
        use $crate::services::shapes::plain;
        serde_json::Value::from_iter($list.iter().map(|tag| (spell(&plain(&tag.key)), spell(&plain(&tag.value)))))
    }};
}

pub(super) use {fields, tags};
