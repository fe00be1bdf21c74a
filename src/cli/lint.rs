use super::args::LintArgs;
use super::scan::{AUDIT_FORMATS, deliver};
use super::{Exit, output};
use crate::census::now;
use crate::error::Result;
use crate::model::audit::{Audit, Run};
use crate::reconcile;

pub async fn run(args: LintArgs) -> Result<Exit> {
    output::check(&args.output.output, AUDIT_FORMATS)?;
    let started = now();
    let states = args.states.load(&args.access).await?;
    if states.configurations.is_empty() {
        states.require_a_state()?;
    }
    let outcome = reconcile::offline(&states.stacks);
    let run = Run::new(started, &states.stacks);
    deliver(&Audit::new(run, outcome.rows, outcome.findings, states.gaps), &args.output.output, args.all)
}
