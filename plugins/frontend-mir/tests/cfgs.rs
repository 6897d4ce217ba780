// RUN: %{export} --set mir.source=%s
// RUN: %{show} | grep ^kernel | FileCheck %s --implicit-check-not='kernel {' --check-prefixes=CHECK,DEVICE
// RUN: %{export} --set mir.source=%s --set mir.arch=sm_90a --set mir.optix=true
// RUN: %{show} | grep ^kernel | FileCheck %s --implicit-check-not='kernel {' --check-prefixes=CHECK,DEVICE,HOPPER
// RUN: %{export} --set mir.source=%s --set mir.target=host
// RUN: %{show} | grep ^kernel | FileCheck %s --implicit-check-not='kernel {' --check-prefixes=CHECK,HOST
// RUN: %{show} | FileCheck %s --check-prefix=STD

// CHECK: kernel {name=turing
#[cfg(all(target_feature = "compute_70", target_feature = "compute_75"))]
pub fn cuda_oxide_kernel_turing() {}

// DEVICE: kernel {name=device
#[cfg(all(target_arch = "nvptx64", target_os = "cuda", target_has_atomic = "64", panic = "abort"))]
pub fn cuda_oxide_kernel_device() {}

// HOPPER: kernel {name=hopper
#[cfg(all(target_feature = "compute_80", target_feature = "compute_90", target_feature = "compute_90a"))]
pub fn cuda_oxide_kernel_hopper() {}

// HOPPER: kernel {name=optix
#[cfg(optix)]
pub fn cuda_oxide_kernel_optix() {}

#[cfg(target_feature = "compute_100")]
pub fn cuda_oxide_kernel_blackwell() {}

// HOST: kernel {name=host
// STD: module {{.*}} target={{.*}}-linux-
// STD: function {name=std::path::Path::is_absolute {{.*}} kind=body
#[cfg(target_os = "linux")]
pub fn cuda_oxide_kernel_host(out: &mut bool) {
    extern crate std;
    *out = std::path::Path::new("/").is_absolute();
}
