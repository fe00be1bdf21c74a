//! The order in which candidates can be deleted.

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::Verdict;

/// The candidates that are not blocked, each after those that `before` gives for it. A cycle is one step.
pub fn steps(verdicts: &[Verdict], before: impl Fn(usize) -> Vec<usize>) -> Vec<Vec<usize>> {
    let can_go = |at: &usize| verdicts[*at] != Verdict::Blocked;
    let mut waits_for = DiGraphMap::<usize, ()>::new();
    for at in (0..verdicts.len()).rev().filter(can_go) {
        waits_for.add_node(at);
        for earlier in before(at).into_iter().filter(can_go) {
            waits_for.add_edge(at, earlier, ());
        }
    }
    // Each component comes out after all that it waits for.
    let mut steps = kosaraju_scc(&waits_for);
    steps.iter_mut().for_each(|step| step.sort_unstable());
    steps
}
