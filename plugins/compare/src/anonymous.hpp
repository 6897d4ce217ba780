// Takes out of a report what would tell who made it, and on which machine.
#pragma once

#include <map>
#include <oxide/plugin.hpp>
#include <oxide/report.hpp>
#include <set>
#include <string>
#include <string_view>

namespace oxide::compare {

/// Every result is valid UTF-8, and a second pass changes nothing.
class Anonymizer {
 public:
  explicit Anonymizer(const Context& context);

  /// Absolute paths become relative to the config or to a named root. Different paths stay different.
  std::string text(std::string_view text) const;
  /// For Rust and assembly, in which only some slashes start a path.
  std::string code(std::string_view text) const;
  report::Report report(const report::Report& report) const;

 private:
  /// Each axis and value that holds an absolute path.
  using PathValues = std::set<std::pair<std::string, std::string>>;

  void add_root(const std::filesystem::path& folder, const std::string& name);
  std::string rewrite(std::string_view text, bool is_code) const;
  std::string without_user(std::string_view relative) const;
  void find_path_values(const json::value& value, PathValues& found) const;
  std::string relabel(std::string text, const PathValues& values) const;
  void rewrite(json::value& value, bool is_prose, const PathValues& values) const;

  /// The name of each folder. A folder comes before those that hold it.
  std::map<std::string, std::string, std::greater<>> roots_;
  std::string user_;
  std::string host_;
};

}  // namespace oxide::compare
