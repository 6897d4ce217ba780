//! Finding and running `oxide-pipeline`.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::error::{Context, Error, Result};
use crate::{files, home};

const PROGRAM: &str = "oxide-pipeline";

#[derive(Clone, Serialize, Deserialize)]
pub struct Engine {
    /// The folder above `bin/oxide-pipeline`.
    pub home: PathBuf,
}

/// The folders of the tools that the engine runs.
#[derive(Deserialize, Hash)]
pub struct Tools {
    pub rust: PathBuf,
    pub cuda: PathBuf,
    llvm: PathBuf,
}

/// What `run --json` says.
#[derive(Deserialize)]
pub struct Report {
    pub stages: Vec<Stage>,
    exit_status: u8,
    /// What the engine wrote for the user, without its progress.
    #[serde(skip)]
    pub diagnostics: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stage {
    pub label: String,
    #[serde(rename = "use")]
    pub name: String,
    pub outputs: Vec<Artifact>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Artifact {
    pub name: String,
    pub kind: String,
    pub path: PathBuf,
    pub manifest: Option<PathBuf>,
}

pub fn own_path() -> Result<PathBuf> {
    std::env::current_exe().cannot("find cargo-oxide's own file")
}

/// Text that the engine reads as this very path, in a config or after `--set`.
pub fn quoted(path: &Path) -> String {
    serde_json::Value::from(path.to_string_lossy().replace("${", "$${")).to_string()
}

pub fn set_flags(settings: &[String]) -> impl Iterator<Item = String> {
    settings.iter().map(|setting| format!("--set={setting}"))
}

/// Writes a config that runs one stage on a file. The stage's label is its name.
pub fn write_config_for(config: &Path, file: &Path, kind: &str, stage: &str) -> Result<()> {
    let input = format!("input: {{ use: file, with: {{ path: {}, kind: {kind} }} }}", quoted(file));
    files::write(
        config,
        format!("version: 1\nstages:\n  {input}\n  {stage}: {{ use: {stage}, from: input }}\n"),
    )
}

impl Engine {
    pub fn find() -> Result<Self> {
        Ok(Self { home: home::find_home(own_path()?.parent().map(Path::to_owned)).map_err(Error::failed)? })
    }

    pub fn share(&self) -> PathBuf {
        self.home.join("share").join(PROGRAM)
    }

    /// The real path of the folder with cuda-device and the rest.
    pub fn crates(&self) -> Result<PathBuf> {
        let crates = self.share().join("crates");
        crates.canonicalize().cannot(format_args!("find {}", crates.display()))
    }

    pub fn tools(&self) -> Result<&'static Tools> {
        static TOOLS: OnceLock<Tools> = OnceLock::new();
        if let Some(tools) = TOOLS.get() {
            return Ok(tools);
        }
        let text = output(self.command("paths").arg("--json"))?;
        let tools = serde_json::from_str(&text).cannot(format_args!("understand `{PROGRAM} paths`"))?;
        Ok(TOOLS.get_or_init(|| tools))
    }

    /// Changes whenever a part of the engine, the place of a tool, or this program, does.
    pub fn identity(&self) -> Result<String> {
        let folders = [
            self.home.join("lib").join(PROGRAM).join("plugins"),
            self.home.join("libexec").join(PROGRAM),
            self.share(),
            self.share().join("runtime"),
        ];
        let folders = folders.into_iter().chain(files::path_variable("OXIDE_PLUGIN_PATH"));
        let parts = folders.flat_map(|folder| files::entries(&folder));
        let stamps = parts.chain([self.home.join("bin").join(PROGRAM), own_path()?]).filter_map(|path| {
            let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
            Some((path, metadata.len(), metadata.modified().ok()))
        });
        Ok(files::digest((stamps.collect::<Vec<_>>(), self.tools()?)))
    }

    pub fn command(&self, name: &str) -> Command {
        let mut command = Command::new(self.home.join("bin").join(PROGRAM));
        command.arg(name).stdin(Stdio::null());
        command
    }

    pub fn run_command(&self, config: &Path, out: &Path) -> Command {
        let mut command = self.command("run");
        command.arg(config).arg("--json").arg("--out").arg(out);
        command
    }
}

/// The standard output of an engine command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let Output { status, stdout, stderr } = command.output().cannot(format_args!("run {PROGRAM}"))?;
    if !status.success() {
        return Err(Error::rendered(String::from_utf8_lossy(&stderr).into(), status.code() == Some(2)));
    }
    Ok(String::from_utf8_lossy(&stdout).into())
}

impl Report {
    /// Runs a [`Engine::run_command`]. Stages that fail are no error yet.
    pub fn of(command: &mut Command) -> Result<Self> {
        let Output { status, stdout, stderr } = command.output().cannot(format_args!("run {PROGRAM}"))?;
        let stderr = String::from_utf8_lossy(&stderr);
        let mut report: Self = serde_json::from_slice(&stdout)
            .map_err(|_| Error::failed(format!("{PROGRAM} ended with {status}\n{}", stderr.trim_end())))?;
        report.diagnostics = stderr.split_inclusive('\n').filter(|line| !report.is_progress(line)).collect();
        Ok(report)
    }

    fn is_progress(&self, line: &str) -> bool {
        let Some((head, _)) = line.split_once(": ") else { return line.contains("outputs are in ") };
        let counted = head.strip_prefix('[').and_then(|rest| rest.split_once("] "));
        let label = counted.map_or(head, |(_, label)| label);
        self.stages.iter().any(|stage| stage.label == label) || line.contains("; outputs are in ")
    }

    pub fn succeeded(&self) -> bool {
        self.exit_status == 0
    }

    pub fn checked(self) -> Result<Self> {
        if self.succeeded() {
            Ok(self)
        } else {
            Err(Error::rendered(self.diagnostics, self.exit_status == 2))
        }
    }

    /// The first output of the stage `label` that `wanted` accepts.
    pub fn artifact(&self, label: &str, wanted: impl Fn(&Artifact) -> bool) -> Option<&Artifact> {
        self.stages.iter().find(|stage| stage.label == label)?.outputs.iter().find(|output| wanted(output))
    }
}
