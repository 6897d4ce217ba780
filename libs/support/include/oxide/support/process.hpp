#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace oxide {

struct Command {
  /// Never passed through a shell. A bare program name is looked up in the command's PATH.
  std::vector<std::string> arguments;
  /// Changes to our own environment; nullopt removes a variable.
  std::map<std::string, std::optional<std::string>> environment;
  std::filesystem::path folder;

  /// What to paste into a shell to run it again.
  std::string shell_line() const;
};

struct Finished {
  int exit_code = 0;
  int signal = 0;
  std::string out;
  std::string err;

  bool ok() const { return exit_code == 0 && signal == 0; }
  /// "exited with status 1" or "was killed by signal 11 (Segmentation fault)".
  std::string ending() const;
};

/// The places in `search_path` where `name` was looked for. The last has it. Throws oxide::Error if none
/// does.
std::vector<std::filesystem::path> search_for_program(const std::string& name,
                                                      const std::string& search_path);

/// Our own PATH.
std::string inherited_search_path();

/// Runs with no standard input. Throws oxide::Error only if the program cannot be started.
Finished run_command(const Command& command);

/// Also throws if it fails, with its output and the line that repeats the failure.
Finished run_checked(const Command& command);

}  // namespace oxide
