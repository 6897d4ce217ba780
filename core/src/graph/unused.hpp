// Settings, axes and entries that change nothing. Each is most likely a mistake.
#pragma once

#include <map>
#include <set>
#include <string>

#include "graph/sweep.hpp"

namespace oxide::core {

struct Usage {
  std::set<std::string> names;                  ///< As Settings records them.
  std::set<std::string> options;                ///< That the config's stages declare.
  std::set<std::string> all_options;            ///< That any plugin declares.
  std::map<std::string, std::string> shadowed;  ///< From an option to the first stage whose `with` has it.
};

void reject_unused(const Config& config, const Usage& usage);

/// Throws a UsageError if two entries of an axis give the same stages, as `1000` and `1e3` do.
void reject_equal_entries(const Config& config, const Sweep& sweep);

}  // namespace oxide::core
