#pragma once

#include <string>
#include <string_view>

namespace oxide::ptx_text {

/// The hunks of a unified diff, with no file header; "" if the lines are equal. Pass normalized listings.
/// To bound its time, a diff of huge texts is right but may not be the shortest.
std::string unified_diff(std::string_view before, std::string_view after);

}  // namespace oxide::ptx_text
