#include "oxide/user_passes.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <oxide/support/loader.hpp>
#include <oxide/support/text.hpp>

namespace oxide {
namespace {

namespace fs = std::filesystem;

struct Names {
  const char* title;
  const char* stage;
  const char* option;
  const char* entry;
};

Names names_of(Framework framework) {
  return framework == Framework::llvm ? Names{"LLVM", "llvm-emit", "llvm_plugins", "llvmGetPassPluginInfo"}
                                      : Names{"MLIR", "ir-pliron", "mlir_plugins", "mlirGetPassPluginInfo"};
}

constexpr const char* rebuild = "build it as a shared library, against LLVM " OXIDE_LLVM_MAJOR;

// A pass plugin seldom links LLVM: it expects the program to have it. The engine loaded this stage, and LLVM
// with it, for the stage's own use only.
void share_own_libraries() {
  Dl_info own{};
  if (dladdr(reinterpret_cast<void*>(&share_own_libraries), &own) == 0 ||
      dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL) == nullptr)
    throw Error("cannot make LLVM's symbols visible to pass plugins");
}

// Two LLVMs in one process abort as the second one starts.
void refuse_other_llvm(Value file) {
  for (const fs::path& library : trace_loader(fs::canonical(file.path())).loaded) {
    const std::string name = library.filename();
    if ((name.starts_with("libLLVM.") || name.starts_with("libLLVM-") || name.starts_with("libMLIR.")) &&
        dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD) == nullptr)
      throw ConfigError(file, concat(file.text(), " links another LLVM: ", library.string()), rebuild);
  }
}

void* find_entry(Value file, Framework framework) {
  const Names wanted = names_of(framework);
  if (!fs::is_regular_file(file.path()) || !is_elf(file.path()))
    throw ConfigError(file, concat(file.text(), " is not a shared library"), rebuild);
  try {
    refuse_other_llvm(file);
  } catch (const ConfigError&) {
    throw;
  } catch (const Error&) {
    throw ConfigError(file, concat(file.text(), " is a damaged library"), rebuild);
  }
  // The path is absolute, so nothing is searched. RTLD_NOW makes a missing symbol an error here, not a crash
  // in the middle of a pass.
  void* library = dlopen(file.text().c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr)
    throw ConfigError(file, concat("cannot load the pass plugin: ", dlerror()), rebuild);
  if (void* entry = dlsym(library, wanted.entry)) return entry;

  const Names other = names_of(framework == Framework::llvm ? Framework::mlir : Framework::llvm);
  throw ConfigError(
      file, concat(file.text(), " is not an ", wanted.title, " pass plugin: it has no `", wanted.entry, "`"),
      dlsym(library, other.entry) != nullptr
          ? concat("it is one for ", other.title, ": list it in `", other.option, "` of ", other.stage)
          : "define that function as extern \"C\", with default visibility");
}

}  // namespace

Option pass_plugins_option(Framework framework) {
  const Names names = names_of(framework);
  return {.name = names.option,
          .type = OXIDE_TYPE_LIST,
          .help = concat(names.title, " pass plugins to load."),
          .children = {{.type = OXIDE_TYPE_INPUT_PATH}}};
}

bool has_pipeline(Value option) {
  return option.present() && option.text().find_first_not_of(" \t\r\n") != std::string::npos;
}

std::vector<PassPluginFile> load_pass_plugins(const Context& context, Framework framework) {
  const std::vector<Value> files = context.option(names_of(framework).option).items();
  if (!files.empty()) share_own_libraries();
  std::vector<PassPluginFile> plugins;
  for (const Value& file : files) {
    void* entry = find_entry(file, framework);
    context.depend(OXIDE_DEPEND_TOOL, file.text());
    if (std::ranges::count(plugins, entry, &PassPluginFile::entry) == 0) plugins.push_back({file, entry});
  }
  return plugins;
}

void require_api_version(const PassPluginFile& plugin, std::uint32_t found, std::uint32_t wanted) {
  if (found == wanted) return;
  throw ConfigError(plugin.file,
                    concat(plugin.file.text(), " has version ", found,
                           " of the pass plugin API, and this stage takes ", wanted),
                    rebuild);
}

}  // namespace oxide
