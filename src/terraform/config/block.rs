//! A block of configuration, the same whether it was written in HCL or in JSON.

use std::collections::BTreeMap;
use std::path::Path;

use hcl::Expression;
use hcl_edit::structure::{Body, Structure};

use super::json;
use crate::text::{self, SMALL_FILE_LIMIT};

/// A whole file is a block with no kind.
#[derive(Clone, Default)]
pub struct Block {
    pub kind: String,
    pub labels: Vec<String>,
    pub attributes: BTreeMap<String, Expression>,
    pub blocks: Vec<Block>,
}

impl Block {
    /// The error is the cause and what to do, without the file's name.
    pub fn read(path: &Path) -> Result<Self, String> {
        let text = text::read(path, SMALL_FILE_LIMIT)?;
        if path.extension().is_some_and(|extension| extension == "json") {
            json::parse(&text)
        } else {
            Self::parse(&text)
        }
    }

    /// The parser's own rendering quotes the line, which may hold a secret.
    pub fn parse(text: &str) -> Result<Self, String> {
        let body = hcl_edit::parser::parse_body(text).map_err(|error| {
            let (line, column) = (error.location().line(), error.location().column());
            format!("it is not valid HCL at line {line}, column {column} ({}); fix it", error.message())
        })?;
        Ok(Self::from_body(body))
    }

    fn from_body(body: Body) -> Self {
        let mut block = Self::default();
        for structure in body {
            match structure {
                Structure::Attribute(it) => drop(block.attributes.insert(it.key.as_str().to_owned(), it.value.into())),
                Structure::Block(it) => block.blocks.push(Self {
                    kind: it.ident.as_str().to_owned(),
                    labels: it.labels.iter().map(|label| label.as_str().to_owned()).collect(),
                    ..Self::from_body(it.body)
                }),
            }
        }
        block
    }

    pub fn label(&self, position: usize) -> &str {
        self.labels.get(position).map_or("", String::as_str)
    }

    pub fn blocks<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| block.kind == kind)
    }

    pub fn literal(&self, name: &str) -> Option<&str> {
        match self.attributes.get(name)? {
            Expression::String(text) => Some(text),
            _ => None,
        }
    }

    /// The argument that a nested block sets.
    pub fn argument_name(&self) -> &str {
        if self.kind == "dynamic" { self.label(0) } else { &self.kind }
    }

    /// Applies a block from an override file: its arguments replace those of the same name.
    pub fn override_with(&mut self, other: Block) {
        let (lifecycles, blocks): (Vec<_>, Vec<_>) = other.blocks.into_iter().partition(|it| it.kind == "lifecycle");
        self.attributes.extend(other.attributes);
        self.blocks.retain(|ours| !blocks.iter().any(|theirs| theirs.argument_name() == ours.argument_name()));
        self.blocks.extend(blocks);
        for lifecycle in lifecycles {
            match self.blocks.iter_mut().find(|block| block.kind == "lifecycle") {
                Some(ours) => ours.attributes.extend(lifecycle.attributes),
                None => self.blocks.push(lifecycle),
            }
        }
    }
}
