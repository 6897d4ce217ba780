#pragma once

#include <oxide/support/json.hpp>
#include <string>

#include "diff/changes.hpp"

namespace oxide::compare {

/// The table, and one line that sums it up. No final newline.
std::string print_changes(const Changes& changes);

/// docs/long-sweeps.md has the form.
json::object to_json(const Changes& changes);

}  // namespace oxide::compare
