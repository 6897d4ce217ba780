#include "plugins/registry.hpp"

#include <dlfcn.h>

#include <stdexcept>
#include <system_error>
#include <utility>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>

namespace oxide::core {

namespace fs = std::filesystem;

void Registry::load_folder(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(fs::absolute(folder), error)) {
    if (entry.path().extension() == ".so") files.insert(entry.path());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    problems_.push_back(
        {Level::Warning, "cannot read the plugin folder " + folder.string() + ": " + error.message()});
  }
  for (const fs::path& file : files) {
    const fs::path real = fs::canonical(file, error);
    if (error || loaded_.insert(real).second) load_file(file);
  }
}

void Registry::load_file(const fs::path& file) {
  // Libraries such as LLVM do not expect to be unloaded.
  const auto mode = static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  std::error_code error;
  const boost::dll::shared_library library(file, error, mode);
  if (error) {
    const char* reason = dlerror();
    reject(file, reason != nullptr ? replaced(reason, file.string() + ": ", "") : error.message());
  } else if (!library.has("oxide_plugin_entry")) {
    reject(file, "it does not export oxide_plugin_entry");
  } else {
    add(library.get<const oxide_plugin*()>("oxide_plugin_entry")(), file);
  }
}

void Registry::add(const oxide_plugin* plugin, const fs::path& file) {
  try {
    for (const StageType& type : read_stage_types(plugin, file)) {
      const auto [first, is_new] = types_.emplace(type.name, type);
      if (is_new) continue;
      problems_.push_back({Level::Warning,
                           "ignoring the stage " + quote(type.name) + " of " + file.string() + ": " +
                               first->second.file.string() + " has one of that name",
                           "rename or remove one of them"});
    }
  } catch (const std::runtime_error& error) {
    reject(file, error.what());
  }
}

void Registry::reject(const fs::path& file, const std::string& reason) {
  problems_.push_back({Level::Warning, "ignoring the plugin " + file.string() + ": " + reason});
}

const StageType& Registry::require(const std::string& name, const Location& at) const {
  if (const auto found = types_.find(name); found != types_.end()) return found->second;
  Names names;
  names.reserve(types_.size());
  for (const auto& [known, type] : types_) names.push_back(known);
  throw UsageError(at, "no plugin has a stage " + quote(name), suggest(name, names, "stages"));
}

}  // namespace oxide::core
