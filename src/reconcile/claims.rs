//! Which live objects each instance accounts for.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::index::{Index, Lookup};
use super::{Entry, is_listed};
use crate::catalog;
use crate::model::fields::{Fields, UNKNOWN, fits, items};
use crate::model::path::Path;
use crate::model::type_def::{Claim, Form, Inline, Strength};
use crate::services;

/// What became of one instance's claims.
#[derive(Default)]
pub struct Holding {
    /// Its own object, unless it stands for many or none.
    pub own: Option<Lookup>,
    /// The many that it stands for, or its inline children.
    pub parts: Vec<(Claim, Lookup)>,
    /// The inline attributes that had to be judged without the configuration.
    pub inferred: Vec<&'static str>,
    /// The inline attributes through which its next apply would remove any child that they do not have.
    pub exclusive: Vec<&'static Inline>,
}

impl Holding {
    pub fn found_any(&self) -> bool {
        self.own.iter().chain(self.parts.iter().map(|(_, lookup)| lookup)).any(|it| it.found().is_some())
    }
}

pub struct Ledger {
    /// One for each entry.
    pub holdings: Vec<Holding>,
    /// For each live object, the entries that manage it.
    pub claimants: Vec<Vec<usize>>,
    /// For each live object, an entry that accounts for it without describing it.
    pub implied_by: Vec<Option<usize>>,
    /// By key, the attributes that another entry sets, and which entry.
    pub amended: HashMap<String, Vec<(usize, Path)>>,
}

/// The type of each standalone resource, with its own key and with its parent's.
type Siblings<'e> = HashSet<(&'static str, &'e str)>;

impl Ledger {
    pub fn new(entries: &[Entry], index: &Index) -> Self {
        let count = index.inventory.objects.len();
        let mut ledger = Self {
            holdings: Vec::with_capacity(entries.len()),
            claimants: vec![Vec::new(); count],
            implied_by: vec![None; count],
            amended: HashMap::new(),
        };
        let siblings = standalone_children(entries);
        for (at, entry) in entries.iter().enumerate() {
            let holding = holding(entry, &siblings, index);
            let (implied, firm): (Vec<_>, Vec<_>) =
                holding.parts.iter().partition(|it| it.0.strength == Strength::Implied);
            for object in holding.own.iter().chain(firm.iter().map(|it| &it.1)).filter_map(Lookup::found) {
                ledger.claimants[object].push(at);
            }
            for object in implied.iter().filter_map(|it| it.1.found()) {
                ledger.implied_by[object] = Some(at);
            }
            for (key, path) in entry.def.iter().flat_map(|def| (def.amends)(&entry.instance.attributes)) {
                ledger.amended.entry(key).or_default().push((at, path));
            }
            ledger.holdings.push(holding);
        }
        ledger.imply_defined_children(entries, index);
        ledger
    }

    fn imply_defined_children(&mut self, entries: &[Entry], index: &Index) {
        let mut definers = HashMap::new();
        for (at, entry) in entries.iter().enumerate() {
            for (child, key) in entry.def.iter().flat_map(|def| (def.defines_all)(&entry.instance.attributes)) {
                let parent =
                    child.parent.and_then(|parent| index.find(parent.def, &key, entry.place.region.as_deref()));
                definers.extend(parent.map(|parent| ((child.name, parent), at)));
            }
        }
        if definers.is_empty() {
            return;
        }
        for (object, implied_by) in index.inventory.objects.iter().zip(&mut self.implied_by) {
            *implied_by = implied_by.or_else(|| definers.get(&(object.def.name, index.parent_of(object)?)).copied());
        }
    }

    pub fn accounts_for(&self, object: usize) -> bool {
        !self.claimants[object].is_empty() || self.implied_by[object].is_some()
    }
}

fn standalone_children<'e>(entries: &'e [Entry]) -> Siblings<'e> {
    let mut siblings = Siblings::with_capacity(2 * entries.len());
    for entry in entries {
        let (Some(def), attributes) = (entry.def, &entry.instance.attributes) else { continue };
        siblings.insert((def.name, entry.key()));
        let Some((_, parent)) = &entry.parent else { continue };
        let claims = if let Form::Many(claims) = def.form { claims(attributes) } else { (def.implies)(attributes) };
        siblings.extend(claims.iter().map(|claim| claim.def).chain([def]).map(|child| (child.name, parent.as_str())));
    }
    siblings
}

