// Puts the reports of a sweep's shards together.
#pragma once

#include <string>
#include <vector>

#include "report_files.hpp"

namespace oxide::compare {

struct Combined {
  report::Report report;
  std::vector<std::string> warnings;
  /// Rows of the sweep that no report has. Each stands in `report` as a row that failed.
  std::vector<std::string> missing_rows;
  std::vector<std::string> missing_shards;  ///< Such as "2/8".
};

/// Whether `merge` wrote it.
bool is_merged(const report::Report& report);

/// `parts` is not empty. Throws oxide::Error if they are of different sweeps, or disagree about a row.
Combined combine(const std::vector<ReportFile>& parts);

}  // namespace oxide::compare
