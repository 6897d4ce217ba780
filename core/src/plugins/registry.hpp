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
  /// Takes in each .so in the folder, in order of name. None is loaded into this process.
  void load_folder(const std::filesystem::path& folder, const Memo* memo = nullptr, bool built_in = false);
  void add(const oxide_plugin* plugin, const std::filesystem::path& file);

  /// Throws a UsageError that points `at` if there is none of that name.
  const StageType& require(const std::string& name, const Location& at = {}) const;
  /// The same, unless a plugin was left out that may have had it: then it is one that `is_missing`.
  const StageType& require_or_stand_in(const std::string& name, const Location& at) const;
  Message why_missing(const std::string& name, const Location& at) const;
  const std::map<std::string, StageType>& types() const { return types_; }

  /// One warning for each plugin or stage that was left out.
  const std::vector<Message>& problems() const { return problems_; }

 private:
  void insert(const std::vector<StageType>& types);
  void reject(const std::filesystem::path& file, const std::string& reason, const std::string& fix = {});

  std::map<std::string, StageType> types_;
  std::set<std::filesystem::path> loaded_;
  /// Which libraries a built-in plugin lacks. Such a plugin is named after its stage.
  std::map<std::string, std::string> unloadable_;
  std::vector<Message> problems_;
  Names rejected_;
  mutable std::map<std::string, StageType> stand_ins_;
};

}  // namespace oxide::core
