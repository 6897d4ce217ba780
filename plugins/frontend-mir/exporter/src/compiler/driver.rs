//! Runs rustc up to the end of analysis.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rustc_middle::ty::{TyCtxt, TypingEnv};
use rustc_span::def_id::{CrateNum, LOCAL_CRATE};

use super::Compiler;
use crate::options::Options;

/// Calls `export` if the crate has no errors. Fails if rustc or `export` reported any.
pub fn run(options: &Options, export: impl Fn(&Compiler<'_>) + Sync) -> ExitCode {
    let mut arguments = vec!["oxide-mir-export".to_owned()];
    arguments.extend(options.rustc_arguments.iter().cloned());
    // The exporter generates no code, and may be built against a compiler that has no LLVM.
    arguments.extend(["-Zcodegen-backend=dummy", "--emit=metadata"].map(String::from));

    let result = rustc_public::run_with_tcx!(&arguments, |tcx| {
        let compiler = Compiler::new(tcx, &options.user_crates);
        if !compiler.has_errors() {
            export(&compiler);
        }
        std::ops::ControlFlow::<(), ()>::Break(())
    });
    match result {
        Err(rustc_public::CompilerError::Failed) => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}

impl<'tcx> Compiler<'tcx> {
    fn new(tcx: TyCtxt<'tcx>, user_metadata: &[PathBuf]) -> Self {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let user_metadata: Vec<PathBuf> = user_metadata.iter().map(|path| real(path)).collect();
        let is_user = |&krate: &CrateNum| {
            tcx.used_crate_source(krate).paths().any(|path| user_metadata.contains(&real(path)))
        };
        let user_crates = tcx.crates(()).iter().copied().filter(is_user).chain([LOCAL_CRATE]).collect();
        Self { tcx, env: TypingEnv::fully_monomorphized(), user_crates, link_names: OnceCell::new() }
    }
}
