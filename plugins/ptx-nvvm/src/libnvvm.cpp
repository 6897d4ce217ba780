#include "libnvvm.hpp"

#include <dlfcn.h>
#include <llvm/ADT/ScopeExit.h>

#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

namespace oxide::ptx_nvvm {

LibNvvm::LibNvvm(const std::filesystem::path& path) : library_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (library_ == nullptr) throw Error(concat("cannot load libNVVM: ", dlerror()));
}

void* LibNvvm::find(const char* function) const {
  void* address = dlsym(library_, function);
  if (address == nullptr) throw Error(concat("this libNVVM has no `", function, "`"), "use that of CUDA 13");
  return address;
}

template <class... Arguments>
int LibNvvm::call(const char* function, Arguments... arguments) const {
  return reinterpret_cast<int (*)(Arguments...)>(find(function))(arguments...);
}

template <class... Arguments>
void LibNvvm::require(const char* function, Arguments... arguments) const {
  const int status = call(function, arguments...);
  if (status == 0) return;
  const auto describe = reinterpret_cast<const char* (*)(int)>(find("nvvmGetErrorString"));
  throw Error(concat(function, " failed: ", describe(status)));
}

std::string LibNvvm::fetch(void* program, const std::string& getter) const {
  std::size_t size = 0;
  require((getter + "Size").c_str(), program, &size);
  std::string text(size + 1, '\0');
  require(getter.c_str(), program, text.data());
  text.resize(text.find('\0'));
  return text;
}

IrVersion LibNvvm::ir_version() const {
  IrVersion version;
  require("nvvmIRVersion", &version.major, &version.minor, &version.debug_major, &version.debug_minor);
  return version;
}

LibNvvm::Compiled LibNvvm::compile(const std::string& module, const std::string& libdevice,
                                   const std::vector<std::string>& options) const {
  void* program = nullptr;
  require("nvvmCreateProgram", &program);
  const llvm::scope_exit destroy([&] { call("nvvmDestroyProgram", &program); });
  require("nvvmAddModuleToProgram", program, module.c_str(), module.size(), "final.ll");
  require("nvvmLazyAddModuleToProgram", program, libdevice.data(), libdevice.size(), "libdevice");

  std::vector<const char*> words;
  words.reserve(options.size());
  for (const std::string& option : options) words.push_back(option.c_str());
  for (const char* step : {"nvvmVerifyProgram", "nvvmCompileProgram"}) {
    const int status = call(step, program, static_cast<int>(words.size()), words.data());
    const std::string log = fetch(program, "nvvmGetProgramLog");
    // It reports success for inline assembly with an unknown constraint, and leaves that assembly out.
    if (status == 0 && ("\n" + log).find("\nerror: ") == std::string::npos) continue;
    throw Error(concat("libNVVM rejects the module (", step, " ", join(options, " "), "):\n", log),
                "set `final_module_path` to see what it was fed, or try ptx-llc");
  }
  return {fetch(program, "nvvmGetCompiledResult"), fetch(program, "nvvmGetProgramLog")};
}

}  // namespace oxide::ptx_nvvm
