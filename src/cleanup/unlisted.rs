//! Which blind spots could refer to a candidate.

use std::collections::HashSet;

use super::graph::Graph;
use crate::model::audit::BlindSpot;
use crate::model::fields::{Fields, looks_generated};
use crate::model::live::Origin;
use crate::model::policy;
use crate::model::type_def::Type;
use crate::report::terminal::count;
use crate::services::blind_spots::reach;

pub struct Unlisted<'g, 'a> {
    graph: &'g Graph<'a>,
    spots: &'g [BlindSpot],
    /// An ID, with an account that lists it and does not own it, as one that a subnet is shared with does.
    lent: HashSet<(&'g str, &'g str)>,
}

impl<'g, 'a> Unlisted<'g, 'a> {
    pub fn new(graph: &'g Graph<'a>, spots: &'g [BlindSpot]) -> Self {
        let owned = graph.nodes.iter().filter(|it| matches!(it.origin, Origin::Owned(_)) && looks_generated(&it.id));
        Self { graph, spots, lent: owned.filter_map(|it| Some((it.id.as_str(), it.account.as_deref()?))).collect() }
    }

    pub fn reasons(&self, unit: &[usize]) -> impl Iterator<Item = String> {
        let node = &self.graph.nodes[unit[0]];
        let could_refer = move |spot: &&BlindSpot| {
            let could = |def: Type| reach::could_refer(spot, def.listed_as(), node.attributes, node.region.as_deref());
            node.def.is_some_and(could) && unit.iter().any(|&member| self.is_open_to(member, &spot.account))
        };
        self.spots.iter().filter(could_refer).map(|spot| {
            let all = count(spot.not_in_state, &format!("{} resource", spot.service));
            let first = spot.examples.first().map_or("", String::as_str);
            format!("a blind spot could refer to it: {all} that tfcensus cannot read, such as {first}")
        })
    }

    fn is_open_to(&self, member: usize, account: &str) -> bool {
        let node = &self.graph.nodes[member];
        node.account.as_deref().is_none_or(|own| {
            own == account
                || self.lent.contains(&(node.id.as_str(), account))
                || policy::may_admit(node.attributes.text("policy"), own, account)
        })
    }
}
