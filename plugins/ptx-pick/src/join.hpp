// One PTX module from the kernels of several.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace oxide::ptx_pick {

struct Part {
  std::string name;
  std::string ptx;
  std::vector<std::string> kernels;  ///< Those to take.
};

/// Each kernel comes with its own copy of all that it uses, but for the variables in `common`, which the
/// first part that has them defines. The first part also gives the exported functions. Load hints are left
/// out.
std::string join_parts(const std::vector<Part>& parts, const std::set<std::string>& common);

}  // namespace oxide::ptx_pick
