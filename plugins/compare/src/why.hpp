// What the stages before a launch tell of each contestant's code.
#pragma once

#include <oxide/history.hpp>
#include <oxide/plugin.hpp>
#include <oxide/report.hpp>
#include <string>
#include <vector>

namespace oxide::compare {

/// The kinds of output that `explain` reads.
std::vector<std::string> explaining_kinds();

/// Fills each contestant's `compile` and `code`. What cannot be read is left out, with a warning.
void explain(const Context& context, const history::History& history, report::Report& report);

}  // namespace oxide::compare
