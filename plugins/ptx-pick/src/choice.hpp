// Which entry of a record each kernel of a build gets.
#pragma once

#include <map>
#include <oxide/plugin.hpp>
#include <oxide/winners/record.hpp>
#include <string>
#include <vector>

namespace oxide::ptx_pick {

/// What the build asked for.
struct Request {
  winners::Recipe recipe;
  std::string arch;
  std::vector<std::string> stages;      ///< Those before its backend, by the name in `use`.
  std::vector<std::string> may_change;  ///< Options of the role `meaning` that a winner may set otherwise.
  std::vector<std::string> kernels;
};

/// Such an option always stays the build's own.
bool lists_pass_plugins(std::string_view option);

/// Leaves out the kernels that keep the build's own code, and warns of what does not fit.
std::map<std::string, winners::Recipe> choose(const Context& context, const winners::Record& record,
                                              const Request& request);

}  // namespace oxide::ptx_pick
