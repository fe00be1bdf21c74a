//! tfcensus.toml. Users keep these files, so a key is never renamed or removed.

use std::path::Path;

use serde::Deserialize;
use toml::Spanned;

use crate::error::{Error, Result};
use crate::reconcile::ignore::IgnoreRule;
use crate::text::{self, SMALL_FILE_LIMIT};

pub const FILE_NAME: &str = "tfcensus.toml";

#[derive(Default)]
pub struct Settings {
    pub ignore: Vec<IgnoreRule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    ignore: Vec<Spanned<IgnoreRule>>,
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self> {
        let text = text::read(path, SMALL_FILE_LIMIT).map_err(|cause| Error(format!("{}: {cause}", path.display())))?;
        let at =
            |offset: usize, cause: &str| Error(format!("{}:{}: {cause}", path.display(), text::line_at(&text, offset)));
        let file: File =
            toml::from_str(&text).map_err(|error| at(error.span().map_or(0, |it| it.start), error.message()))?;
        let checked = |rule: Spanned<IgnoreRule>| match rule.get_ref().flaw() {
            Some(flaw) => Err(at(rule.span().start, flaw)),
            None => Ok(rule.into_inner()),
        };
        Ok(Self { ignore: file.ignore.into_iter().map(checked).collect::<Result<_>>()? })
    }
}
