//! Chooses between NVIDIA's driver and the emulator, and finds functions in the one chosen.

use std::ffi::c_void;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::{env, error, fmt, ptr};

use crate::failures::{self, Failure};
use crate::{
    CUresult, cudaError_enum_CUDA_ERROR_INVALID_VALUE as INVALID_VALUE,
    cudaError_enum_CUDA_ERROR_NO_DEVICE as NO_DEVICE,
    cudaError_enum_CUDA_ERROR_NOT_SUPPORTED as NOT_SUPPORTED,
    cudaError_enum_CUDA_ERROR_SHARED_OBJECT_INIT_FAILED as BROKEN, cudaError_enum_CUDA_SUCCESS as SUCCESS,
};

const DRIVER: &str = "libcuda.so.1";
const EMULATOR: &str = "lib/liboxide-emulator.so";

static LIBRARY: OnceLock<Result<Library, LoadError>> = OnceLock::new();

/// The library that serves this process's calls. It is never unloaded.
#[derive(Debug)]
pub struct Library {
    handle: libloading::Library,
    path: PathBuf,
}

/// Why there is no [`Library`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    code: CUresult,
    reason: String,
}

/// Loads the library that `OXIDE_DEVICE` chooses, unless that has been tried already.
///
/// `gpu` is NVIDIA's `libcuda.so.1`, and `cpu` the emulator. `auto`, the default, takes the emulator only where no
/// driver is installed. The emulator is that of [`home()`]. Its use is announced on standard error.
pub fn library() -> Result<&'static Library, &'static LoadError> {
    LIBRARY.get_or_init(load).as_ref()
}

/// The library, if an earlier call has loaded it.
pub fn loaded_library() -> Option<&'static Library> {
    LIBRARY.get()?.as_ref().ok()
}

fn load() -> Result<Library, LoadError> {
    let device = env::var_os("OXIDE_DEVICE").unwrap_or_default();
    let (library, why) = match &*device.to_string_lossy() {
        "cpu" => emulator("OXIDE_DEVICE is `cpu`")?,
        "" | "auto" => match driver()? {
            Some(driver) => (driver, "libcuda.so.1 is the emulator"),
            None => emulator("no NVIDIA driver is installed")?,
        },
        "gpu" => {
            return driver()?.filter(|driver| !driver.is_emulator()).ok_or_else(|| LoadError {
                code: NO_DEVICE,
                reason: format!("OXIDE_DEVICE is `gpu`, but NVIDIA's driver ({DRIVER}) was not found"),
            });
        }
        other => {
            let reason = format!("OXIDE_DEVICE is `{other}`, and must be `auto`, `gpu` or `cpu`");
            return Err(LoadError { code: INVALID_VALUE, reason });
        }
    };
    if library.is_emulator() {
        // Unlike `eprintln!`, this cannot panic, and a test harness does not hide it.
        let _ = io::stderr().write_all(format!("note: kernels run on the CPU emulator ({why})\n").as_bytes());
    }
    Ok(library)
}

/// Only the library's own absence is `None`. A damaged one, or one that lacks a dependency, is a broken driver.
fn driver() -> Result<Option<Library>, LoadError> {
    let absent = |text: &str| {
        // The middle of the message is in the user's language, if the program has set a locale.
        let no_such_file = io::Error::from_raw_os_error(2).to_string();
        text.starts_with(&format!("{DRIVER}: "))
            && no_such_file.split(" (").next().is_some_and(|s| text.ends_with(s))
    };
    match Library::open(Path::new(DRIVER)) {
        Ok(library) => Ok(Some(library)),
        Err(text) if absent(&text) => Ok(None),
        Err(text) => Err(LoadError {
            code: BROKEN,
            reason: format!(
                "the NVIDIA driver cannot be loaded: {text}\nCheck it with nvidia-smi, or set OXIDE_DEVICE=cpu."
            ),
        }),
    }
}

/// The folder above `bin/oxide-pipeline`: `OXIDE_HOME`, else the home that this program was built with, else that of
/// the first `oxide-pipeline` on `PATH`. The error says how to fix it.
pub fn home() -> Result<PathBuf, String> {
    crate::home::find_home(option_env!("OXIDE_HOME").map(|home| Path::new(home).join("bin")))
}

/// [`home()`], if there is one.
pub fn homes() -> impl Iterator<Item = PathBuf> {
    home().into_iter()
}

fn emulator(why: &'static str) -> Result<(Library, &'static str), LoadError> {
    let home = home().map_err(|problem| LoadError {
        code: NO_DEVICE,
        reason: format!("{why}, and the CPU emulator was not found: {problem}"),
    })?;
    let broken = |text| LoadError { code: BROKEN, reason: format!("the emulator cannot be loaded: {text}") };
    Ok((Library::open(&home.join(EMULATOR)).map_err(broken)?, why))
}

impl Library {
    fn open(path: &Path) -> Result<Self, String> {
        // SAFETY: the initializers of the driver and of the emulator ask nothing of the program.
        let handle = unsafe { libloading::Library::new(path) }.map_err(|error| error.to_string())?;
        Ok(Self { handle, path: path.into() })
    }

    /// Whether kernels run on the CPU.
    pub fn is_emulator(&self) -> bool {
        self.symbol("oxide_emulator_set_reporter").is_some()
    }

    /// The name under which it was loaded.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The address of a function, for those that this crate does not declare.
    pub fn symbol(&self, name: &str) -> Option<*mut c_void> {
        // SAFETY: any symbol's address is a valid raw pointer.
        unsafe { self.handle.get::<*mut c_void>(name.as_bytes()) }.ok().map(|address| *address)
    }
}

impl LoadError {
    /// What every call returns in consequence.
    pub fn code(&self) -> CUresult {
        self.code
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl error::Error for LoadError {}

/// A function of the library, found when first called.
pub(crate) struct Symbol {
    name: &'static str,
    address: AtomicPtr<c_void>,
}

impl Symbol {
    pub(crate) const fn new(name: &'static str) -> Self {
        Self { name, address: AtomicPtr::new(ptr::null_mut()) }
    }

    /// Gives the address to `invoke`, and notes a failure.
    pub(crate) fn call(&self, invoke: &dyn Fn(*mut c_void) -> CUresult) -> CUresult {
        let (code, detail) = match self.address() {
            Ok(address) => (invoke(address), String::new()),
            Err(LoadError { code, reason }) => (code, reason),
        };
        if code != SUCCESS {
            let call = self.name.split('_').next().unwrap_or(self.name);
            failures::note(Failure { code, call, detail });
        }
        code
    }

    fn address(&self) -> Result<*mut c_void, LoadError> {
        let known = self.address.load(Ordering::Acquire);
        if !known.is_null() {
            return Ok(known);
        }
        let library = library().map_err(Clone::clone)?;
        let found = library.symbol(self.name).ok_or_else(|| LoadError {
            code: NOT_SUPPORTED,
            reason: match library.is_emulator() {
                true => format!("the CPU emulator has no {}; this needs a GPU", self.name),
                false => format!("this NVIDIA driver has no {}; update it", self.name),
            },
        })?;
        self.address.store(found, Ordering::Release);
        Ok(found)
    }
}
