//! Runs rustc up to the end of analysis.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::process::ExitCode;

use rustc_codegen_ssa::TargetConfig;
use rustc_codegen_ssa::traits::CodegenBackend;
use rustc_driver::{Callbacks, Compilation};
use rustc_interface::interface;
use rustc_interface::util::DummyCodegenBackend;
use rustc_middle::ty::{TyCtxt, TypingEnv};
use rustc_session::Session;
use rustc_span::Symbol;
use rustc_span::def_id::{CrateNum, LOCAL_CRATE};
use rustc_target::spec::Arch;

use super::Compiler;
use super::program::{self, real_path};
use crate::options::Options;

/// Calls `export` if the crate has no errors. Fails if rustc or `export` reported any.
pub fn run(options: &Options, export: impl Fn(&Compiler<'_>) + Sync) -> ExitCode {
    let mut arguments = vec!["oxide-mir-export".to_owned()];
    arguments.extend(options.rustc_arguments.iter().cloned());
    arguments.push("--emit=metadata".to_owned());
    let mut driver = Driver { options, export: &export };
    rustc_driver::catch_with_exit_code(|| rustc_driver::run_compiler(&arguments, &mut driver))
}

struct Driver<'a> {
    options: &'a Options,
    export: &'a (dyn Fn(&Compiler<'_>) + Sync),
}

impl Callbacks for Driver<'_> {
    /// The exporter generates no code, and may be built against a compiler that has no LLVM.
    fn config(&mut self, config: &mut interface::Config) {
        let cfgs = self.options.program.as_ref().map(|program| program.cfgs.clone());
        if cfgs.is_some() {
            program::configure(config);
        }
        let target_config =
            move |session: &Session| cfgs.as_deref().map_or_else(|| target_config(session), printed_config);
        config.make_codegen_backend = Some(Box::new(|_| {
            Box::new(DummyCodegenBackend { target_config_override: Some(Box::new(target_config)) })
        }));
    }

    fn after_analysis(&mut self, _: &interface::Compiler, tcx: TyCtxt<'_>) -> Compilation {
        let export = || {
            let compiler = Compiler::new(tcx, self.options);
            compiler.check_interface();
            if !compiler.has_errors() {
                (self.export)(&compiler);
            }
        };
        rustc_public::rustc_internal::run(tcx, export).expect("rustc_public is not running yet");
        Compilation::Stop
    }
}

/// A test root must see the `cfg`s that stock rustc gave its dependencies.
fn target_config(session: &Session) -> TargetConfig {
    let mut config = DummyCodegenBackend { target_config_override: None }.target_config(session);
    if session.target.arch == Arch::Nvptx64 {
        config.has_reliable_f128 = false;
        config.has_reliable_f128_math = false;
    }
    config
}

/// A program must see the `cfg`s of its real compilation, since a type's fields may depend on them.
fn printed_config(cfgs: &str) -> TargetConfig {
    let features = cfgs.lines().filter_map(|line| line.strip_prefix("target_feature=\"")?.strip_suffix('"'));
    let features: Vec<Symbol> = features.map(Symbol::intern).collect();
    let is_reliable = |what| cfgs.lines().any(|line| line.strip_prefix("target_has_reliable_") == Some(what));
    TargetConfig {
        target_features: features.clone(),
        unstable_target_features: features,
        has_reliable_f16: is_reliable("f16"),
        has_reliable_f16_math: is_reliable("f16_math"),
        has_reliable_f128: is_reliable("f128"),
        has_reliable_f128_math: is_reliable("f128_math"),
    }
}

impl<'tcx> Compiler<'tcx> {
    fn new(tcx: TyCtxt<'tcx>, options: &Options) -> Self {
        let user_metadata: Vec<PathBuf> = options.user_crates.iter().map(|path| real_path(path)).collect();
        let is_user = |&krate: &CrateNum| match &options.program {
            Some(program) => program::is_users(tcx, krate, program),
            None => tcx.used_crate_source(krate).paths().any(|path| user_metadata.contains(&real_path(path))),
        };
        let dependencies = || tcx.crates(()).iter().copied();
        let user_crates = dependencies().filter(is_user).chain([LOCAL_CRATE]).collect();
        Self {
            tcx,
            env: TypingEnv::fully_monomorphized(),
            user_crates,
            standard_crates: dependencies().filter(|&krate| program::is_in_sysroot(tcx, krate)).collect(),
            owner: options.program.as_ref().map(|program| program::owner(tcx, program)),
            kernel_items: OnceCell::new(),
            link_names: OnceCell::new(),
            device_functions: OnceCell::new(),
        }
    }
}
