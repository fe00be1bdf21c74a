use aws_config::SdkConfig;

use super::Exit;
use super::args::ScanArgs;
use super::output::{self, Format, Output};
use crate::error::Result;
use crate::model::audit::Audit;
use crate::report;
use crate::services::Purpose;

pub const AUDIT_FORMATS: &[Format] = &[Format::Text, Format::Json];

pub async fn run(args: ScanArgs, recorded: Option<SdkConfig>) -> Result<Exit> {
    output::check(&args.output.output, AUDIT_FORMATS)?;
    let settings = args.settings.read()?;
    let census = args.census.take(recorded, Purpose::Audit, None).await?;
    deliver(&census.audit(&settings), &args.output.output, args.all)
}

pub fn deliver(audit: &Audit, outputs: &[Output], all: bool) -> Result<Exit> {
    output::write(outputs, |format| match format {
        Format::Json => report::json(audit),
        _ => report::text::render(audit, all),
    })?;
    Ok(match audit {
        audit if !audit.complete => Exit::Incomplete,
        audit if audit.needs_attention() => Exit::NeedsAttention,
        _ => Exit::Clean,
    })
}
