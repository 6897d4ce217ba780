// The stage types that a config may `use`.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "plugins/stage_type.hpp"

namespace oxide::core {

class Memo;

class Registry {
 public:
  /// Loads each .so in the folder, in order of name, for the life of the process. With a memo, some are
  /// loaded only when they are called.
  void load_folder(const std::filesystem::path& folder, const Memo* memo = nullptr, bool built_in = false);
  void add(const oxide_plugin* plugin, const std::filesystem::path& file);

  /// Throws a UsageError that points `at` if there is none of that name.
  const StageType& require(const std::string& name, const Location& at = {}) const;
  const std::map<std::string, StageType>& types() const { return types_; }

  /// One warning for each plugin or stage that was left out.
  const std::vector<Message>& problems() const { return problems_; }

 private:
  void load_file(const std::filesystem::path& file, const Memo* memo, bool built_in);
  void insert(const std::vector<StageType>& types);
  void reject(const std::filesystem::path& file, const std::string& reason);

  std::map<std::string, StageType> types_;
  std::set<std::filesystem::path> loaded_;
  /// Which libraries a built-in plugin lacks. Such a plugin is named after its stage.
  std::map<std::string, std::string> unloadable_;
  std::vector<Message> problems_;
};

}  // namespace oxide::core
