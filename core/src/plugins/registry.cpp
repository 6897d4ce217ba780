#include "plugins/registry.hpp"

#include <oxide/support/tool_roots.hpp>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "plugins/declarations.hpp"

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
  std::vector<fs::path> fresh;
  for (const fs::path& file : files) {
    const fs::path real = fs::canonical(file, error);
    if (error || loaded_.insert(real).second) fresh.push_back(file);
  }
  const std::vector<Declarations> all = declarations_of(fresh, memo, built_in);
  for (std::size_t i = 0; i < all.size(); ++i) {
    insert(all[i].types);
    const std::optional<Message>& problem = all[i].problem;
    if (!problem) continue;
    const bool lacks_library = problem->fix == fetch_tools_fix;
    reject(fresh[i], problem->text, lacks_library && !built_in ? "" : problem->fix);
    if (lacks_library && built_in) unloadable_[fresh[i].stem()] = problem->text;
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

void Registry::reject(const fs::path& file, const std::string& reason, const std::string& fix) {
  problems_.push_back({Level::Warning, "ignoring the plugin " + file.string() + ": " + reason, fix});
  rejected_.push_back(file);
}

const StageType& Registry::require(const std::string& name, const Location& at) const {
  if (const auto found = types_.find(name); found != types_.end()) return found->second;
  throw UsageError(why_missing(name, at));
}

const StageType& Registry::require_or_stand_in(const std::string& name, const Location& at) const {
  if (rejected_.empty() || types_.contains(name)) return require(name, at);
  const StageType anything{
      .name = name, .input_kinds = {"*"}, .many_inputs = true, .input_optional = true, .is_missing = true};
  return stand_ins_.emplace(name, anything).first->second;
}

Message Registry::why_missing(const std::string& name, const Location& at) const {
  if (const auto found = unloadable_.find(name); found != unloadable_.end())
    return {Level::Error, "the stage " + quote(name) + " cannot be loaded: " + found->second, fetch_tools_fix,
            place_of(at)};
  Names names;
  names.reserve(types_.size());
  for (const auto& [known, type] : types_) names.push_back(known);
  const std::string ignored =
      rejected_.empty() ? "" : "mend " + listing(rejected_) + ", if that has it; else ";
  return {Level::Error, "no plugin has a stage " + quote(name), ignored + suggest(name, names, "stages"),
          place_of(at)};
}

}  // namespace oxide::core
