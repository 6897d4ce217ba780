// The files and the tables of a report, for every stage that makes one.
#pragma once

#include <oxide/plugin.hpp>
#include <oxide/report.hpp>
#include <vector>

namespace oxide::compare {

std::vector<Output> report_outputs();

/// The options that name where to copy a file.
std::vector<Option> copy_options();

/// Writes and publishes `report_outputs`, makes the copies that the options ask for, and prints the tables.
/// Only the tables show this machine's paths. A copy that fails is a failed check.
void publish(Context& context, const report::Report& report);

}  // namespace oxide::compare
