// Options that differ between contestants, or that name one. Every function throws ConfigError.
#pragma once

#include <optional>
#include <oxide/plugin.hpp>
#include <string>
#include <vector>

namespace oxide::launch {

/// Contestants whose options are equal.
struct Team {
  Value options;
  std::vector<std::size_t> members;  ///< Indices of inputs.
  std::string name;                  ///< The label of the first.
};

/// Of the inputs that were compiled. Refuses teams that differ in more than their launches.
std::vector<Team> form_teams(const Context& context);

/// Whether two specs of a buffer ask for the same content and the same checks.
bool same_buffer(Value a, Value b);

/// For `what`, which must be the same for both.
ConfigError unequal(Value at, const std::string& what, const Team& a, const Team& b);

/// The index of the input that the option `reference` names, if it is set.
std::optional<std::size_t> find_reference(const Context& context);

}  // namespace oxide::launch
