// The option `baseline`.
#pragma once

#include <map>
#include <oxide/plugin.hpp>
#include <string>
#include <vector>

namespace oxide::compare {

struct Candidate {
  std::string label;
  std::map<std::string, std::string> variant;
};

class NoSuchContestant : public ConfigError {
 public:
  using ConfigError::ConfigError;
};

Option baseline_option();

/// The label of the one candidate that `wanted` names. Throws NoSuchContestant, or ConfigError if it
/// names several.
std::string find_baseline(Value wanted, const std::vector<Candidate>& candidates);

}  // namespace oxide::compare
