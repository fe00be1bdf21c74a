//! What nearly every type's file uses.

pub(super) use serde_json::{Value, json};

pub(super) use super::shapes::{blocks, fields, plain, tags, typed};
pub(super) use crate::aws::collect::Collector;
pub(super) use crate::aws::context::{Cx, each};
pub(super) use crate::model::fields::{Fields, is_zero, last_segment};
pub(super) use crate::model::live::{Live, Origin};
pub(super) use crate::model::path::{Path, Step};
pub(super) use crate::model::type_def::{
    Claim, Form, Inline, Meaning, Parent, Scope, Strength, Type, TypeDef, steers, write_only,
};
