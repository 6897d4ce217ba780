#pragma once

#include <oxide/report.hpp>
#include <string>

namespace oxide::compare {

/// What each contestant's code is like and how long it took to compile, in about a screenful, or "".
std::string print_why(const report::Report& report);

}  // namespace oxide::compare
