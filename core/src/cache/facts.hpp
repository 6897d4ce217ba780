// What a stage's result depends on, in parts that can be named when they change.
#pragma once

#include <map>
#include <string>

#include "base/words.hpp"

namespace oxide::core {

/// From a phrase such as "the file /a/b.rs" to its state. What is absent has no entry.
using Facts = std::map<std::string, std::string>;

/// The state of a fact that starts so is shown to the user. Any other may be a digest.
inline constexpr const char* option_fact = "the option ";

std::string key_of(const Facts& facts);

/// One clause for each, such as "the option 'ftz' changed from false to true".
Names differences(const Facts& before, const Facts& after);

}  // namespace oxide::core
