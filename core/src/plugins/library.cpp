#include "plugins/library.hpp"

#include <dlfcn.h>

#include <oxide/plugin.hpp>
#include <oxide/support/loader.hpp>
#include <oxide/support/tool_roots.hpp>
#include <system_error>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>

#include "base/words.hpp"
#include "cache/libraries.hpp"

namespace oxide::core {
namespace {

/// Loads what the plugin needs from the fallback folders. The loader then knows each by its name.
void supply_libraries(const std::filesystem::path& file) {
  if (!is_elf(file)) return;
  const Libraries libraries = trace_loader(file, fallback_library_folders());
  if (!libraries.missing.empty())
    throw Error("cannot find " + join(libraries.missing, " or "), fetch_tools_fix);
  for (const std::filesystem::path& library : libraries.supplied) {
    if (dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL) == nullptr) throw Error(dlerror());
  }
}

std::string loader_error(const std::filesystem::path& file, const std::error_code& error) {
  const char* reason = dlerror();
  return reason != nullptr ? replaced(reason, file.string() + ": ", "") : error.message();
}

}  // namespace

PluginEntry open_plugin(const std::filesystem::path& file) {
  // Libraries such as LLVM do not expect to be unloaded.
  const auto mode = static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  std::error_code error;
  boost::dll::shared_library library(file, error, mode);
  if (error) {
    const std::string reason = loader_error(file, error);
    if (reason.find("cannot open shared object file") == std::string::npos) throw Error(reason);
    supply_libraries(file);
    error.clear();
    library.load(file, error, mode);
    if (error) throw Error(loader_error(file, error));
  }
  if (!library.has("oxide_plugin_entry")) throw Error("it does not export oxide_plugin_entry");
  return &library.get<const oxide_plugin*()>("oxide_plugin_entry");
}

}  // namespace oxide::core
