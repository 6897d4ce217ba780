#include "base/words.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iomanip>
#include <sstream>
#include <utility>

namespace oxide::core {

std::string quote(std::string_view text) {
  return "'" + std::string(text) + "'";
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

bool has(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string listing(const Names& names) {
  if (names.size() <= 20) return join(names, ", ");
  return join({names.begin(), names.begin() + 6}, ", ") + ", ..., " +
         join({names.end() - 3, names.end()}, ", ") + " (" + std::to_string(names.size()) + " in all)";
}

std::string closest(const std::string& wrong, const Names& names) {
  if (wrong.size() > 100) return {};
  const std::string typed = lower_case(wrong);
  if (std::string best = nearest(wrong, names); !best.empty()) return best;
  // The last part alone: `llc` for `ptx-llc`, `90` for `sm_90`.
  const auto found = std::ranges::find_if(names, [&](const std::string& name) {
    return name.ends_with("-" + typed) || name.ends_with("_" + typed);
  });
  return found != names.end() ? *found : std::string();
}

std::string suggest(const std::string& wrong, const Names& names, const std::string& plural) {
  if (names.empty()) return "there are no " + plural;
  const std::string best = closest(wrong, names);
  return best.empty() ? "the " + plural + " are " + listing(names) : "did you mean " + quote(best) + "?";
}

std::string without_home(std::string text) {
  const char* variable = std::getenv("HOME");
  std::string home = variable != nullptr ? variable : "";
  while (home.ends_with('/')) home.pop_back();
  if (!home.starts_with('/')) return text;
  return text == home ? "~" : replaced(std::move(text), home + "/", "~/");
}

std::string seconds_text(double seconds) {
  std::ostringstream out;
  out << std::fixed << std::setprecision(2) << seconds << " s";
  return out.str();
}

}  // namespace oxide::core
