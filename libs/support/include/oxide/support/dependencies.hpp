// Tells the engine what a stage's outputs follow from, for its cache and its reports.
#pragma once

#include <cstdint>
#include <filesystem>
#include <oxide/plugin.hpp>
#include <string>
#include <vector>

namespace oxide {

class Dependencies {
 public:
  /// Whether the stage has set the loader's variables, so that the engine cannot find its programs'
  /// libraries.
  enum class Environment : std::uint8_t { inherited, changed };

  explicit Dependencies(const Context& context, Environment environment = Environment::inherited)
      : context_(context), environment_(environment) {}

  /// A file's content or absence, or everything under a folder.
  void file(const std::filesystem::path& path) const;
  void names_in(const std::filesystem::path& folder) const;
  /// A final `*` stands for any ending.
  void variable(const std::string& name) const;
  /// Keeps this run out of the cache.
  void unknown(const std::string& what) const;

  /// A program, with its version. A script may run anything, so it is also `unknown`. Returns the program,
  /// then its libLLVM and librustc_driver.
  std::vector<std::filesystem::path> program(const std::filesystem::path& path) const;
  /// The same for a program whose user lists what else it runs. A script adds only its interpreter.
  void vouched_program(const std::filesystem::path& path, const std::string& search_path) const;
  /// A library or data file that belongs to a tool.
  void library(const std::filesystem::path& path) const;

  /// Looks for a bare name as `run_command` does, and names the places that lack it. Throws if all do.
  std::filesystem::path find_program(const std::string& name, const std::string& search_path) const;

 private:
  Context context_;
  Environment environment_;
};

}  // namespace oxide
