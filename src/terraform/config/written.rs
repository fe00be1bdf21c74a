//! Where a block is written, and what its comments say.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

const SILENCE: &str = "tfcensus:ignore";
/// In characters.
const LONGEST_LINE: usize = 160;

#[derive(Clone, Default)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Written {
    pub file: PathBuf,
    /// Up to its opening brace, since the rest of a one-line block may hold a secret.
    pub header: Line,
    pub attributes: BTreeMap<String, Line>,
    /// What follows the marker in each of its comments that has one.
    pub silences: Vec<String>,
}

impl Written {
    /// The reason given for silencing a rule here, which may be empty.
    pub fn silence(&self, rule: &str) -> Option<&str> {
        let reasons = self.silences.iter().filter_map(|comment| {
            let (rules, reason) = comment.split_once(char::is_whitespace).unwrap_or((comment, ""));
            let is_named = rules.trim_end_matches(':').split(',').any(|name| name == rule);
            is_named.then(|| reason.trim_matches(|it: char| !it.is_alphanumeric()))
        });
        reasons.max()
    }
}

pub fn silence_in(comment: &str) -> Option<String> {
    comment.split_once(SILENCE).map(|(_, rest)| rest.trim().to_owned())
}

/// A file's text, with where each line starts.
pub struct Lines<'t> {
    path: &'t Path,
    pub text: &'t str,
    starts: Vec<usize>,
}

impl<'t> Lines<'t> {
    pub fn new(path: &'t Path, text: &'t str) -> Self {
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        Self { path, text, starts }
    }

    /// The rest of the line from an offset.
    pub fn at(&self, offset: usize) -> Line {
        let rest = self.text.get(offset..).unwrap_or_default().chars().take_while(|it| *it != '\n').take(LONGEST_LINE);
        Line {
            number: self.starts.partition_point(|&start| start <= offset),
            text: rest.collect::<String>().trim().to_owned(),
        }
    }

    /// With the comments inside it, and those on the lines right above.
    pub fn block(&self, span: Range<usize>) -> Written {
        let mut header = self.at(span.start);
        header.text.truncate(header.text.find('{').map_or(usize::MAX, |brace| brace + 1));
        let is_comment = |line: &&str| line.trim_start().starts_with(['#', '/', '*']);
        let before = self.text.get(..self.starts[header.number - 1]).unwrap_or_default();
        let inside = self.text.get(span).unwrap_or_default().lines();
        let trailing = inside
            .filter_map(|line| line.split_once('#').or_else(|| line.split_once("//")).map(|(_, comment)| comment));
        let silences = before.lines().rev().take_while(is_comment).chain(trailing).filter_map(silence_in).collect();
        Written { file: self.path.to_owned(), header, silences, ..Written::default() }
    }
}
