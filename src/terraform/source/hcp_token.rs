//! A host's API token, from where Terraform and OpenTofu keep it.

use std::path::PathBuf;

use serde_json::Value;

use crate::aws::session::env;
use crate::terraform::config::block::Block;
use crate::text::{self, SMALL_FILE_LIMIT};

pub fn variable(host: &str) -> String {
    format!("TF_TOKEN_{}", host.replace('-', "__").replace('.', "_"))
}

pub fn find(host: &str) -> Option<String> {
    let is_for_host = |name: &str| name.replace("__", "-").replace('_', ".").eq_ignore_ascii_case(host);
    let from_environment = std::env::vars_os().find_map(|(name, value)| {
        is_for_host(name.to_str()?.strip_prefix("TF_TOKEN_")?).then(|| value.into_string().ok())?
    });
    from_environment
        .filter(|token| !token.is_empty())
        .or_else(|| files().into_iter().find_map(|path| in_file(path, host)))
}

fn files() -> Vec<PathBuf> {
    let under = |variable, name| env(variable).map(|folder| PathBuf::from(folder).join(name));
    let candidates = [
        env("TF_CLI_CONFIG_FILE").map(PathBuf::from),
        under("HOME", ".terraformrc"),
        under("HOME", ".tofurc"),
        under("HOME", ".terraform.d/credentials.tfrc.json"),
        under("XDG_CONFIG_HOME", "opentofu/tofurc"),
        under("XDG_CONFIG_HOME", "opentofu/credentials.tfrc.json"),
        under("APPDATA", "terraform.rc"),
        under("APPDATA", "terraform.d/credentials.tfrc.json"),
    ];
    candidates.into_iter().flatten().collect()
}

fn in_file(path: PathBuf, host: &str) -> Option<String> {
    if path.extension().is_some_and(|extension| extension == "json") {
        let file: Value = serde_json::from_str(&text::read(&path, SMALL_FILE_LIMIT).ok()?).ok()?;
        return file["credentials"][host.to_lowercase()]["token"].as_str().map(str::to_owned);
    }
    let file = Block::read(&path).ok()?;
    file.blocks("credentials")
        .find(|block| block.label(0).eq_ignore_ascii_case(host))?
        .literal("token")
        .map(str::to_owned)
}
