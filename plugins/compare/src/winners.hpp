// The option `winners`: keeping each kernel's fastest correct variant in a record.
#pragma once

#include <oxide/plugin.hpp>
#include <oxide/report.hpp>

namespace oxide::compare {

Option winners_option();

/// Refuses a file that is there and is no record, before any time is spent on measuring.
void check_winners(const Context& context);

/// Does nothing unless the option is set. If it cannot write, the run fails but keeps its report.
void record_winners(Context& context, const report::Report& report);

}  // namespace oxide::compare
