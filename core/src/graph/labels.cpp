#include "graph/labels.hpp"

#include <algorithm>
#include <cctype>
#include <oxide/support/digest.hpp>

#include "config/scalars.hpp"

namespace oxide::core {
namespace {

/// A file name has 255 bytes, and stages add to a label.
constexpr std::size_t max_label = 120;
constexpr std::size_t digest_digits = 8;

bool is_plain(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '-';
}

std::string plain(const std::string& text, std::string_view also) {
  std::string out;
  for (const char c : text) {
    if (is_plain(c) || (!out.empty() && also.find(c) != std::string_view::npos)) {
      out += c;
    } else if (!out.empty() && !out.ends_with('_')) {
      out += '_';
    }
  }
  return out;
}

std::string make_label(const std::string& name, const OptionValue& variant, std::string_view also,
                       std::set<std::string>& taken) {
  std::string label = name;
  std::string exact = name;
  for (const OptionValue& axis : variant.items) {
    label += "," + plain(axis.key, also) + "=" + plain(axis.text, also);
    exact += "," + axis.key + "=" + axis.text;
  }
  if ((variant.items.empty() || label.size() <= max_label) && taken.insert(label).second) return label;
  label.resize(std::min(label.size(), max_label - digest_digits - 1));
  for (;; exact += "+") {
    std::string marked = label + "," + sha256(exact).substr(0, digest_digits);
    if (taken.insert(marked).second) return marked;
  }
}

}  // namespace

bool is_word(const std::string& value) {
  return !value.empty() && value.size() <= max_label &&
         std::isalpha(static_cast<unsigned char>(value[0])) != 0 && std::ranges::all_of(value, is_plain) &&
         !parse_bool(value);
}

std::string input_label(const std::string& name, const OptionValue& variant, std::set<std::string>& taken) {
  return make_label(name, variant, "+.", taken);
}

std::string stage_label(const std::string& name, const OptionValue& variant, std::set<std::string>& taken) {
  return make_label(name, variant, "+", taken);
}

}  // namespace oxide::core
