// From a report's rows to each kernel's ranking.
#pragma once

#include <oxide/report.hpp>
#include <oxide/winners/record.hpp>

namespace oxide::compare {

/// Only rows that ran on a GPU count. A kernel is left out if none of its contestants can be built again.
winners::Record hold_contests(const report::Report& report);

}  // namespace oxide::compare
