// RFC 4180, with text that no spreadsheet takes for a formula.
#pragma once

#include <oxide/report.hpp>
#include <string>

namespace oxide::compare {

/// A record for each contestant of each row, and one for a row that has none.
std::string results_csv(const report::Report& report);

/// A record for each sample.
std::string samples_csv(const report::Report& report);

}  // namespace oxide::compare
