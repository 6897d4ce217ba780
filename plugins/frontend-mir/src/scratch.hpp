#pragma once

#include <exception>
#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>

namespace oxide::frontend {

/// A folder within the work folder. It stays if the stage fails, for the command that repeats the failure.
class Scratch {
 public:
  explicit Scratch(const Context& context) : folder_(context.work_dir()) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    if (std::uncaught_exceptions() > 0) folder_.release();
  }

  const std::filesystem::path& path() const { return folder_.path(); }

 private:
  TemporaryFolder folder_;
};

}  // namespace oxide::frontend
