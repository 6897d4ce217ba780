// The stages that made the input, and running them again as a winner asks.
#pragma once

#include <filesystem>
#include <oxide/history.hpp>
#include <oxide/plugin.hpp>
#include <oxide/winners/recipe.hpp>
#include <string>
#include <vector>

#include "choice.hpp"

namespace oxide::ptx_pick {

struct Step {
  std::string use;
  json::object options;

  bool operator==(const Step&) const = default;
};

/// One for each stage of the build. The last is the backend.
using Steps = std::vector<Step>;

/// An artifact.
struct Made {
  std::filesystem::path path;
  std::filesystem::path manifest;
};

class Build {
 public:
  /// Throws unless the input comes straight from a backend.
  explicit Build(const Context& context);
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;

  const Request& request() const { return request_; }

  /// The build's own steps, with what `recipe` changes.
  Steps steps_for(const winners::Recipe& recipe) const;

  /// What their backend takes. Only the steps from the first that differs from the build's are run.
  Made llvm_ir(const Steps& steps);
  Made ptx(const Made& llvm_ir, const Step& backend);

 private:
  Step step_for(const history::Stage& stage, const std::string& use, const winners::Recipe& recipe) const;
  Made input_of(std::size_t step) const;
  Made run(const Made& input, const std::string& kind, std::span<const Step> steps);

  const Context& context_;
  history::History history_;
  std::vector<const history::Stage*> chain_;
  Request request_;
  int runs_ = 0;
};

}  // namespace oxide::ptx_pick
