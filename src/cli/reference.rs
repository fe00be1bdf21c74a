//! Commands that only say what tfcensus knows.

use clap::CommandFactory;
use serde_json::json;

use super::Exit;
use super::args::{Cli, TypesArgs};
use super::output::{self, Format};
use crate::error::Result;
use crate::terraform::config::lock_file;
use crate::{catalog, report, services};

pub fn types(args: &TypesArgs) -> Result<Exit> {
    output::check(&args.output.output, &[Format::Text, Format::Json])?;
    let locked = || args.from.iter().filter_map(|folder| lock_file::newest_under(folder)).max();
    let version = args.provider_version.or_else(locked).unwrap_or(catalog::NEWEST);
    let types = report::types::all(version);
    output::write(&args.output.output, |format| match format {
        Format::Json => report::json(&types),
        _ => report::types::text(&types, version),
    })?;
    Ok(Exit::Clean)
}

pub fn iam_policy() -> Result<Exit> {
    let statement = json!({"Sid": "ListResources", "Effect": "Allow", "Action": services::actions(), "Resource": "*"});
    output::print(&report::json(&json!({"Version": "2012-10-17", "Statement": [statement]})))?;
    Ok(Exit::Clean)
}

pub fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tfcensus", &mut script);
    output::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Clean)
}
