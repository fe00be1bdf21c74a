//! Has the linker fold identical functions in a release. The SDK's unoptimized crates each carry copies of the same
//! ones, which are half of the program's code and much of a small scan's resident memory.

use std::env;
use std::path::Path;
use std::process::Command;

const FOLD: &str = "-Wl,--icf=all";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("PROFILE").is_ok_and(|profile| profile == "release") && linker_can_fold() == Some(true) {
        println!("cargo::rustc-link-arg-bins={FOLD}");
    }
}

/// LLD can, and GNU ld cannot.
fn linker_can_fold() -> Option<bool> {
    let source = Path::new(&env::var_os("OUT_DIR")?).join("empty.rs");
    std::fs::write(&source, "fn main() {}").ok()?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.arg(&source).arg("--out-dir").arg(source.parent()?).args(["--target", &env::var("TARGET").ok()?]);
    rustc.args(env::var("CARGO_ENCODED_RUSTFLAGS").ok()?.split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    Some(rustc.arg(format!("-Clink-arg={FOLD}")).output().ok()?.status.success())
}