fn holding(entry: &Entry, siblings: &Siblings, index: &Index) -> Holding {
    let mut holding = Holding::default();
    let (Some(def), attributes) = (entry.def, &entry.instance.attributes) else { return holding };
    let mut claims = (def.implies)(attributes);
    match def.form {
        Form::Many(parts) => claims.extend(parts(attributes)),
        _ if is_listed(entry) => holding.own = Some(index.look_up_own(def, entry)),
        _ => {}
    }
    for inline in def.inline {
        let (certain, mut doubtful) = match &entry.instance.declaration {
            Some(declaration) if declaration.is_unread => (Vec::new(), (inline.claims)(attributes)),
            Some(declaration) => declared(inline, attributes, &declaration.arguments[inline.attribute]),
            None => (Vec::new(), (inline.claims)(attributes)),
        };
        let has_siblings = siblings.contains(&(inline.child.name, entry.key()));
        if entry.instance.declaration.is_none() {
            doubtful.retain(|claim| claim.strength != Strength::IfDeclared);
            holding.inferred.extend((!doubtful.is_empty()).then_some(inline.attribute));
            doubtful.retain(|_| !has_siblings && generation(entry) <= inline.usual_until);
        }
        let is_configured =
            entry.instance.declaration.as_ref().is_some_and(|it| !it.arguments[inline.attribute].is_null());
        // The providers that such a form is from manage every setting of the parent, declared or not.
        let manages_all = inline.is_outdated() && generation(entry) <= inline.usual_until;
        holding.exclusive.extend((is_configured || manages_all || !doubtful.is_empty()).then_some(inline));
        // What may be only a copy of another resource's child is left to that resource.
        let may_be_a_copy = |claim: &Claim| has_siblings || siblings.contains(&(claim.def.name, &claim.key()));
        doubtful.iter_mut().filter(|claim| may_be_a_copy(claim)).for_each(|claim| claim.strength = Strength::Implied);
        claims.extend(certain.into_iter().chain(doubtful));
    }
    // Two spellings in one resource can name one child, as `self` and the group's own ID do.
    let mut seen = HashSet::new();
    claims.sort_by_key(|claim| claim.strength == Strength::Implied);
    claims.retain(|claim| seen.insert((claim.def.name, claim.key(), claim.region.clone())));
    let look_up = |claim: Claim| {
        let mut place = entry.place.clone();
        place.region = claim.region.clone().or(place.region);
        let lookup = index.look_up(claim.def, &claim.key(), &claim.attributes, &place);
        (claim, lookup)
    };
    holding.parts = claims.into_iter().map(look_up).collect();
    holding
}

fn generation(entry: &Entry) -> u64 {
    let locked = entry.stack.provider_version.map(|version| version.major);
    locked.or_else(|| services::provider_generation(entry.instance)).unwrap_or(catalog::NEWEST.major)
}

/// The children in state that the configuration declares, and those that fit only a part of it that is unknown.
/// A refresh copied any others there.
fn declared(inline: &Inline, attributes: &Value, configured: &Value) -> (Vec<Claim>, Vec<Claim>) {
    if items(configured).is_empty() {
        return <_>::default();
    }
    let mut claims = (inline.claims)(attributes);
    if items(configured).iter().any(|item| item == UNKNOWN) {
        return (Vec::new(), claims);
    }
    let mut as_configured = attributes.clone();
    as_configured.set(inline.attribute, configured.clone());
    let identity = |claim: &Claim| if inline.is_declared_by_path { claim.path.label().to_owned() } else { claim.key() };
    let patterns: Vec<String> = (inline.claims)(&as_configured).iter().map(identity).collect();
    claims.retain(|claim| patterns.iter().any(|pattern| fits(pattern, UNKNOWN, &identity(claim))));
    claims.into_iter().partition(|claim| patterns.contains(&identity(claim)))
}
