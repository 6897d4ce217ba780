//! Running the pinned cargo, and collecting the device code that it built.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use serde::{Deserialize, Serialize};

use crate::cli::{BACKEND_VARIABLE, CargoOptions, Options};
use crate::engine::{self, Engine};
use crate::error::{Context, Error, Result};
use crate::runner::{self, Program};
use crate::session::Session;
use crate::unit::{Module, Unit};
use crate::{files, follow, publish};

/// What `cargo metadata` says.
#[derive(Deserialize)]
pub struct Workspace {
    build_directory: PathBuf,
}

/// A line of cargo's standard output.
#[derive(Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum Event {
    CompilerArtifact {
        package_id: String,
        target: Target,
        filenames: Vec<PathBuf>,
    },
    CompilerMessage {
        message: Diagnostic,
    },
    OxideProgram(Program),
    #[serde(other)]
    Other,
}

#[derive(Serialize, Deserialize)]
pub struct Target {
    name: String,
}

#[derive(Serialize, Deserialize)]
pub struct Diagnostic {
    rendered: Option<String>,
}

pub struct Build {
    pub session: Session,
    options: CargoOptions,
    backend: Option<String>,
}

pub struct Built {
    /// One for each crate with device code.
    pub modules: Vec<Module>,
    /// What `cargo run` would have started.
    pub program: Option<Program>,
}

/// Cargo, or one of its subcommands' programs, with no other toolchain in reach.
pub fn pinned(engine: &Engine, program: &str) -> Result<Command> {
    let bin = engine.tools()?.rust.join("bin");
    if !bin.join(program).exists() {
        return Err(Error::failed(format!("cannot find {program} in {}", bin.display()))
            .help("run `oxide-pipeline doctor --install`"));
    }
    let mut command = Command::new(bin.join(program));
    // Where the system has no linker, set-up puts one beside rustc.
    if bin.join("cc").exists() {
        let folders = files::path_variable("PATH").into_iter().chain([bin.clone()]);
        command.env("PATH", std::env::join_paths(folders).cannot("add the linker to PATH")?);
    }
    command.env("CARGO", bin.join("cargo")).env("RUSTC", bin.join("rustc")).env("OXIDE_HOME", &engine.home);
    command.env("RUSTC_WRAPPER", "").env("RUSTC_WORKSPACE_WRAPPER", "");
    Ok(command)
}

/// Cargo has said why already. It exits 1 if its command line is wrong, and 101 if its work failed.
pub fn check(status: ExitStatus) -> Result<()> {
    if status.success() { Ok(()) } else { Err(Error::rendered(String::new(), status.code() == Some(1))) }
}

pub fn toml_string(path: &Path) -> String {
    serde_json::Value::from(path.to_string_lossy()).to_string()
}

impl Workspace {
    pub fn find(engine: &Engine, options: &CargoOptions) -> Result<Self> {
        let named = options.locating.windows(2).rfind(|pair| pair[0] == "--manifest-path");
        let manifest = std::path::absolute(named.map_or(Path::new("Cargo.toml"), |pair| Path::new(&pair[1])));
        if let (Ok(manifest), Ok(crates)) = (manifest, engine.crates()) {
            follow::update(&manifest, &crates)?;
        }
        let mut command = pinned(engine, "cargo")?;
        command.args(["metadata", "--no-deps", "--format-version=1", "--quiet"]).args(&options.locating);
        command.envs(options.target_dir.iter().map(|folder| ("CARGO_TARGET_DIR", folder)));
        let output = command.stderr(Stdio::inherit()).output().cannot("run cargo")?;
        if !output.status.success() {
            return Err(Error::rendered(String::new(), true));
        }
        serde_json::from_slice(&output.stdout).cannot("understand `cargo metadata`")
    }

    /// Where cargo builds for us. Only the finished programs go to the target folder, so plain cargo shares nothing.
    pub fn build_folder(&self) -> PathBuf {
        self.build_directory.join("oxide")
    }

    /// The value for cargo's `--config` that says so. A variable would reach a cargo that a build script runs.
    pub fn build_folder_setting(folder: &Path) -> String {
        format!("build.build-dir={}", toml_string(folder))
    }
}

impl Build {
    pub fn new(options: Options) -> Result<Self> {
        let engine = Engine::find()?;
        let folder = Workspace::find(&engine, &options.cargo)?.build_folder();
        let session = Session::start(engine, &options.device, folder)?;
        Ok(Self { session, options: options.cargo, backend: options.device.backend })
    }

