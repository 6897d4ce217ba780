// The reports that a user names: files, or folders that hold them.
#pragma once

#include <oxide/plugin.hpp>
#include <oxide/report.hpp>
#include <string>
#include <vector>

namespace oxide::compare {

struct ReportFile {
  std::string name;  ///< Its path, as messages give it.
  report::Report report;
};

/// The file, or each report.json under the folder that a finished stage left, in order of name. Throws
/// ConfigError for one that is not a report.
std::vector<ReportFile> read_reports(Value path);

}  // namespace oxide::compare
