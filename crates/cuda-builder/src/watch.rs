//! What the calling cargo is told.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};

use crate::environment;

pub(crate) fn file(path: &Path) {
    println!("cargo:rerun-if-changed={}", path.display());
}

/// Watches a variable, and gives its value unless that is empty.
pub(crate) fn variable(name: &str) -> Option<OsString> {
    println!("cargo:rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty())
}

/// To cargo, a missing file has always changed.
pub(crate) fn always() {
    file(Path::new("the-kernels-were-not-built"));
}

pub(crate) fn warn(text: &str) {
    text.lines().for_each(|line| println!("cargo:warning={line}"));
}

/// Watches the pass plugins that a setting lists, if it is one that does.
pub(crate) fn pass_plugins(name: &str, list: &str) {
    if !matches!(name.rsplit('.').next(), Some("llvm_plugins" | "mlir_plugins")) {
        return;
    }
    // YAML that this misreads gives a missing file, so the script runs too often and never too seldom.
    let items = list.split(',').map(|item| item.trim_matches([' ', '\n', '[', ']', '"', '\'']));
    items.filter(|item| !item.is_empty()).for_each(|item| file(Path::new(item)));
}

/// Watches what the engine listed in `dep_info`, but for this script's own `outputs`.
pub(crate) fn inputs<'a>(dep_info: &str, outputs: impl Iterator<Item = &'a PathBuf>) {
    let outputs: Vec<PathBuf> = outputs.filter_map(|output| output.canonicalize().ok()).collect();
    for line in dep_info.lines() {
        if let Some(name) = line.strip_prefix("# env-dep:") {
            if !environment::describes_host_build(name) {
                variable(name);
            }
        } else if let Some(rule) = line.strip_suffix(':') {
            let path = PathBuf::from(rule.replace("\\ ", " "));
            if path.ends_with("Cargo.lock") {
                backdate(&path);
            }
            if !outputs.contains(&path) {
                file(&path);
            }
        }
    }
}

/// The kernels' build may have written their lock file, which cargo would take for an edit made since this
/// script started. If this fails, the script runs once more than it needs to.
fn backdate(lock: &Path) -> Option<()> {
    let modified = |path: &Path| path.metadata().ok()?.modified().ok();
    let started = modified(&Path::new(&env::var_os("OUT_DIR")?).with_file_name("invoked.timestamp"))?;
    if modified(lock)? > started {
        File::open(lock).ok()?.set_modified(started).ok()?;
    }
    Some(())
}
