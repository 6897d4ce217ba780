// The wording that messages share.
#pragma once

#include <oxide/support/text.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::core {

using Names = std::vector<std::string>;

std::string quote(std::string_view text);
std::string lower_case(std::string text);
std::string replaced(std::string text, std::string_view from, std::string_view to);
bool has(const Names& names, std::string_view name);

/// "a, b, c". A long list loses its middle.
std::string listing(const Names& names);

/// The name that `wrong` most likely misspells, or nothing.
std::string closest(const std::string& wrong, const Names& names);

/// A fix for an unknown name: "did you mean 'x'?", else "the <plural> are a, b".
std::string suggest(const std::string& wrong, const Names& names, const std::string& plural);

/// With `~` for the user's home folder, wherever a path starts with that.
std::string without_home(std::string text);

/// "1.25 s"
std::string seconds_text(double seconds);

template <class Range, class Member>
Names names_of(const Range& range, Member member) {
  Names names;
  names.reserve(range.size());
  for (const auto& item : range) names.push_back(item.*member);
  return names;
}

}  // namespace oxide::core
