//! `run`, `sanitize` and `debug`. Each ends by becoming the program or its tool, whose status is then ours.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use crate::cargo::Build;
use crate::cli::Options;
use crate::engine::Engine;
use crate::error::{Context, Error, Result};
use crate::files;
use crate::gpu::Device;

const SANITIZER_TOOLS: [&str; 4] = ["memcheck", "racecheck", "synccheck", "initcheck"];

/// Builds the program, and gives the command that runs it, under `tool` if there is one.
fn prepare(options: Options, tool: Option<Command>) -> Result<Command> {
    let built = Build::new(options)?.build_program()?;
    let program = built.program.ok_or_else(|| Error::failed("cargo named no program to run"))?;
    let mut command = match tool {
        Some(mut tool) => {
            tool.arg(&program.path);
            tool
        }
        None => Command::new(&program.path),
    };
    if let Some(folder) = program.environment.get("CARGO_MANIFEST_DIR") {
        command.current_dir(folder);
    }
    command.args(program.arguments).envs(program.environment);
    Ok(command)
}

fn become_command(command: &mut Command) -> Result<()> {
    let cause = command.exec();
    Err(cause).cannot(format_args!("run {}", command.get_program().display()))
}

/// A program of the full CUDA toolkit, which the engine's own lacks.
pub fn find_cuda_tool(name: &str) -> Option<PathBuf> {
    let named = ["CUDA_HOME", "CUDA_PATH"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    let engines = Engine::find().and_then(|engine| engine.tools()).map(|tools| tools.cuda.clone());
    let toolkits = named.chain(engines).chain(["/usr/local/cuda".into()]).map(|root| root.join("bin"));
    files::find_program(name, files::path_variable("PATH").into_iter().chain(toolkits))
}

fn cuda_tool(name: &str) -> Result<Command> {
    find_cuda_tool(name).map(Command::new).ok_or_else(|| {
        Error::failed(format!("{name} was not found"))
            .help("it is part of the CUDA toolkit: put it on PATH, or set CUDA_HOME to the toolkit's folder")
    })
}

pub fn run(options: Options) -> Result<()> {
    become_command(&mut prepare(options, None)?)
}

pub fn sanitize(mut options: Options) -> Result<()> {
    let tool = options.own("--tool").unwrap_or_else(|| SANITIZER_TOOLS[0].to_owned());
    if !SANITIZER_TOOLS.contains(&tool.as_str()) {
        return Err(Error::usage(format!("--tool is one of {}, not `{tool}`", SANITIZER_TOOLS.join(", "))));
    }
    options.device.lineinfo = true;
    if let Device::Gpu { .. } = Device::find()? {
        let mut sanitizer = cuda_tool("compute-sanitizer")?;
        sanitizer.args(["--tool", &tool, "--error-exitcode", "1"]);
        return become_command(&mut prepare(options, Some(sanitizer))?);
    }

    if tool == "initcheck" {
        return Err(Error::failed("initcheck needs a GPU: the emulator does not track uninitialized memory"));
    }
    let mut command = prepare(options, None)?;
    if tool == "racecheck" {
        command.env("OXIDE_EMULATOR_RACES", "1");
    }
    eprintln!(
        "{:>12} on the CPU emulator, whose checks stand in for compute-sanitizer's {tool}",
        "Sanitizing"
    );
    become_command(command.env("OXIDE_DEVICE", "cpu"))
}

pub fn debug(mut options: Options) -> Result<()> {
    let mut debugger = cuda_tool("cuda-gdb")?;
    debugger.args(options.own("--tui").map(|_| "--tui")).arg("--args");
    options.device.lineinfo = true;
    // The host's lines too. The dev profile has them already.
    options.cargo.arguments.extend(["--config", "profile.release.debug=true"].map(Into::into));
    if let Device::Emulator = Device::find()? {
        eprintln!("warning: kernels will run on the CPU emulator, so cuda-gdb can stop only in host code");
    }
    become_command(&mut prepare(options, Some(debugger))?)
}
