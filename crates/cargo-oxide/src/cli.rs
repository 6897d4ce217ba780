//! The command line. What is not ours is cargo's.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::commands::{COMMANDS, Subcommand};
use crate::error::{Error, Result};

/// Cargo's flags that take a value, which must not be taken for a word of ours.
const CARGO_VALUE_FLAGS: &[&str] = &[
    "-p",
    "--package",
    "--exclude",
    "--bin",
    "--example",
    "--test",
    "--bench",
    "-F",
    "--features",
    "-j",
    "--jobs",
    "--target",
    "--color",
    "-Z",
];

/// cuda-builder reads it too.
pub const BACKEND_VARIABLE: &str = "OXIDE_BACKEND";

#[derive(Default)]
pub struct DeviceOptions {
    pub arch: Option<String>,
    pub backend: Option<String>,
    pub no_fmad: bool,
    pub lineinfo: bool,
    pub emit_nvvm_ir: bool,
    pub pipeline: Option<PathBuf>,
    pub winners: Option<PathBuf>,
    pub settings: Vec<String>,
}

#[derive(Default)]
pub struct CargoOptions {
    pub arguments: Vec<OsString>,
    /// Those of `arguments` that tell `cargo metadata` where the workspace and its target folder are.
    pub locating: Vec<OsString>,
    pub target_dir: Option<OsString>,
    pub has_profile: bool,
    pub packages: Vec<String>,
    pub message_formats: Vec<String>,
    /// What follows `--`.
    pub trailing: Vec<OsString>,
}

#[derive(Default)]
pub struct Options {
    pub device: DeviceOptions,
    pub cargo: CargoOptions,
    /// The flags of this command alone, each with its value or an empty one. Its operand has its name here too.
    own: Vec<(&'static str, String)>,
}

pub enum Request {
    Help(Option<&'static Subcommand>),
    Version,
    Run(&'static Subcommand, Box<Options>),
}

impl Options {
    pub fn own(&self, flag: &str) -> Option<String> {
        self.own.iter().rfind(|(name, _)| *name == flag).map(|(_, value)| value.clone())
    }
}

fn subcommand(name: &OsString) -> Result<&'static Subcommand> {
    COMMANDS.iter().find(|command| name == command.name).ok_or_else(|| {
        Error::usage(format!("there is no command `{}`", name.display()))
            .help("`cargo oxide --help` lists them")
    })
}

pub fn parse(arguments: &[OsString]) -> Result<Request> {
    // Cargo passes the subcommand's name first.
    let arguments = arguments.strip_prefix(&["oxide".into()]).unwrap_or(arguments);
    let Some((name, rest)) = arguments.split_first() else {
        return Err(Error::rendered(crate::commands::help(None), true));
    };
    match name.to_str() {
        Some("-h" | "--help" | "help") => Ok(Request::Help(rest.first().map(subcommand).transpose()?)),
        Some("-V" | "--version") => Ok(Request::Version),
        _ => parse_options(subcommand(name)?, rest),
    }
}

fn parse_options(command: &'static Subcommand, arguments: &[OsString]) -> Result<Request> {
    let mut options = Options::default();
    let Options { device, cargo, own } = &mut options;
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let (flag, joined) = match text.split_once('=') {
            Some((flag, value)) if flag.starts_with("--") => (flag, Some(value)),
            _ => (&*text, None),
        };
        let mut value = || match joined {
            Some(value) => Ok(value.to_owned()),
            None => match words.next().map(|word| word.to_str()) {
                Some(Some(value)) => Ok(value.to_owned()),
                Some(None) => Err(Error::usage(format!("the value of {flag} is not UTF-8"))),
                None => Err(Error::usage(format!("{flag} needs a value"))),
            },
        };
        let switch = || match joined {
            Some(_) => Err(Error::usage(format!("{flag} takes no value"))),
            None => Ok(true),
        };

        if let Some(known) = command.flags.iter().find(|known| known.name == flag) {
            own.push((
                known.name,
                if known.value.is_empty() { switch().map(|_| String::new()) } else { value() }?,
            ));
            continue;
        }
        match flag {
            "-h" | "--help" => return Ok(Request::Help(Some(command))),
            "--" => cargo.trailing.extend(words.by_ref().cloned()),
            "--arch" if command.builds => device.arch = Some(value()?),
            "--backend" if command.builds => device.backend = Some(backend(flag, value()?)?),
            "--no-fmad" if command.builds => device.no_fmad = switch()?,
            "--lineinfo" if command.builds => device.lineinfo = switch()?,
            "--emit-nvvm-ir" if command.builds => device.emit_nvvm_ir = switch()?,
            "--pipeline" if command.builds => device.pipeline = Some(value()?.into()),
            "--winners" if command.builds => device.winners = Some(value()?.into()),
            "--set" if command.builds => device.settings.push(value()?),
            "--message-format" => cargo.message_formats.extend(value()?.split(',').map(str::to_owned)),
            "--debug" => {
                cargo.has_profile = switch()?;
                cargo.arguments.push("--profile=dev".into());
            }
            "-r" | "--release" => {
                cargo.has_profile = true;
                cargo.arguments.push(word.clone());
            }
            _ if CARGO_VALUE_FLAGS.contains(&flag)
                || ["--profile", "--target-dir", "--manifest-path", "--config"].contains(&flag) =>
            {
                let value = value()?;
                let pair = [OsString::from(flag), OsString::from(&value)];
                match flag {
                    "--profile" => cargo.has_profile = true,
                    "--target-dir" => cargo.target_dir = Some(value.into()),
                    "--manifest-path" | "--config" => cargo.locating.extend(pair.clone()),
                    "-p" | "--package" => cargo.packages.push(value),
                    _ => {}
                }
                cargo.arguments.extend(pair);
            }
            _ if flag.starts_with('-') => cargo.arguments.push(word.clone()),
            _ => match command.operand {
                Some(name) if own.iter().all(|(given, _)| *given != name) => {
                    own.push((name, text.into_owned()))
                }
                // As in `cargo run`, the program's arguments start at the first word that is no flag.
                _ if command.starts_program => {
                    cargo.trailing.extend([word].into_iter().chain(words.by_ref()).cloned())
                }
                _ => cargo.arguments.push(word.clone()),
            },
        }
    }
    // A config makes its own choice.
    if let (None, None, Ok(name)) = (&device.backend, &device.pipeline, std::env::var(BACKEND_VARIABLE)) {
        device.backend = (!name.is_empty()).then(|| backend(BACKEND_VARIABLE, name)).transpose()?;
    }
    Ok(Request::Run(command, Box::new(options)))
}

fn backend(source: &str, name: String) -> Result<String> {
    match name.as_str() {
        "llc" | "nvvm" => Ok(name),
        _ => Err(Error::usage(format!("{source} is llc or nvvm, not `{name}`"))),
    }
}
