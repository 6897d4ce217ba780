#include "device/driver.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

namespace oxide::launch {
namespace {

namespace fs = std::filesystem;

constexpr const char* nvidia_library = "libcuda.so.1";
constexpr const char* repair = "check the driver with nvidia-smi, and reinstall it if that fails too";

// Only the library's own absence counts. A damaged one, or one that lacks a dependency, is a broken driver.
// The emulator under the driver's name is no driver.
bool nvidia_driver_installed() {
  if (void* library = dlopen(nvidia_library, RTLD_NOW); library != nullptr)
    return dlsym(library, "oxide_emulator_set_reporter") == nullptr;
  const std::string reason = dlerror();
  if (reason.starts_with(concat(nvidia_library, ": ")) && reason.ends_with("No such file or directory"))
    return false;
  throw Error("the NVIDIA driver cannot be loaded: " + reason, repair);
}

void* open_library(const Library& library) {
  void* handle = dlopen(library.name.c_str(), RTLD_NOW);
  if (handle == nullptr) throw Error(concat("cannot load ", dlerror()));
  return handle;
}

}  // namespace

Library choose_library(const std::string& device, const fs::path& home) {
  if (device != "cpu" && nvidia_driver_installed()) return Library{nvidia_library};
  if (device == "gpu") {
    throw Error(concat("the device is `gpu`, but no NVIDIA driver is installed (", nvidia_library,
                       " was not found, or is the emulator)"),
                "run this on a machine with a GPU; `oxide-pipeline pack` makes a folder to take there");
  }
  const fs::path emulator = home / "lib" / "liboxide-emulator.so";
  if (fs::exists(emulator)) return Library{emulator.string(), true};
  throw Error(concat(device == "cpu" ? "the device is `cpu`, but" : "no NVIDIA driver is installed, and",
                     " the emulator is missing (", emulator.string(), ")"),
              "install or build oxide-pipeline again; a pack has none, and needs a GPU");
}

Driver::Driver(const Library& library) : library_(open_library(library)), emulated_(library.emulated) {
  for (const auto& [name, value] : library.environment) setenv(name.c_str(), value.c_str(), 1);
  if (emulated_) {
    set_reporter_([](const char* text, void* report) { *static_cast<std::string*>(report) = text; },
                  &report_);
  }
  const Result result = init(0);
  if (result == cuda::success) return;
  if (emulated_) {
    set_reporter_(nullptr, nullptr);
    throw Error("the emulator does not start: " + report_);
  }
  throw Error(
      "the NVIDIA driver is installed but does not start: " + explain(result),
      result == cuda::no_device ? "check CUDA_VISIBLE_DEVICES, and that nvidia-smi lists a GPU" : repair);
}

Driver::~Driver() {
  if (emulated_) set_reporter_(nullptr, nullptr);
}

void* Driver::find(const char* name, bool required) const {
  void* address = dlsym(library_, name);
  if (address == nullptr && required)
    throw Error(concat("the CUDA driver has no ", name), "update the driver");
  return address;
}

std::string Driver::explain(Result result) const {
  const char* name = nullptr;
  const char* meaning = nullptr;
  if (error_name(result, &name) != cuda::success || error_string(result, &meaning) != cuda::success) {
    return concat("CUDA error ", result);
  }
  return concat(name, " (", meaning, ")");
}

void Driver::check(Result result, const std::string& action) const {
  if (result == cuda::success) return;
  throw Error(concat("cannot ", action, ": ", explain(result), report_.empty() ? "" : "\n", report_));
}

std::string Driver::version() const {
  int number = 0;
  check(get_version(&number), "read the driver's version");
  const std::string api = concat("CUDA ", number / 1000, ".", number % 1000 / 10);

  // The API does not tell the driver's release, but libcuda.so.1 is a link to libcuda.so.RELEASE.
  Dl_info info{};
  std::error_code ignored;
  const std::string file = dladdr(reinterpret_cast<void*>(init), &info) != 0
                               ? fs::canonical(info.dli_fname, ignored).filename()
                               : "";
  const std::string prefix = "libcuda.so.";
  const bool named = file.starts_with(prefix) && file.size() > prefix.size() + 3;
  return named ? concat(file.substr(prefix.size()), " (", api, ")") : "for " + api;
}

}  // namespace oxide::launch
