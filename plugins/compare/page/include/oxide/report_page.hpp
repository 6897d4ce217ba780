#pragma once

#include <oxide/report.hpp>
#include <string>

namespace oxide::page {

/// One HTML file that holds the whole report and loads nothing else.
std::string render(const report::Report& report);

}  // namespace oxide::page
