//! `doctor`: the engine's own checks, and those of what only programs need.

use std::path::Path;

use super::run::find_cuda_tool;
use crate::cli::Options;
use crate::engine::{self, Engine};
use crate::error::{Context, Error, Result};
use crate::files;
use crate::gpu::Device;

fn existing(path: &Path) -> Result<String> {
    let path = path.canonicalize().cannot(format_args!("find {}", path.display()));
    path.map(|path| path.display().to_string())
        .map_err(|error| error.help("build or install oxide-pipeline again"))
}

fn device() -> Result<String> {
    Ok(match Device::find()? {
        Device::Gpu { arch } => format!("a GPU, {arch}"),
        emulator => format!("the CPU emulator, {}", emulator.arch()),
    })
}

fn optional(tool: &str, command: &str) -> Result<String> {
    let missing = || format!("not found; only `cargo oxide {command}` on a GPU needs it");
    Ok(find_cuda_tool(tool).map_or_else(missing, |path| path.display().to_string()))
}

pub fn doctor(options: Options) -> Result<()> {
    super::refuse_unknown(options.cargo.arguments.iter().chain(&options.cargo.trailing))?;
    let engine = Engine::find()?;
    let checks = [
        ("cargo-oxide", existing(&engine::own_path()?)),
        ("crates", existing(&engine.share().join("crates"))),
        ("emulator", existing(&engine.home.join("lib/liboxide-emulator.so"))),
        ("device", device()),
        ("compute-sanitizer", optional("compute-sanitizer", "sanitize")),
        ("cuda-gdb", optional("cuda-gdb", "debug")),
    ];
    let mut problems = String::new();
    for (name, finding) in checks {
        match finding {
            Ok(text) => files::print(&format!("{name}: {text}\n"))?,
            Err(error) => problems += &error.text,
        }
    }
    let install = options.own("--install").map(|_| "--install");
    let stages_ready =
        engine.command("doctor").args(install).status().cannot("run oxide-pipeline")?.success();
    if stages_ready && problems.is_empty() { Ok(()) } else { Err(Error::rendered(problems, false)) }
}
