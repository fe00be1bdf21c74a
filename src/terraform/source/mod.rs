//! Finds and reads the states that `--from` names.

use std::path::{Path, PathBuf};

use super::config::Modules;
use super::state;
use crate::error::{Error, Result};
use crate::model::audit::Gap;
use crate::model::stack::Stack;
use crate::text::{self, STATE_LIMIT};

#[derive(Default)]
pub struct Loaded {
    pub stacks: Vec<Stack>,
    pub gaps: Vec<Gap>,
    /// The states that exist, or may, and were not read.
    pub unread: Vec<String>,
}

pub fn load(from: &[String]) -> Result<Loaded> {
    let mut loaded = Loaded::default();
    let mut modules = Modules::default();
    for source in from.iter().map(Path::new) {
        let files = if source.is_dir() { states_in(source) } else { vec![source.to_owned()] };
        if files.is_empty() {
            return Err(Error(format!("{}: no state was found there; name one with --from", source.display())));
        }
        for file in files {
            let relative = file.strip_prefix(source).ok().filter(|_| from.len() == 1 && source.is_dir());
            let name = relative.unwrap_or(&file).display().to_string();
            let read = text::read_bytes(&file, STATE_LIMIT).and_then(|bytes| state::parse(&name, &bytes));
            let mut stack = read.map_err(|cause| Error(format!("{name}: {cause}")))?;
            let dir = file.parent().filter(|dir| *dir != Path::new("")).unwrap_or(Path::new("."));
            modules.configuration(dir, dir).describe(&mut stack);
            loaded.stacks.push(stack);
        }
    }
    Ok(loaded)
}

fn states_in(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths =
        entries.filter_entry(|entry| entry.file_name() != ".terraform").flatten().map(|entry| entry.into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "tfstate")).collect()
}
