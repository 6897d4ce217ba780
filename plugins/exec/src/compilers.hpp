// What nvcc and rustc use besides themselves, which their users should not have to list.
#pragma once

#include <optional>
#include <oxide/support/dependencies.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>

namespace oxide::exec {

/// Knows whether the option `env` steers the loader.
Dependencies dependencies_of(const Context& context);

/// Does nothing for any other program.
class CompilerWatch {
 public:
  /// May add variables to `command`, whose first argument was found at `program`.
  CompilerWatch(const Context& context, const std::filesystem::path& program, Command& command);

  /// After the command has succeeded.
  void finish() const;

 private:
  void watch_nvcc(const std::filesystem::path& program, Command& command);
  void watch_host_compiler(const Command& command) const;
  void watch_rustc(const std::filesystem::path& program, const Command& command) const;

  const Context& context_;
  Dependencies dependencies_;
  /// Holds the preprocessor's list of headers.
  std::optional<TemporaryFolder> scratch_;
};

/// Names what a file in Make's syntax lists, relative to the config's folder.
void depend_on_listed(const Context& context, const std::filesystem::path& depfile);

}  // namespace oxide::exec
