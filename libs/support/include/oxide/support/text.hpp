#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace oxide {

/// Streams every part into one string. A path is quoted unless passed as `path.string()`.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The candidate that `word` most likely misspells, or "" if none is near.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace oxide
