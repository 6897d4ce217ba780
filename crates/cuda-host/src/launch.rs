//! A launch that is ready to be enqueued.

use std::sync::Arc;

use cuda_core::{
    CudaFunction, CudaModule, CudaStream, DriverError, KernelLaunchContract, LaunchAttributes, LaunchConfig,
    LaunchContractError, PreparedLaunch, sys,
};

use crate::addresses::{self, Borrows};
use crate::{Entry, KernelArguments, overlap};

/// An entry, its geometry, and arguments that were checked against it. It keeps the module loaded.
#[derive(Clone, Debug)]
pub struct KernelLaunch {
    function: CudaFunction,
    config: LaunchConfig,
    attributes: LaunchAttributes,
    arguments: KernelArguments,
}

impl KernelLaunch {
    /// A launch of the kernel whose `__k_CudaKernel` is `K`.
    ///
    /// # Safety
    /// An argument for a parameter that holds references must have that parameter's type, since this reads them.
    pub unsafe fn new<K: Entry>(
        module: &Arc<CudaModule>,
        config: LaunchConfig,
        arguments: KernelArguments,
    ) -> Result<Self, DriverError> {
        // SAFETY: the caller's promise.
        unsafe { Self::checked::<K>(entry::<K>(module)?, config, arguments, Borrows::Caller) }
    }

    /// A launch that meets the kernel's contract.
    ///
    /// # Safety
    /// As for [`new`](Self::new).
    pub unsafe fn prepared<K: Entry + KernelLaunchContract>(
        module: &Arc<CudaModule>,
        prepared: &PreparedLaunch<K>,
        arguments: KernelArguments,
    ) -> Result<Self, LaunchContractError> {
        if let Some(breach) = arguments.breach {
            return Err(breach.error(K::NAME));
        }
        // Only this module's code was vouched for, and it may be on another device.
        let function = entry::<K>(module)?;
        if function.cu_function() != prepared.function().cu_function() {
            prepared.for_function(function.clone())?;
        }
        // SAFETY: the caller's promise.
        Ok(unsafe { Self::checked::<K>(function, prepared.config(), arguments, Borrows::Nobody) }?)
    }

    unsafe fn checked<K: Entry>(
        function: CudaFunction,
        config: LaunchConfig,
        mut arguments: KernelArguments,
        borrows: Borrows,
    ) -> Result<Self, DriverError> {
        let signature = function.signature()?;
        let fits = arguments
            .require_device(function.context().ordinal())
            .and_then(|()| arguments.fit(&signature.sizes));
        let problem = match fits {
            // SAFETY: the caller's promise.
            Ok(()) => unsafe { addresses::problem(&arguments, &signature, function.context(), borrows) }?,
            Err(problem) => Some(problem),
        };
        if let Some(problem) = problem {
            let detail = format!("cannot launch `{}`: {problem}", K::NAME);
            return Err(DriverError::new(sys::cudaError_enum_CUDA_ERROR_INVALID_VALUE, "a launch", detail));
        }
        overlap::warn(K::NAME, &arguments);
        Ok(Self { function, config, attributes: attributes_of::<K>(), arguments })
    }

    /// The entry.
    pub fn function(&self) -> &CudaFunction {
        &self.function
    }

    /// Enqueues it, and does not wait.
    ///
    /// # Safety
    /// The arguments must have the types of the kernel's parameters, and what they point to must stay valid until it has
    /// run. The kernel must be sound with them and with this geometry.
    pub unsafe fn enqueue(&self, stream: &CudaStream) -> Result<(), DriverError> {
        self.arguments.buffers.iter().try_for_each(|&(address, _)| stream.guard_buffer(address, true))?;
        // SAFETY: the count and the sizes are the entry's, and the rest is the caller's promise.
        unsafe { self.function.launch(stream, self.config, self.attributes, &mut self.arguments.pointers()) }
    }
}

pub(crate) const fn attributes_of<K: Entry>() -> LaunchAttributes {
    let cluster_dim = if K::RULES.cluster.0 == 0 { None } else { Some(K::RULES.cluster) };
    LaunchAttributes { cluster_dim, cooperative: K::RULES.cooperative }
}

pub(crate) fn entry<K: Entry>(module: &Arc<CudaModule>) -> Result<CudaFunction, DriverError> {
    let name = K::entry_name();
    if name == K::NAME {
        return module.load_function(name);
    }
    module.find_function(name)?.ok_or_else(|| {
        let detail = format!(
            "the module has no `{name}`, which is `{}`. Only a module built with this very program has its instances",
            std::any::type_name::<K>()
        );
        DriverError::new(sys::cudaError_enum_CUDA_ERROR_NOT_FOUND, "cuModuleGetFunction", detail)
    })
}
