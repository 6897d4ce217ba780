#include "plugins/registry.hpp"

#include <oxide/support/tool_roots.hpp>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "plugins/declarations.hpp"
#include "plugins/library.hpp"

namespace oxide::core {

namespace fs = std::filesystem;

void Registry::load_folder(const fs::path& folder, const Memo* memo, bool built_in) {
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
    if (error || loaded_.insert(real).second) load_file(file, memo, built_in);
  }
}

void Registry::load_file(const fs::path& file, const Memo* memo, bool built_in) {
  try {
    insert(memo != nullptr ? declarations_of(file, *memo, built_in)
                           : read_stage_types(open_plugin(file), file));
  } catch (const MissingLibrary& error) {
    reject(file, error.what());
    if (!built_in) return;
    problems_.back().fix = fetch_tools_fix;
    unloadable_[file.stem()] = error.what();
  } catch (const std::runtime_error& error) {
    reject(file, error.what());
  }
}

void Registry::add(const oxide_plugin* plugin, const fs::path& file) {
  try {
    insert(read_stage_types(plugin, file));
  } catch (const std::runtime_error& error) {
    reject(file, error.what());
  }
}

void Registry::insert(const std::vector<StageType>& types) {
  for (const StageType& type : types) {
    const auto [first, is_new] = types_.emplace(type.name, type);
    if (is_new) continue;
    problems_.push_back({Level::Warning,
                         "ignoring the stage " + quote(type.name) + " of " + type.file.string() + ": " +
                             first->second.file.string() + " has one of that name",
                         "rename or remove one of them"});
  }
}

void Registry::reject(const fs::path& file, const std::string& reason) {
  problems_.push_back({Level::Warning, "ignoring the plugin " + file.string() + ": " + reason});
}

const StageType& Registry::require(const std::string& name, const Location& at) const {
  if (const auto found = types_.find(name); found != types_.end()) return found->second;
  if (const auto found = unloadable_.find(name); found != unloadable_.end())
    throw UsageError(at, "the stage " + quote(name) + " cannot be loaded: " + found->second, fetch_tools_fix);
  Names names;
  names.reserve(types_.size());
  for (const auto& [known, type] : types_) names.push_back(known);
  throw UsageError(at, "no plugin has a stage " + quote(name), suggest(name, names, "stages"));
}

}  // namespace oxide::core
