// The part of the CUDA Driver API that we call, declared here so that building needs no CUDA.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace oxide::launch {

namespace cuda {

using Result = int;
using Address = std::uint64_t;
using Handle = void*;  ///< A context, module, function, stream or event.

enum : Result {
  success = 0,
  invalid_value = 1,
  out_of_memory = 2,
  no_device = 100,
  no_binary_for_gpu = 209,
  unsupported_ptx_version = 222,
  not_found = 500,
  illegal_address = 700,
  launch_out_of_resources = 701,
  launch_timeout = 702,
  assertion = 710,
  hardware_stack_error = 714,
  illegal_instruction = 715,
  misaligned_address = 716,
  launch_failed = 719,
  cooperative_launch_too_large = 720,
  not_supported = 801,
};
enum : int {
  l2_bytes = 38,
  threads_per_multiprocessor = 39,
  capability_major = 75,
  capability_minor = 76,
  most_shared_bytes = 97
};
enum : int {
  function_max_threads = 0,
  function_shared_bytes = 1,
  function_local_bytes = 3,
  function_registers = 4,
  function_max_dynamic_shared_bytes = 8,
  function_large_clusters = 14
};
enum : int { jit_error_log = 5, jit_error_log_size = 6, jit_optimization_level = 7 };
enum : int { limit_stack_size = 0, limit_print_size = 1, limit_heap_size = 2 };
enum : int { launch_cooperative = 2, launch_cluster = 4 };

struct LaunchAttribute {
  int id;
  alignas(8) std::array<std::uint32_t, 16> value;
};

struct LaunchConfig {
  std::array<std::uint32_t, 3> grid;
  std::array<std::uint32_t, 3> block;
  unsigned shared_bytes;
  Handle stream;
  const LaunchAttribute* attributes;
  unsigned attribute_count;
};

}  // namespace cuda

struct Library {
  std::string name;  ///< For dlopen.
  bool emulated = false;
  std::map<std::string, std::string> environment;  ///< Set before it starts.
};

/// The library that serves `device` ("auto", "gpu" or "cpu"). Throws oxide::Error if it is missing or
/// cannot be loaded. Initializes nothing, so the caller may still fork.
Library choose_library(const std::string& device, const std::filesystem::path& home);

/// A loaded and initialized driver. A process that has made one cannot pass CUDA on to a forked child.
class Driver {
  void* library_;
  bool emulated_;
  mutable std::string report_;

  void* find(const char* name, bool required) const;

  struct Symbol {
    void* address;
    template <class Function>
    operator Function*() const {
      return reinterpret_cast<Function*>(address);
    }
  };
  Symbol symbol(const char* name, bool required = true) const { return {find(name, required)}; }
  /// One that is never called on the emulator.
  Symbol gpu_symbol(const char* name) const { return symbol(name, !emulated_); }

  using Result = cuda::Result;
  using Address = cuda::Address;
  using Handle = cuda::Handle;

 public:
  explicit Driver(const Library& library);
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  ~Driver();

  bool emulated() const { return emulated_; }
  /// What the emulator said of the last failure, or "".
  const std::string& report() const { return report_; }

  /// "CUDA_ERROR_X (what it means)".
  std::string explain(Result result) const;
  /// Throws oxide::Error "cannot `action`: .." unless it is success.
  void check(Result result, const std::string& action) const;
  /// "580.65.06 (CUDA 13.0)", or "for CUDA 13.0" if the library's name does not tell its release.
  std::string version() const;

  Result (*init)(unsigned flags) = symbol("cuInit");
  Result (*get_version)(int*) = symbol("cuDriverGetVersion");
  Result (*error_name)(Result, const char**) = symbol("cuGetErrorName");
  Result (*error_string)(Result, const char**) = symbol("cuGetErrorString");

  Result (*get_device)(int* device, int ordinal) = symbol("cuDeviceGet");
  Result (*device_name)(char* name, int size, int device) = symbol("cuDeviceGetName");
  Result (*device_attribute)(int* value, int attribute, int device) = symbol("cuDeviceGetAttribute");
  Result (*retain_context)(Handle* context, int device) = symbol("cuDevicePrimaryCtxRetain");
  Result (*set_context)(Handle context) = symbol("cuCtxSetCurrent");
  Result (*set_limit)(int limit, std::size_t value) = symbol("cuCtxSetLimit");
  Result (*synchronize)() = symbol("cuCtxSynchronize");

  Result (*load_module)(Handle* module, const void* image, unsigned count, int* options,
                        void** values) = symbol("cuModuleLoadDataEx");
  Result (*get_function)(Handle* function, Handle module, const char* name) = symbol("cuModuleGetFunction");
  Result (*get_global)(Address*, std::size_t* size, Handle module,
                       const char* name) = symbol("cuModuleGetGlobal_v2");
  Result (*function_attribute)(int* value, int attribute, Handle function) = symbol("cuFuncGetAttribute");
  Result (*set_function_attribute)(Handle function, int attribute, int value) = symbol("cuFuncSetAttribute");
  Result (*resident_blocks)(int* blocks, Handle function, int threads, std::size_t shared_bytes) =
      gpu_symbol("cuOccupancyMaxActiveBlocksPerMultiprocessor");
  /// Null before CUDA 12.4.
  Result (*parameter_info)(Handle function, std::size_t index, std::size_t* offset,
                           std::size_t* size) = symbol("cuFuncGetParamInfo", false);

  Result (*allocate)(Address*, std::size_t size) = symbol("cuMemAlloc_v2");
  Result (*allocate_pinned)(void**, std::size_t size) = gpu_symbol("cuMemAllocHost_v2");
  Result (*copy_to_device)(Address to, const void* from, std::size_t size) = symbol("cuMemcpyHtoD_v2");
  Result (*copy_to_host)(void* to, Address from, std::size_t size) = symbol("cuMemcpyDtoH_v2");
  Result (*copy_on_device)(Address to, Address from, std::size_t size,
                           Handle stream) = symbol("cuMemcpyDtoDAsync_v2");

  /// Null before CUDA 12, and in the emulator.
  Result (*encode_tensor_map)(void* map, int type, unsigned rank, Address tensor, const std::uint64_t* shape,
                              const std::uint64_t* strides, const std::uint32_t* box,
                              const std::uint32_t* element_strides, int interleave, int swizzle,
                              int l2_promotion, int oob_fill) = symbol("cuTensorMapEncodeTiled", false);

  Result (*launch)(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                   unsigned block_y, unsigned block_z, unsigned shared_bytes, Handle stream,
                   void** parameters, void** extra) = symbol("cuLaunchKernel");
  /// Null before CUDA 11.8.
  Result (*launch_with_attributes)(const cuda::LaunchConfig*, Handle function, void** parameters,
                                   void** extra) = symbol("cuLaunchKernelEx", false);
  Result (*launch_host_function)(Handle stream, void (*function)(void*),
                                 void* data) = symbol("cuLaunchHostFunc");
  Result (*create_event)(Handle* event, unsigned flags) = symbol("cuEventCreate");
  Result (*record_event)(Handle event, Handle stream) = symbol("cuEventRecord");
  Result (*elapsed_time)(float* milliseconds, Handle start, Handle end) = symbol("cuEventElapsedTime");

 private:
  /// Null unless it is the emulator.
  void (*set_reporter_)(void (*reporter)(const char* text, void* data),
                        void* data) = symbol("oxide_emulator_set_reporter", emulated_);
};

}  // namespace oxide::launch
