//! The options. The module `build` acts on them.

use std::path::{Path, PathBuf};

use crate::{Backend, DebugInfo, EmitOption, NvvmArch};

/// Declares the struct with a field and a setter for each of the plain options.
macro_rules! builder {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr,)*) => {
        /// How to compile a kernel crate. Set options with the methods or the fields, then call
        /// [`build`](Self::build).
        ///
        /// Relative paths start at the current folder, which for a build script is its package's.
        #[derive(Clone, Debug, Hash)]
        #[must_use = "nothing is compiled until `build` is called"]
        pub struct CudaBuilder {
            pub(crate) path_to_crate: PathBuf,
            pub(crate) settings: Vec<(String, String)>,
            /// Whether to use cargo's `release` profile, or else `dev`. Default: true.
            pub release: bool,
            /// Where to copy the PTX.
            pub ptx_file_copy_path: Option<PathBuf>,
            /// Whether to keep the LLVM module beside the PTX, and in which form.
            pub emit: Option<EmitOption>,
            /// Where to keep the text that libNVVM or llc is fed.
            pub final_module_path: Option<PathBuf>,
            /// The record from which each kernel takes its winning variant.
            pub winners: Option<PathBuf>,
            /// More arguments for cargo.
            pub build_args: Vec<String>,
            $($(#[$doc])* pub $name: $type,)*
        }

        impl CudaBuilder {
            /// The defaults, for the crate in the folder `path_to_crate_root`.
            pub fn new(path_to_crate_root: impl AsRef<Path>) -> Self {
                Self {
                    path_to_crate: path_to_crate_root.as_ref().to_owned(),
                    settings: Vec::new(),
                    release: true,
                    ptx_file_copy_path: None,
                    emit: None,
                    final_module_path: None,
                    winners: None,
                    build_args: Vec::new(),
                    $($name: $default,)*
                }
            }

            $(
                $(#[$doc])*
                pub fn $name(mut self, $name: $type) -> Self {
                    self.$name = $name;
                    self
                }
            )*
        }
    };
}

builder! {
    /// The backend, unless the variable `OXIDE_BACKEND` names one. Default: libNVVM.
    backend: Backend = Backend::Nvvm,
    /// The GPU architecture. It also sets `cfg(target_feature = "compute_NN")` for each level that it
    /// includes. Default: `Compute75`.
    arch: NvvmArch = NvvmArch::default(),
    /// Whether the generated code is optimized, on either backend. If not, see
    /// [`LoadHints`](crate::LoadHints). Default: true.
    nvvm_opts: bool = true,
    /// Whether subnormal `f32` values are flushed to zero. Default: false.
    ftz: bool = false,
    /// Whether the `f32` square root is approximate. Default: false.
    fast_sqrt: bool = false,
    /// Whether `f32` division is approximate. Default: false.
    fast_div: bool = false,
    /// Whether a multiply and an add may fuse. If not, only `mul_add` does. Default: true.
    fma_contraction: bool = true,
    /// Whether calls into the `libm` crate become libdevice calls. Default: true.
    override_libm: bool = true,
    /// Whether immutable statics go to constant memory, as many as fit in its 64 KB. Default: false.
    use_constant_memory_space: bool = false,
    /// The debug information. Default: none.
    debug: DebugInfo = DebugInfo::None,
    /// Whether a build that is not `release` gets line tables. Default: true.
    generate_line_info: bool = true,
    /// Whether to inline everything, abort at once on a panic, and set `cfg(optix)`. Default: false.
    optix: bool = false,
}

impl CudaBuilder {
    /// Whether to use cargo's `release` profile, or else `dev`, with debug assertions, overflow checks and
    /// panic messages. It also sets `nvvm_opts`. Default: true.
    pub fn release(mut self, release: bool) -> Self {
        self.release = release;
        self.nvvm_opts(release)
    }

    /// Copies the PTX to this file, and makes its folder if need be.
    pub fn copy_to(mut self, path: impl AsRef<Path>) -> Self {
        self.ptx_file_copy_path = Some(path.as_ref().to_owned());
        self
    }

    /// Keeps the LLVM module as text, at the PTX's path with the extension `ll`, and not as bitcode.
    pub fn emit_llvm_ir(self, emit_llvm_ir: bool) -> Self {
        self.choose_emit(EmitOption::LlvmIr, emit_llvm_ir)
    }

    /// Keeps the LLVM module as bitcode, at the PTX's path with the extension `bc`, and not as text.
    pub fn emit_llvm_bitcode(self, emit_llvm_bitcode: bool) -> Self {
        self.choose_emit(EmitOption::Bitcode, emit_llvm_bitcode)
    }

    fn choose_emit(mut self, form: EmitOption, wanted: bool) -> Self {
        self.emit = if wanted { Some(form) } else { self.emit.filter(|&chosen| chosen != form) };
        self
    }

    /// Keeps the text that libNVVM or llc is fed in this file.
    pub fn final_module_path(mut self, path: impl AsRef<Path>) -> Self {
        self.final_module_path = Some(path.as_ref().to_owned());
        self
    }

    /// Takes each kernel from its winning variant in this record, which `oxide-pipeline`'s stage `compare`
    /// writes. Other kernels get `backend`. A variant with other float options than this builder's is never taken.
    pub fn winners(mut self, path: impl AsRef<Path>) -> Self {
        self.winners = Some(path.as_ref().to_owned());
        self
    }

    /// Adds arguments for cargo, such as `["--features", "fast"]`.
    pub fn build_args(mut self, args: &[impl AsRef<str>]) -> Self {
        self.build_args.extend(args.iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    /// Passes `--set NAME=VALUE` to `oxide-pipeline compile`, after all other options. It reaches those that
    /// have no method: `.set("panic", "report")`. The value is YAML.
    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.settings.push((name.to_owned(), value.to_owned()));
        self
    }
}
