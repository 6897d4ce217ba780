#include "cache/facts.hpp"

#include <algorithm>
#include <oxide/support/digest.hpp>

namespace oxide::core {

std::string key_of(const Facts& facts) {
  std::string text;
  for (const auto& [name, state] : facts) {
    for (const std::string* part : {&name, &state}) text += std::to_string(part->size()) + ':' + *part;
  }
  return sha256(text);
}

Names differences(const Facts& before, const Facts& after) {
  Names clauses;
  for (const auto& [name, state] : after) {
    const bool shown = name.starts_with(option_fact);
    const auto old = before.find(name);
    if (old == before.end()) {
      clauses.push_back(shown ? concat(name, " was set to ", state) : name + " is new");
    } else if (old->second != state) {
      clauses.push_back(shown ? concat(name, " changed from ", old->second, " to ", state)
                              : name + " changed");
    }
  }
  for (const auto& [name, state] : before) {
    if (!after.contains(name))
      clauses.push_back(name + (name.starts_with(option_fact) ? " is no longer set" : " is gone"));
  }
  // A long list is cut short, so causes come before what follows from them.
  const auto rank = [](const std::string& clause) {
    const bool is_cause = clause.starts_with(option_fact) || clause.starts_with("the tool ");
    return std::pair(is_cause ? 0 : 1 + static_cast<int>(clause.starts_with("the library ")), clause);
  };
  std::ranges::sort(clauses, {}, rank);
  return clauses;
}

}  // namespace oxide::core
