//! From a builder's options to a run of the engine.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::engine::{Engine, quoted, quoted_path};
use crate::error::failed;
use crate::{CudaBuilder, CudaBuilderError, DebugInfo, EmitOption, LoadHints, environment, watch};

impl CudaBuilder {
    /// Compiles the crate, and returns the path of its PTX, or of the copy if `copy_to` asks for one.
    ///
    /// Tells cargo to show the compiler's warnings, and to run the build script again when anything that the
    /// PTX was made from changes.
    pub fn build(mut self) -> Result<PathBuf, CudaBuilderError> {
        let result = self.compile();
        if result.is_err() {
            // The script may go on without the PTX, and there is no telling which edit will cure it.
            watch::always();
        }
        result
    }

    fn compile(&mut self) -> Result<PathBuf, CudaBuilderError> {
        let source = self.path_to_crate.canonicalize();
        let source =
            source.map_err(|_| CudaBuilderError::CratePathDoesntExist(self.path_to_crate.clone()))?;
        if !source.ends_with("Cargo.toml") && !source.join("Cargo.toml").is_file() {
            return Err(failed(format!(
                "{} is not a crate: name a folder with a Cargo.toml",
                source.display()
            )));
        }
        environment::refuse_nesting().map_err(failed)?;
        if let Some(chosen) = watch::variable("OXIDE_BACKEND") {
            let parsed = chosen.to_string_lossy().parse();
            self.backend = parsed.map_err(|error| failed(format!("OXIDE_BACKEND: {error}")))?;
        }
        let engine = Engine::find().map_err(failed)?;

        let ptx = self.ptx_path(&source);
        let dep_info = ptx.with_extension("d");
        let settings = self.engine_settings(&ptx, &dep_info).map_err(failed)?;
        engine.compile(&source, &ptx, self.winners.as_deref(), &settings).map_err(failed)?;

        let read = |path: &Path| {
            fs::read_to_string(path)
                .map_err(|error| failed(format!("cannot read {}: {error}", path.display())))
        };
        let text = read(&ptx)?;
        if LoadHints::of(&text).unoptimized {
            watch::warn(
                "the PTX is unoptimized: load it at JIT level 0, as `cuda_builder::LoadHints` explains",
            );
        }
        if let Some(copy) = &self.ptx_file_copy_path {
            write_if_changed(copy, &text).map_err(CudaBuilderError::FailedToCopyPtxFile)?;
        }
        let module = self.kept_module(&ptx).map(|(_, path)| path);
        let outputs = [&self.ptx_file_copy_path, &self.final_module_path, &module];
        watch::inputs(&read(&dep_info)?, outputs.into_iter().flatten());
        Ok(self.ptx_file_copy_path.take().unwrap_or(ptx))
    }

    /// Each set of options has a folder of its own, so that one script can build a crate several times.
    fn ptx_path(&self, source: &Path) -> PathBuf {
        let package = if source.is_dir() { source } else { source.parent().unwrap_or(source) };
        let out = env::var_os("OUT_DIR").map_or_else(|| package.join("target"), PathBuf::from);
        let mut options = DefaultHasher::new();
        self.hash(&mut options);
        let name = package.file_name().unwrap_or_default().to_string_lossy().replace('-', "_");
        out.join(format!("cuda-builder/{}-{:016x}/{name}.ptx", self.backend, options.finish()))
    }

    /// The engine's option for `emit`, and the file.
    fn kept_module(&self, ptx: &Path) -> Option<(&'static str, PathBuf)> {
        let (option, extension) = match self.emit? {
            EmitOption::LlvmIr => ("emit_llvm_ir", "ll"),
            EmitOption::Bitcode => ("emit_llvm_bitcode", "bc"),
        };
        Some((option, self.ptx_file_copy_path.as_deref().unwrap_or(ptx).with_extension(extension)))
    }

    /// Each is a name and a YAML value, for `--set`.
    fn engine_settings(&self, ptx: &Path, dep_info: &Path) -> Result<Vec<(String, String)>, String> {
        let mut settings = Vec::new();
        let mut set = |name: &str, value: String| settings.push((name.to_owned(), value));
        macro_rules! set_from_fields {
            ($($name:ident),*) => { $(set(stringify!($name), self.$name.to_string());)* };
        }
        set_from_fields!(backend, arch, release, nvvm_opts, ftz, fast_sqrt, fast_div, fma_contraction);
        set_from_fields!(override_libm, use_constant_memory_space, generate_line_info, optix);
        match self.debug {
            DebugInfo::None => set("debug", "none".to_owned()),
            DebugInfo::LineTables => set("debug", "line-tables".to_owned()),
        }
        let arguments: Vec<String> = self.build_args.iter().map(|argument| quoted(argument)).collect();
        set("build_args", format!("[{}]", arguments.join(", ")));
        set("dep_info", quoted_path(dep_info)?);
        if let Some(path) = &self.final_module_path {
            set("final_module_path", quoted_path(path)?);
        }
        if let Some((option, path)) = self.kept_module(ptx) {
            set(option, quoted_path(&path)?);
        }
        settings.extend(self.settings.iter().cloned());
        Ok(settings)
    }
}

/// A copy outside `OUT_DIR` is shared by all profiles, and cargo rebuilds whatever includes a file that was
/// written again.
fn write_if_changed(path: &Path, text: &str) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| replace(path, text));
    written.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}

/// In one step, so that neither a kill nor a full disk leaves half a file. A link stays a link.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return fs::write(path, text);
    }
    let mut draft = path.clone().into_os_string();
    draft.push(format!(".partial-{}", std::process::id()));
    fs::write(&draft, text).and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}
