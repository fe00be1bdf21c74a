//! The rows of one status, with children under their parents.

use std::collections::{BTreeMap, HashMap};

use anstyle::Style;

use super::changes;
use super::terminal::{CYAN, DIM, GREEN, PLAIN, RED, Screen, YELLOW};
use crate::model::audit::{Row, Status};
use crate::services;

pub struct Section {
    pub status: Status,
    title: &'static str,
    meaning: &'static str,
    sign: &'static str,
    style: Style,
}

const fn section(
    status: Status,
    title: &'static str,
    meaning: &'static str,
    sign: &'static str,
    style: Style,
) -> Section {
    Section { status, title, meaning, sign, style }
}

pub const SECTIONS: &[Section] = &[
    section(Status::Changed, "Changed", "state → live", "~", YELLOW),
    section(Status::Missing, "Missing", "in state, not in AWS", "-", RED),
    section(Status::Unmanaged, "Unmanaged", "in AWS, in no state", "+", CYAN),
    section(Status::Unchecked, "Unchecked", "not verified", "?", YELLOW),
    section(Status::Ignored, "Ignored", "by a rule in the settings", "*", DIM),
    section(Status::Managed, "Managed", "the same in state and in AWS", "=", GREEN),
    section(Status::Logical, "Logical", "in state, with no AWS object of its own", "=", DIM),
    section(Status::Owned, "Owned", "run by something else", "*", DIM),
    section(Status::Default, "Default", "made by AWS unasked", "*", DIM),
];

/// A type's own name, an ID and a region.
type Key<'a> = (&'a str, &'a str, Option<&'a str>);

fn key(row: &Row) -> Key<'_> {
    let type_name = services::find(&row.type_name).map_or(row.type_name.as_str(), |def| def.listed_as().name);
    (type_name, &row.id, row.region.as_deref())
}

fn parent_key(row: &Row) -> Option<Key<'_>> {
    row.parent.as_ref().map(|parent| (parent.type_name.as_str(), parent.id.as_str(), row.region.as_deref()))
}

pub struct Rows<'a> {
    all: &'a [Row],
    by_key: HashMap<Key<'a>, &'a Row>,
    /// One region, or one state, is not worth repeating on every line.
    several_regions: bool,
    several_sources: bool,
}

impl<'a> Rows<'a> {
    pub fn new(all: &'a [Row]) -> Self {
        let varies = |field: fn(&Row) -> Option<&String>| {
            all.iter().filter_map(field).min() != all.iter().filter_map(field).max()
        };
        Self {
            all,
            by_key: all.iter().map(|row| (key(row), row)).collect(),
            several_regions: varies(|row| row.region.as_ref()),
            several_sources: varies(|row| row.source.as_ref()),
        }
    }

    pub fn section(&self, screen: &mut Screen, section: &Section) {
        let rows: Vec<&Row> = self.all.iter().filter(|row| row.status == section.status).collect();
        if rows.is_empty() {
            return;
        }
        screen.heading(&format!("{} ({})", section.title, rows.len()), section.meaning);
        let mut families: BTreeMap<Option<Key>, Vec<&Row>> = BTreeMap::new();
        rows.into_iter().for_each(|row| families.entry(parent_key(row)).or_default().push(row));
        for row in families.remove(&None).unwrap_or_default() {
            self.family(screen, section, row, 1, &mut families);
        }
        // What is left has a parent of another status. Grandparents sort before parents, and take their whole family.
        while let Some((Some(parent), children)) = families.pop_first() {
            let label = self.by_key.get(&parent).map_or_else(|| format!("{} {}", parent.0, parent.1), |row| title(row));
            screen.line(1, &[(DIM, "in"), (DIM, &label)]);
            children.into_iter().for_each(|row| self.family(screen, section, row, 2, &mut families));
        }
    }

    fn family(
        &self,
        screen: &mut Screen,
        section: &Section,
        row: &'a Row,
        depth: usize,
        families: &mut BTreeMap<Option<Key<'a>>, Vec<&'a Row>>,
    ) {
        let details = [
            row.region.as_deref().filter(|_| self.several_regions),
            row.source.as_deref().filter(|_| self.several_sources),
            row.tainted.then_some("tainted"),
            row.deposed.as_ref().map(|_| "deposed"),
            row.owner.as_deref(),
            row.reason.as_deref(),
        ];
        let details = details.into_iter().flatten().collect::<Vec<_>>().join(", ");
        screen.line(depth, &[(section.style, section.sign), (PLAIN, &title(row)), (DIM, &details)]);
        row.changes.iter().for_each(|change| changes::show(screen, depth + 2, change, ""));
        row.ignored_changes.iter().for_each(|change| changes::show(screen, depth + 2, change, "(ignored)"));
        for child in families.remove(&Some(key(row))).unwrap_or_default() {
            self.family(screen, section, child, depth + 1, families);
        }
    }
}

/// Its address or type, its ID, and its name.
pub fn title(row: &Row) -> String {
    let name = row.name.as_ref().map(|name| format!(" \"{name}\"")).unwrap_or_default();
    format!("{} {}{name}", row.address.as_ref().unwrap_or(&row.type_name), row.id)
}