    /// Cargo with our flags, then `own`, then the user's.
    fn cargo(&self, subcommand: &str, own: &[String]) -> Result<Command> {
        let Session { engine, folder, pipeline, .. } = &self.session;
        let mut command = pinned(engine, if subcommand == "clippy" { "cargo-clippy" } else { "cargo" })?;
        command.env("RUSTC_WRAPPER", engine::own_path()?).env("CUDA_OXIDE_TARGET", &pipeline.arch);
        command.envs(self.backend.iter().map(|backend| (BACKEND_VARIABLE, backend)));
        // Our build scripts ask rustc itself, under this crate name, whether `f16` is allowed.
        command.env("RUSTC_BOOTSTRAP", "cuda_device");
        self.session.share_with(&mut command)?;
        command.arg(subcommand).args(own).args(&self.options.arguments);
        command.args(["--config", &Workspace::build_folder_setting(folder)]);
        if !self.options.has_profile && subcommand != "bench" {
            command.arg("--release");
        }
        Ok(command)
    }

    fn add_trailing(&self, command: &mut Command) {
        if !self.options.trailing.is_empty() {
            command.arg("--").args(&self.options.trailing);
        }
    }

    /// Runs a cargo command that talks to the user itself.
    pub fn pass_through(&self, subcommand: &str) -> Result<()> {
        let formats = self.options.message_formats.iter().map(|format| format!("--message-format={format}"));
        let mut command = self.cargo(subcommand, &formats.collect::<Vec<_>>())?;
        self.add_trailing(&mut command);
        // For cuda-host's `load_kernel_module`.
        command.envs(matches!(subcommand, "test" | "bench").then_some(("CARGO_OXIDE_TESTING", "1")));
        check(command.env("RUSTDOC", self.rustdoc()?).status().cannot("run cargo")?)
    }

    /// A link to this program, which acts as rustdoc under that name.
    fn rustdoc(&self) -> Result<PathBuf> {
        let (link, own) = (self.session.folder.join("rustdoc"), engine::own_path()?);
        if link.read_link().ok().as_ref() != Some(&own) {
            let draft = files::scratch(&link);
            let made = std::os::unix::fs::symlink(own, &draft).and_then(|()| std::fs::rename(&draft, &link));
            made.cannot(format_args!("create {}", link.display()))?;
        }
        Ok(link)
    }

    pub fn build(&self) -> Result<Built> {
        self.collect(self.cargo("build", &[self.message_format(true)])?, self.wants_json())
    }

    /// Builds the program that `cargo run` would, and does not start it.
    pub fn build_program(&self) -> Result<Built> {
        let mut command = self.cargo("run", &[self.message_format(true)])?;
        command.env(runner::variable(&self.session), runner::command_line()?);
        self.add_trailing(&mut command);
        self.collect(command, self.wants_json())
    }

    /// Builds tests or benchmarks. Warnings are left for the cargo that runs them to repeat.
    pub fn build_tests(&self, subcommand: &str) -> Result<Built> {
        let mut own = vec![self.message_format(false)];
        own.extend((!self.has_flag("--no-run")).then(|| "--no-run".to_owned()));
        self.collect(self.cargo(subcommand, &own)?, false)
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.options.arguments.iter().any(|argument| argument == flag)
    }

    fn wants_json(&self) -> bool {
        self.options.message_formats.iter().any(|format| format.starts_with("json"))
    }

    fn message_format(&self, cargo_renders: bool) -> String {
        let asked = &self.options.message_formats;
        let mut formats = vec![if cargo_renders { "json-render-diagnostics" } else { "json" }];
        formats.extend(asked.iter().any(|format| format == "short").then_some("json-diagnostic-short"));
        format!("--message-format={}", if self.wants_json() { asked.join(",") } else { formats.join(",") })
    }

    fn collect(&self, mut cargo: Command, echo: bool) -> Result<Built> {
        let mut child = cargo.stdout(Stdio::piped()).spawn().cannot("run cargo")?;
        let (mut artifacts, mut diagnostics, mut program) = (Vec::new(), String::new(), None);
        for line in child.stdout.take().into_iter().flat_map(|out| BufReader::new(out).split(b'\n')) {
            let line = String::from_utf8_lossy(&line.cannot("read cargo's output")?).into_owned();
            let message = serde_json::from_str(&line);
            // What is not a message comes from a procedural macro, or from a flag such as `--help`.
            if !line.is_empty()
                && (message.is_err() || echo && !matches!(message, Ok(Event::OxideProgram(_))))
            {
                files::print(&format!("{line}\n"))?;
            }
            match message {
                // Packages from a registry or from git are never written to.
                Ok(Event::CompilerArtifact { package_id, target, filenames })
                    if package_id.starts_with("path+") =>
                {
                    artifacts.push((target.name.replace('-', "_"), filenames));
                }
                Ok(Event::CompilerMessage { message }) if !echo => diagnostics.extend(message.rendered),
                Ok(Event::OxideProgram(reported)) => program = Some(reported),
                _ => {}
            }
        }
        check(child.wait().cannot("wait for cargo")?).inspect_err(|_| eprint!("{diagnostics}"))?;

        let folders = Unit::all_folders(&self.session.folder);
        let units = artifacts.iter().filter_map(|(name, files)| Unit::of_artifact(&folders, name, files));
        Ok(Built { modules: publish::publish(&self.session, units.collect())?, program })
    }
}
