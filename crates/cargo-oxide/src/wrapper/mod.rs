//! What cargo runs in place of rustc. It adds the toolchain's flags, and links device code into programs.

mod arguments;
mod bundles;
mod dep_info;
mod doctests;

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use serde_json::json;

use arguments::lists;
pub use arguments::{codegen_option, values};
pub use dep_info::sources;
pub use doctests::rustdoc;

use crate::device;
use crate::error::{Context, Error, Result, exit_code};
use crate::files;
use crate::session::{Input, Session};
use crate::unit::{Crate, Role, Unit};

/// `command` is the compiler, then its arguments.
pub fn rustc(command: &[OsString]) -> Result<ExitCode> {
    // Under clippy, cargo names clippy-driver and then rustc.
    let programs = if Path::new(&command[0]).ends_with("clippy-driver") { 2 } else { 1 };
    let (programs, given) = command.split_at(programs.min(command.len()));
    let mut compiler = Command::new(&programs[0]);
    compiler.args(&programs[1..]);

    let mut arguments = arguments::expand(given)?;
    if doctests::is_doctest(&arguments) {
        return doctests::compile(compiler, arguments);
    }

    // Cargo's questions and build scripts' probes go to the stock compiler.
    let name = std::env::var("CARGO_CRATE_NAME").ok();
    let is_crate = name.is_some() && values(&arguments, "--crate-name").next() == name.as_deref();
    let (Some(name), true) = (name, is_crate && lists(&arguments, "--emit", "dep-info")) else {
        return Err(compiler.args(given).exec()).cannot("run rustc");
    };

    let session = Session::join()?;
    if let Some(target) = values(&arguments, "--target").find(|target| *target != session.toolchain.target) {
        let host = &session.toolchain.target;
        return Ok(fail(&Error::failed(format!("cargo oxide builds programs for {host}, not {target}"))));
    }
    arguments.extend(session.toolchain.flags.iter().cloned());
    compiler.args(given).args(&session.toolchain.flags).env("RUSTC_BOOTSTRAP", "1");

    let mut unit = describe(&session, name, arguments)?;
    let uses_device = unit.krate.name == "cuda_device" || !unit.dependencies.is_empty();
    let recorded = uses_device && lists(&unit.arguments, "--emit", "link");
    files::remove(&unit.folder)?;
    if recorded {
        // Before rustc runs, since cargo starts on a library's users as soon as its metadata is written.
        unit.save()?;
    }
    let links = recorded && matches!(unit.role, Role::Program | Role::Test);
    let embedded = if links { embed(&session, &mut unit, &mut compiler) } else { Ok(Vec::new()) };

    // The engine also fails on an error that is rustc's to report, so rustc speaks first.
    let status = compiler.status().cannot("run rustc")?;
    if !status.success() {
        return Ok(exit_code(status));
    }
    match embedded {
        Ok(warnings) => warnings.iter().for_each(|warning| tell_cargo("warning", warning)),
        Err(error) => {
            unit.outputs.iter().try_for_each(|output| files::remove(output).map(drop))?;
            return Ok(fail(&error));
        }
    }

    let mut inputs = vec![Input::Toolchain];
    let is_ours = session.engine.crates().is_ok_and(|crates| unit.krate.package_folder.starts_with(crates));
    inputs.extend(is_ours.then_some(Input::Crates));
    inputs.extend(links.then_some(Input::DeviceCode));
    inputs.extend(dep_info::names_an_arch(&unit.sources()).then_some(Input::Arch));
    dep_info::add(&unit.dep_info, &session, &inputs)?;
    Ok(ExitCode::SUCCESS)
}

/// Compiles the unit's device code, and has `compiler` link it in. Returns the engine's warnings.
fn embed(session: &Session, unit: &mut Unit, compiler: &mut Command) -> Result<Vec<String>> {
    let warnings = device::compile(session, unit)?;
    if !unit.modules.is_empty() {
        compiler.arg(format!("-Clink-arg={}", bundles::write_object(&session.toolchain, unit)?.display()));
    }
    Ok(warnings)
}

fn describe(session: &Session, name: String, arguments: Vec<String>) -> Result<Unit> {
    let variable = |name| std::env::var(name).cannot(format_args!("read {name}, which cargo sets"));
    let rustc_folder = std::env::current_dir().cannot("find the current folder")?;
    let out_dir = rustc_folder.join(values(&arguments, "--out-dir").last().unwrap_or_default());
    let stem = format!("{name}{}", codegen_option(&arguments, "extra-filename").unwrap_or_default());

    let is = |kind| lists(&arguments, "--crate-type", kind);
    let is_bin = std::env::var_os("CARGO_BIN_NAME").is_some();
    // A test with no harness has no `--test`, and cargo names no crate type for it.
    let role = if arguments.iter().any(|argument| argument == "--test") || lists(&arguments, "--cfg", "test")
    {
        Role::Test
    } else if is("proc-macro") || (name.starts_with("build_script_") && !is_bin) {
        Role::Tool
    } else if is("bin") || is("cdylib") {
        Role::Program
    } else {
        Role::Library
    };

    let externs = values(&arguments, "--extern").filter_map(|named| named.split_once('='));
    let dependencies = externs.filter_map(|(_, file)| Unit::of_library(&session.folder, Path::new(file)));
    let mut environment = session.added_variables();
    environment.insert("RUSTC_BOOTSTRAP".into(), "1".into());
    let libraries = ["rlib", "so", "a"].map(|extension| out_dir.join(format!("lib{stem}.{extension}")));
    Ok(Unit {
        folder: Unit::folder(&session.folder, &out_dir, &stem),
        krate: Crate {
            package: variable("CARGO_PKG_NAME")?,
            package_folder: PathBuf::from(variable("CARGO_MANIFEST_DIR")?),
            name,
            is_bin: is_bin || role == Role::Test,
        },
        role,
        outputs: libraries.into_iter().chain([out_dir.join(&stem)]).collect(),
        dep_info: out_dir.join(format!("{stem}.d")),
        dependencies: dependencies.filter(|unit| unit.role != Role::Tool).map(|unit| unit.folder).collect(),
        compiled_with: String::new(),
        modules: Vec::new(),
        rustc_folder,
        arguments,
        environment,
    })
}

/// Writes a diagnostic in rustc's form, so that cargo counts it, and repeats a warning when nothing is rebuilt.
fn tell_cargo(level: &str, text: &str) {
    let first = text.lines().next().unwrap_or_default();
    let message = first.split_once(": ").map_or(first, |(_, message)| message);
    let diagnostic = json!({
        "$message_type": "diagnostic", "message": message, "code": null, "level": level,
        "spans": [], "children": [], "rendered": format!("{}\n\n", text.trim_end()),
    });
    eprintln!("{diagnostic}");
}

fn fail(error: &Error) -> ExitCode {
    tell_cargo("error", &error.text);
    ExitCode::FAILURE
}
