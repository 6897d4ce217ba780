//! Finds and runs `oxide-pipeline`.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{environment, home, watch};

const PROGRAM: &str = "oxide-pipeline";

/// What the PTX depends on in the engine's home, besides the program.
const PARTS: [&str; 6] = [
    "lib/oxide-pipeline",
    "libexec/oxide-pipeline",
    "share/oxide-pipeline/compile.yaml",
    "share/oxide-pipeline/compile-winners.yaml",
    "share/oxide-pipeline/runtime",
    "share/oxide-pipeline/toolchain.json",
];

/// The variables that choose the engine's tools.
const VARIABLES: [&str; 4] = ["OXIDE_RUST_ROOT", "OXIDE_CUDA_ROOT", "OXIDE_LLVM_ROOT", "OXIDE_PLUGIN_PATH"];

pub(crate) struct Engine {
    program: PathBuf,
}

impl Engine {
    /// `PATH` is not watched: it differs between an editor and a shell, which would rebuild in turn.
    pub(crate) fn find() -> Result<Self, String> {
        watch::variable("OXIDE_HOME");
        Ok(Self { program: home::find_home(None)?.join("bin").join(PROGRAM) })
    }

    pub(crate) fn compile(
        &self,
        source: &Path,
        ptx: &Path,
        winners: Option<&Path>,
        settings: &[(String, String)],
    ) -> Result<(), String> {
        self.watch();
        let mut command = Command::new(&self.program);
        command.arg("compile").arg(source).arg("-o").arg(ptx).stdin(Stdio::null());
        if let Some(record) = winners {
            watch::file(record);
            command.arg("--winners").arg(record);
        }
        for (name, value) in settings {
            watch::pass_plugins(name, value);
            command.arg("--set").arg(format!("{name}={value}"));
        }
        environment::isolate(&mut command);
        let output =
            command.output().map_err(|error| format!("cannot run {}: {error}", self.program.display()))?;
        let diagnostics = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            eprint!("{diagnostics}");
            return Err(format!("no PTX for {}: {PROGRAM} ended with {}", source.display(), output.status));
        }
        if !diagnostics.trim().is_empty() {
            watch::warn(&format!("in the kernel crate {}:\n{}", source.display(), diagnostics.trim_end()));
        }
        Ok(())
    }

    fn watch(&self) {
        watch::file(&self.program);
        let home = self.program.ancestors().nth(2).unwrap_or(Path::new("/"));
        let plugins = env::var_os("OXIDE_PLUGIN_PATH").unwrap_or_default();
        let parts = PARTS.iter().map(|part| home.join(part)).chain(env::split_paths(&plugins));
        parts.filter(|part| part.exists()).for_each(|part| watch::file(&part));
        for name in VARIABLES {
            watch::variable(name);
        }
    }
}

/// A YAML string in which the engine sees no `${reference}`.
pub(crate) fn quoted(text: &str) -> String {
    let mut yaml = String::from('"');
    for letter in text.replace("${", "$${").chars() {
        if letter.is_control() || matches!(letter, '"' | '\\') {
            yaml += &format!("\\u{:04x}", u32::from(letter));
        } else {
            yaml.push(letter);
        }
    }
    yaml + "\""
}

pub(crate) fn quoted_path(path: &Path) -> Result<String, String> {
    let whole = path::absolute(path).map_err(|error| format!("`{}`: {error}", path.display()))?;
    whole.to_str().map(quoted).ok_or_else(|| format!("the path {} is not UTF-8", whole.display()))
}
