#pragma once

#include <oxide/report.hpp>
#include <string>

namespace oxide::compare {

/// The device, the results, their means, what the words mean, and each problem. No final newline.
std::string print_report(const report::Report& report);

}  // namespace oxide::compare
