// The names that a sweep gives to stages and to their inputs.
#pragma once

#include <set>
#include <string>

#include "config/options.hpp"

namespace oxide::core {

/// Whether the value can stand alone as a label: `nvvm` can, `true` and `256` cannot.
bool is_word(const std::string& value);

/// `NAME,axis=value,...`, fit for a file name and not yet `taken`, which gains it.
std::string input_label(const std::string& name, const OptionValue& variant, std::set<std::string>& taken);

/// The same without '.', which in the output folder starts a suffix such as `.stale`.
std::string stage_label(const std::string& name, const OptionValue& variant, std::set<std::string>& taken);

}  // namespace oxide::core
