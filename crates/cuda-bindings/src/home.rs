//! Finds the engine's home, the folder above `bin/oxide-pipeline`. cargo-oxide and cuda_builder include this file too.

use std::env;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

const PROGRAM: &str = "bin/oxide-pipeline";

/// `OXIDE_HOME` if that is set, else the home of the engine in the folder `own`, else that of the first on `PATH`.
/// Links to the program are followed. The error ends with a line of help.
pub fn find_home(own: Option<PathBuf>) -> Result<PathBuf, String> {
    if let Some(named) = env::var_os("OXIDE_HOME").filter(|home| !home.is_empty()) {
        return home_of(&Path::new(&named).join(PROGRAM)).ok_or_else(|| {
            format!(
                "OXIDE_HOME is {}, which has no {PROGRAM}\n\
                 help: unset it, or give the absolute path of an installed tree, or of a checkout's folder `build`",
                named.display()
            )
        });
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = own.into_iter().chain(env::split_paths(&path).filter(|folder| folder.is_absolute()));
    let mut programs = folders.map(|folder| folder.join("oxide-pipeline"));
    programs.find_map(|program| home_of(&program)).ok_or_else(|| {
        "cannot find oxide-pipeline: OXIDE_HOME is not set, and it is not on PATH\n\
         help: put the `bin` of an installed tree on PATH, or a checkout's `build/bin`"
            .to_owned()
    })
}

fn home_of(program: &Path) -> Option<PathBuf> {
    let program = program.canonicalize().ok()?;
    let about = program.metadata().ok()?;
    let runs = about.is_file() && about.permissions().mode() & 0o111 != 0;
    program.ancestors().nth(2).filter(|_| runs).map(Path::to_owned)
}
