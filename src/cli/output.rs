//! Where results go. A file is replaced whole or not at all.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Mutex;

use clap::ValueEnum;
use tempfile::NamedTempFile;

use crate::aws::context::lock;
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Dot,
    Mermaid,
}

#[derive(Clone)]
pub struct Output {
    pub format: Format,
    path: Option<PathBuf>,
}

impl FromStr for Output {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (format, path) = text.split_once('=').unwrap_or((text, "-"));
        let format = Format::from_str(format, true)
            .map_err(|_| format!("the formats are {}", names(Format::value_variants())))?;
        match path {
            "" => Err("give a path after `=`, or leave it out for standard output".to_owned()),
            "-" => Ok(Self { format, path: None }),
            path => Ok(Self { format, path: Some(path.into()) }),
        }
    }
}

fn names(formats: &[Format]) -> String {
    let names = formats.iter().filter_map(ValueEnum::to_possible_value).map(|value| value.get_name().to_owned());
    names.collect::<Vec<_>>().join(", ")
}

/// Held while temporary files exist.
static WRITING: Mutex<()> = Mutex::new(());

/// Lets a write that has begun finish, so that Ctrl-C leaves neither half a file nor a temporary one.
pub async fn exit_cleanly_on_interrupt() {
    if tokio::signal::ctrl_c().await.is_ok() {
        let _no_write_under_way = lock(&WRITING);
        std::process::exit(130);
    }
}

/// Refuses before the work what would fail after it.
pub fn check(outputs: &[Output], offered: &[Format]) -> Result<()> {
    for (position, output) in outputs.iter().enumerate() {
        if !offered.contains(&output.format) {
            return Err(Error(format!("this command has no such output; choose from {}", names(offered))));
        }
        if outputs[..position].iter().any(|earlier| earlier.path == output.path) {
            let place = output.path.as_ref().map_or("standard output".into(), |path| path.display().to_string());
            return Err(Error(format!("two outputs go to {place}; give each its own, as in --output json=audit.json")));
        }
        if let Some(path) = &output.path {
            let _no_interrupt = lock(&WRITING);
            stage(path, "")?;
        }
    }
    Ok(())
}

/// Text may hold colours, which reach only a terminal.
pub fn write(outputs: &[Output], render: impl Fn(Format) -> String) -> Result<()> {
    let plain = |format| match format {
        Format::Text => anstream::adapter::strip_str(&render(format)).to_string(),
        _ => render(format),
    };
    let files: Vec<_> = outputs.iter().filter_map(|it| Some((it.path.as_deref()?, plain(it.format)))).collect();
    write_files(&files)?;
    outputs.iter().filter(|output| output.path.is_none()).try_for_each(|output| match output.format {
        Format::Text => emit(anstream::stdout(), &render(output.format)),
        format => print(&render(format)),
    })
}

pub fn write_files(files: &[(&Path, String)]) -> Result<()> {
    let _no_interrupt = lock(&WRITING);
    let staged: Vec<_> = files.iter().map(|(path, content)| stage(path, content)).collect::<Result<_>>()?;
    for ((path, content), staged) in files.iter().zip(staged) {
        match staged {
            Some((file, target)) => file.persist(target).map(drop).map_err(|error| error.error),
            None => std::fs::write(path, content),
        }
        .map_err(|error| unwritable(path, &error))?;
    }
    Ok(())
}

/// The content in a temporary file beside its target. `None` for a device or a pipe, which cannot be replaced.
fn stage(path: &Path, content: &str) -> Result<Option<(NamedTempFile, PathBuf)>> {
    let attempt = || {
        let existing = path.metadata().ok();
        match &existing {
            Some(it) if it.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Some(it) if !it.is_file() => return Ok(None),
            _ => {}
        }
        let target = std::path::absolute(crate::terraform::config::canonical(path))?;
        // Made as any file is, so that the umask decides who can read it.
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.write_all(content.as_bytes())?;
        Ok(Some((file, target)))
    };
    attempt().map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error(format!("{}: cannot write it ({}); check the folder and its permissions", path.display(), error.kind()))
}

pub fn print(text: &str) -> Result<()> {
    emit(io::stdout(), text)
}

/// A reader that has seen enough, such as `head`, is no error.
fn emit(mut stdout: impl Write, text: &str) -> Result<()> {
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
