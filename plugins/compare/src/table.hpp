#pragma once

#include <string>

#include "report.hpp"

namespace oxide::compare {

/// The device, the table, what its words mean, and each problem. No final newline.
std::string print_report(const Report& report);

}  // namespace oxide::compare
