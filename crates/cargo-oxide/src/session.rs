//! What one `cargo oxide` command tells the copies of itself that cargo starts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::cli::DeviceOptions;
use crate::engine::Engine;
use crate::error::{Context, Result};
use crate::files;
use crate::pipeline::Pipeline;
use crate::toolchain::Toolchain;

const VARIABLE: &str = "CARGO_OXIDE_SESSION";

/// Raised when units that an earlier cargo-oxide recorded cannot be read.
const RECORD_VERSION: u32 = 1;

/// Something that a crate's output can depend on. Cargo sees each as an environment variable that the crate
/// read, so it compiles the crate again when the value changes.
#[derive(Clone, Copy)]
pub enum Input {
    /// rustc's flags, apart from the architecture, and the build folder, by whose path units name each other.
    Toolchain,
    Arch,
    /// The engine, the config and the settings.
    DeviceCode,
    /// The installed crates, whose files may be replaced by older ones.
    Crates,
}

impl Input {
    pub fn variable(self) -> &'static str {
        match self {
            Self::Toolchain => "CARGO_OXIDE_TOOLCHAIN",
            Self::Arch => "CARGO_OXIDE_ARCH",
            Self::DeviceCode => "CARGO_OXIDE_DEVICE_CODE",
            Self::Crates => "CARGO_OXIDE_CRATES",
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Session {
    pub engine: Engine,
    identity: String,
    pub toolchain: Toolchain,
    pub pipeline: Pipeline,
    /// Cargo's build folder, which plain cargo does not share. Our own files are there too.
    pub folder: PathBuf,
    /// Where the user ran the command.
    pub current_folder: PathBuf,
    /// A digest of each of the user's environment variables.
    inherited: BTreeSet<String>,
}

/// This process's variables, apart from those that are not text.
fn environment() -> BTreeMap<String, String> {
    let text = std::env::vars_os().map(|(name, value)| (name.into_string().ok(), value.into_string().ok()));
    text.filter_map(|(name, value)| name.zip(value)).filter(|(name, _)| name != VARIABLE).collect()
}

impl Session {
    pub fn start(engine: Engine, options: &DeviceOptions, folder: PathBuf) -> Result<Self> {
        let pipeline = Pipeline::new(&engine, options)?;
        let identity = engine.identity()?;
        files::make_folder(&folder)?;
        Ok(Self {
            toolchain: Toolchain::get(&engine, &identity, &pipeline.arch, &folder)?,
            current_folder: std::env::current_dir().cannot("find the current folder")?,
            inherited: environment().iter().map(files::digest).collect(),
            engine,
            identity,
            pipeline,
            folder,
        })
    }

    /// The session of the command that started this process.
    pub fn join() -> Result<Self> {
        let text =
            std::env::var(VARIABLE).cannot(format_args!("read {VARIABLE}, which `cargo oxide` sets"))?;
        serde_json::from_str(&text).cannot(format_args!("understand {VARIABLE}"))
    }

    pub fn share_with(&self, cargo: &mut Command) -> Result<()> {
        cargo.env(VARIABLE, serde_json::to_string(self).cannot("describe the build")?);
        cargo.envs(
            [Input::Toolchain, Input::Arch, Input::DeviceCode, Input::Crates]
                .map(|input| (input.variable(), self.key(input))),
        );
        Ok(())
    }

    pub fn key(&self, input: Input) -> String {
        match input {
            Input::Toolchain => {
                let flags =
                    self.toolchain.flags.iter().filter(|flag| !flag.contains("compute_") && *flag != "--cfg");
                files::digest((
                    RECORD_VERSION,
                    &self.folder,
                    &self.toolchain.rustc,
                    flags.collect::<Vec<_>>(),
                ))
            }
            Input::Arch => self.pipeline.arch.clone(),
            Input::DeviceCode => files::digest((&self.identity, &self.pipeline)),
            Input::Crates => files::digest(files::read(&self.engine.share().join("crates/digest")).ok()),
        }
    }

    /// The variables that cargo gave this process. The user's own may hold secrets, so they are never stored.
    pub fn added_variables(&self) -> BTreeMap<String, String> {
        let describes_crate =
            |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
        let mut variables = environment();
        variables.retain(|name, value| {
            describes_crate(name) || !self.inherited.contains(&files::digest((name, &*value)))
        });
        // Its file descriptors mean nothing to a later process.
        variables.remove("CARGO_MAKEFLAGS");
        variables
    }
}
