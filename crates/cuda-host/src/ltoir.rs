//! Loads a package's device code from the files that its build left.

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, error, fmt, fs, io};

use cuda_core::embedded::artifact_bundles_from_current_exe;
use cuda_core::{CudaContext, CudaModule, DriverError, sys};

/// Why [`load_kernel_module`] failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum LtoirError {
    /// There is no file of this name with one of the four endings.
    NotFound(PathBuf),
    /// A file could not be read or written.
    Io(PathBuf, io::Error),
    /// This file could not be compiled, for this reason.
    Compile(PathBuf, String),
    /// The driver refused the code.
    Driver(DriverError),
}

/// Loads `name.ptx`, or else `name.ll`, `name.ltoir` or `name.cubin`, from `CARGO_MANIFEST_DIR` if that is set at run time,
/// and otherwise from the current folder.
///
/// LLVM IR and LTO-IR are first compiled for the context's device, which needs `oxide-pipeline` under `OXIDE_HOME` or on
/// `PATH`. The emulator runs only PTX and LLVM IR.
///
/// A test has kernels and instances that the program's file lacks. So under `cargo oxide test` and `bench`, the name of a crate
/// that is linked into the test gives its embedded code.
pub fn load_kernel_module(ctx: &Arc<CudaContext>, name: &str) -> Result<Arc<CudaModule>, LtoirError> {
    if let Some(ptx) = tested_code(name) {
        return Ok(ctx.load_module_from_image(ptx.as_bytes())?);
    }
    let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| ".".into()));
    for ending in ["ptx", "ll", "ltoir", "cubin"] {
        let file = folder.join(format!("{name}.{ending}"));
        let image = match ending {
            _ if !file.exists() => continue,
            "ll" => compile(ctx, &file, "llvm-ir", "ptx-llc", "ptx")?,
            "ltoir" => compile(ctx, &file, "lto-ir", "ptx-link", "cubin")?,
            _ => fs::read(&file).map_err(at(&file))?,
        };
        return Ok(ctx.load_module_from_image(&image)?);
    }
    let stem = folder.join(name);
    Err(LtoirError::NotFound(std::path::absolute(&stem).unwrap_or(stem)))
}

/// The embedded code of the crate `name`, in a test. Of a library and a binary, the first is the one that a build writes.
fn tested_code(name: &str) -> Option<&'static str> {
    env::var_os("CARGO_OXIDE_TESTING")?;
    let mut modules = artifact_bundles_from_current_exe().ok()?.into_iter().flat_map(|bundle| bundle.modules);
    modules.find(|module| module.id.crate_name == name).map(|module| module.ptx)
}

/// What `stage` makes of a file of this `kind`.
fn compile(
    ctx: &CudaContext,
    file: &Path,
    kind: &str,
    stage: &str,
    ending: &str,
) -> Result<Vec<u8>, LtoirError> {
    let refusal = |reason: String| LtoirError::Compile(file.into(), reason);
    let engine = sys::home().map_err(refusal)?.join("bin/oxide-pipeline");
    let (major, minor) = ctx.compute_capability()?;
    // Such code may use all that this very chip has.
    let arch = format!("sm_{major}{minor}{}", if major >= 9 { "a" } else { "" });

    let scratch = Scratch::new()?;
    let (config, input, made) =
        (scratch.0.join("load.yaml"), scratch.0.join("input"), scratch.0.join("out/made"));
    fs::copy(file, &input).map_err(at(file))?;
    let text = format!(
        "version: 1\nstages:\n  given: {{ use: file, with: {{ path: input, kind: {kind} }} }}\n  \
         made: {{ use: {stage}, from: given, with: {{ arch: {arch} }} }}\n"
    );
    fs::write(&config, text).map_err(at(&config))?;
    let run = Command::new(&engine).arg("run").arg(config).arg("--out").arg(scratch.0.join("out")).output();
    let run = run.map_err(at(&engine))?;
    if !run.status.success() {
        return Err(refusal(String::from_utf8_lossy(&run.stderr).trim().into()));
    }
    let mut outputs = fs::read_dir(&made).map_err(at(&made))?.flatten().map(|entry| entry.path());
    let output = outputs.find(|path| path.extension().is_some_and(|it| it == ending));
    let output = output.ok_or_else(|| refusal(format!("{stage} made no {ending} file")))?;
    fs::read(&output).map_err(at(&output))
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> LtoirError {
    |error| LtoirError::Io(path.into(), error)
}

/// A new folder, which is removed on drop.
struct Scratch(PathBuf);

impl Scratch {
    fn new() -> Result<Self, LtoirError> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        loop {
            let name = format!("cuda-host-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
            let folder = env::temp_dir().join(name);
            match fs::create_dir(&folder) {
                Ok(()) => return Ok(Self(folder)),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(LtoirError::Io(folder, error)),
            }
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

impl fmt::Display for LtoirError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound(stem) => {
                write!(
                    f,
                    "there is no {}.ptx, nor .ll, .ltoir or .cubin. `cargo oxide build` writes the first",
                    stem.display()
                )
            }
            Self::Io(path, error) => write!(f, "cannot use {}: {error}", path.display()),
            Self::Compile(path, reason) => write!(f, "cannot compile {}: {reason}", path.display()),
            Self::Driver(error) => error.fmt(f),
        }
    }
}

impl error::Error for LtoirError {}

impl From<DriverError> for LtoirError {
    fn from(error: DriverError) -> Self {
        Self::Driver(error)
    }
}
