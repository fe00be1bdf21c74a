//! The way to a value inside a resource's attributes.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// An attribute or a map key.
    Name(String),
    Index(usize),
    /// One of a parent's inline children, by what tells it from the others.
    Member(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Step>);

impl Path {
    pub fn of(attribute: &str) -> Self {
        Self::default().name(attribute)
    }

    pub fn name(&self, name: &str) -> Self {
        self.then(Step::Name(name.to_owned()))
    }

    pub fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    /// The steps that a type declaration spells: `alias.name` for `alias[0].name`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|step| match step {
            Step::Name(name) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn attribute(&self) -> &str {
        self.names().next().unwrap_or_default()
    }

    /// What tells the inline child at the end from the others.
    pub fn label(&self) -> &str {
        if let Some(Step::Member(label)) = self.0.last() { label } else { "" }
    }

    pub fn is(&self, dotted: &str) -> bool {
        self.names().eq(dotted.split('.'))
    }

    /// Whether this is at or below the path with these names. Positions in lists do not count, since sets have none.
    pub fn is_under<'a>(&self, outer: impl IntoIterator<Item = &'a str>) -> bool {
        let mut names = self.names();
        outer.into_iter().all(|name| names.next() == Some(name))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Name(name) if position == 0 => write!(f, "{name}"),
            Step::Name(name) => write!(f, ".{name}"),
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Member(label) => write!(f, "[{label:?}]"),
        })
    }
}
