//! Finds and reads every state that `--from` leads to. One that cannot be read is a gap, never an empty state.

mod backend;
mod discover;
pub mod driftctl;
mod hcp;
mod hcp_token;
pub mod http;
mod location;
mod merge;
mod opened;
mod recheck;
mod s3;
mod shelf;
mod terragrunt;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use futures::{StreamExt, stream};
use serde_json::Value;
use tokio::sync::Semaphore;

pub use self::discover::Search;
use self::discover::Wanted;
use self::location::Unread;
pub use self::location::{Access, Location};
pub use self::opened::Opened;
use self::shelf::Shelved;
use super::config::Configuration;
use super::state;
use crate::error::{Error, Result};
use crate::model::audit::{Gap, SourceRecord};
use crate::model::stack::Stack;
use crate::reconcile::directory::Directory;

/// Sources in flight. Each may hold a whole state in memory twice.
const AT_ONCE: usize = 16;

pub struct Loaded {
    pub states: Vec<Shelved>,
    /// Every root module that was found, with a state or without.
    pub configurations: Vec<Arc<Configuration>>,
    /// What each place that keeps states consists of, by the name of the folder whose backend it is, or else its own.
    pub backends: Vec<(String, Value)>,
    pub gaps: Vec<Gap>,
    /// The states that exist, or may, and were not read.
    pub unread: Vec<String>,
    access: Access,
    /// What the names of files are relative to.
    base: PathBuf,
}

type Reading = std::result::Result<Option<Shelved>, Unread>;

/// Held while any state is still to be fetched, so that its channel closes when only parsing is left.
pub type Fetching = tokio::sync::mpsc::Sender<()>;

pub async fn load(mut search: Search, mut access: Access, fetching: Option<Fetching>) -> Result<Loaded> {
    access.http.address_headers(search.wanted.iter().map(|wanted| (&wanted.location, wanted.named_by.is_none())))?;
    let backend = |wanted: &Wanted| match &wanted.location {
        Location::S3(it) => Some((wanted.named_by.clone().unwrap_or_else(|| it.to_string()), it.parts())),
        _ => None,
    };
    let mut loaded = Loaded {
        states: Vec::new(),
        configurations: std::mem::take(&mut search.configurations),
        backends: search.wanted.iter().filter_map(backend).collect(),
        gaps: Vec::new(),
        unread: Vec::new(),
        access,
        base: search.base.clone(),
    };
    let mut answered = vec![false; search.sources.len()];

    let access = &loaded.access;
    let expansions = search.wanted.iter().map(|wanted| async move { (wanted, wanted.location.expand(access).await) });
    let (mut singles, mut failures) = (Vec::new(), Vec::new());
    for (wanted, (locations, failure)) in stream::iter(expansions).buffered(AT_ONCE).collect::<Vec<_>>().await {
        singles.extend(locations.into_iter().map(|location| Wanted { location, ..wanted.clone() }));
        failures.extend(failure.map(|failure| (wanted.clone(), failure)));
    }
    failures.retain(|(wanted, _)| !search.excludes(&search.name(&wanted.location)));
    singles.retain(|wanted| !search.excludes(&search.name(&wanted.location)));
    let singles = merge::distinct_places(singles);
    let readings = Vec::from_iter(singles.iter().map(|wanted| read(wanted, &search, access, fetching.clone())));
    drop(fetching);
    let readings: Vec<Reading> = stream::iter(readings).buffered(AT_ONCE).collect().await;

    let mut found = Vec::new();
    for (wanted, reading) in singles.into_iter().zip(readings) {
        match reading {
            Ok(state) => found.extend(state),
            Err(failure) => failures.push((wanted, failure)),
        }
    }
    let with_an_answer = found.iter().map(|it| &it.wanted).chain(failures.iter().map(|it| &it.0));
    with_an_answer
        .flat_map(|wanted| &wanted.sources)
        .chain(&search.with_configuration)
        .for_each(|&at| answered[at] = true);
    if let Some((source, _)) = search.sources.iter().zip(answered).find(|(_, answered)| !answered) {
        return Err(Error(format!("{source}: there is no state or configuration there; check --from")));
    }
    for (wanted, failure) in failures {
        loaded.add_unread(search.name(&wanted.location), failure);
    }

    loaded.states = merge::distinct_lineages(found, &loaded.base)?;
    merge::adopt_configuration(&mut loaded.states, &mut search)?;
    for unresolved in std::mem::take(&mut search.unresolved) {
        loaded.add_unread(unresolved.name, unresolved.cause.into());
    }
    let configurations = loaded.states.iter().filter_map(|state| state.wanted.configuration.as_ref());
    loaded.gaps.extend(Vec::from_iter(configurations.flat_map(|it| loaded.unread_files(it))));
    Ok(loaded)
}

async fn read(wanted: &Wanted, search: &Search, access: &Access, fetching: Option<Fetching>) -> Reading {
    let Some(bytes) = wanted.location.read(access).await? else { return Ok(None) };
    drop(fetching);
    // More at once would only evict one another from the processor's cache.
    static CORES: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(rayon::current_num_threads() + 1));
    let _core = CORES.acquire().await;
    let (name, place, base) = (search.name(&wanted.location), wanted.clone(), search.base.clone());
    let parsed = tokio::task::spawn_blocking(move || Shelved::new(&name, &bytes, place, &base)).await;
    match parsed.map_err(|_| "it could not be parsed; please report this".to_owned())? {
        Err(cause) if wanted.location.is_a_guess() && state::is_something_else(&cause) => Ok(None),
        parsed => Ok(Some(parsed?)),
    }
}

impl Loaded {
    fn add_unread(&mut self, source: String, failure: Unread) {
        self.unread.push(source.clone());
        self.gaps.push(failure.into_gap(source));
    }

    pub fn name_of(&self, path: &Path) -> String {
        discover::relative_name(&self.base, path)
    }

    pub fn records(&self) -> Vec<SourceRecord> {
        self.states.iter().map(|state| state.record.clone()).collect()
    }

    pub fn directory(&self) -> Directory<'_> {
        Directory::new(self.states.iter().map(|state| &state.whereabouts))
    }

    pub fn instances(&self) -> usize {
        self.states.iter().map(|state| state.instances).sum()
    }

    /// A gap for each file of a configuration that could not be parsed.
    pub fn unread_files(&self, configuration: &Configuration) -> Vec<Gap> {
        let files = configuration.root.modules().into_iter().flat_map(|module| &module.unread);
        let fresh =
            files.map(|(path, cause)| (self.name_of(path), cause)).filter(|(name, _)| !self.unread.contains(name));
        fresh.map(|(name, cause)| Unread::from(cause.clone()).into_gap(name)).collect()
    }

    /// Adds a state that is given apart from `--from`, and is not read again.
    pub fn add(&mut self, stack: Option<Stack>) {
        self.states.extend(stack.map(|it| Shelved::whole(it, Wanted::explicit(Location::Stdin, Vec::new()))));
    }

    /// With no state at all, everything live would be called unmanaged.
    pub fn require_a_state(&self) -> Result<()> {
        match self.gaps.iter().min() {
            _ if !self.states.is_empty() => Ok(()),
            Some(gap) => Err(Error(format!("{}: {}", gap.source.as_deref().unwrap_or_default(), gap.reason))),
            None => Err(Error(
                "the configuration has no state yet, here or in its backends; name one with --from".to_owned(),
            )),
        }
    }
}

/// The folder that a file is in, which for a bare name is the current one.
fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
