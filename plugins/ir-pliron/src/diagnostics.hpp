#pragma once

#include <string>
#include <vector>

#include "passes/reachability.hpp"
#include "program/program.hpp"

namespace oxide::mir {

/// In rustc's style: one error for each line of the user's that leads to a rejection, with the call chain.
std::string render(const std::vector<Rejection>& rejections, const Program& program);

}  // namespace oxide::mir
