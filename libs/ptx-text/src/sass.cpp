// nvdisasm's text, which has one label, directive or instruction a line.
#include "sass.hpp"

#include <algorithm>

#include "tokens.hpp"

#include "oxide/ptx_text/listing.hpp"

namespace oxide::ptx_text {
namespace {

constexpr std::size_t npos = std::string_view::npos;
using Lines = std::vector<std::string_view>;

std::string_view trim(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\r");
  return start == npos ? "" : text.substr(start, text.find_last_not_of(" \t\r") + 1 - start);
}

// What stands between the address and the `;`, or "".
std::string_view instruction_of(std::string_view line) {
  line = trim(line);
  const std::size_t start = line.find("*/");
  const std::size_t end = line.find(';');
  if (!line.starts_with("/*") || start == npos || end == npos || end < start) return "";
  return trim(line.substr(start + 2, end - start - 2));
}

std::string_view label_of(std::string_view line) {
  line = trim(line);
  return line.ends_with(':') && line.find(' ') == npos ? line.substr(0, line.size() - 1) : "";
}

// The label or function in "`(name)", or "".
std::string_view target_of(std::string_view line) {
  const std::size_t start = line.find("`(");
  return start == npos ? "" : line.substr(start + 2, line.find(')', start) - start - 2);
}

// A function ends with a branch to itself, then as many NOPs as align the next.
void drop_padding(Lines& lines) {
  while (!lines.empty() && (sass_opcode(lines.back()) == "NOP" || label_of(lines.back()).starts_with(".L")))
    lines.pop_back();
  if (lines.size() < 2 || sass_opcode(lines.back()) != "BRA") return;
  const std::string_view label = label_of(lines[lines.size() - 2]);
  const auto jumps = std::ranges::count(lines, label, target_of);
  if (label == target_of(lines.back()) && jumps == 1) lines.resize(lines.size() - 2);
}

std::map<std::string_view, Lines> functions_of(std::string_view disassembly) {
  constexpr std::string_view section = ".section";
  constexpr std::string_view code = ".text.";
  std::map<std::string_view, Lines> functions;
  Lines* current = nullptr;
  for (const std::string_view raw : lines_of(disassembly)) {
    const std::string_view line = trim(raw);
    if (line.substr(0, line.find_first_of(" \t")) == section) {
      const std::string_view name = trim(line.substr(0, line.find(',')).substr(section.size()));
      current = name.starts_with(code) ? &functions[name.substr(code.size())] : nullptr;
    } else if (current != nullptr && !line.starts_with(code) &&
               (!label_of(line).empty() || !instruction_of(line).empty())) {
      current->push_back(line);
    }
  }
  return functions;
}

std::string_view unnumbered(std::string_view word) {
  const std::string_view stem = word.substr(0, word.find_last_not_of("0123456789") + 1);
  if (stem == "L_x_") return "L";
  for (const std::string_view bank : {"R", "UR", "P", "UP", "B"}) {
    if (stem == bank) return stem;
  }
  return word;
}

std::string without_numbers(std::string_view text) {
  constexpr std::string_view reuse = ".reuse";
  std::string out;
  while (!text.empty()) {
    const std::size_t word = std::ranges::find_if_not(text, is_name_character) - text.begin();
    std::size_t size = std::max<std::size_t>(word, 1);
    if (word > 0) {
      out += unnumbered(text.substr(0, word));
    } else if (text.starts_with(reuse)) {
      size = reuse.size();
    } else if (text[0] != ' ' || !out.ends_with(' ')) {
      out += text[0];
    }
    text.remove_prefix(size);
  }
  return out;
}

}  // namespace

std::string_view sass_opcode(std::string_view line) {
  std::string_view text = instruction_of(line);
  if (text.starts_with('@')) text = trim(text.substr(std::min(text.find(' '), text.size())));
  return text.substr(0, text.find(' '));
}

std::string sass_listing(std::string_view disassembly, std::string_view kernel) {
  std::map<std::string_view, Lines> functions = functions_of(disassembly);
  std::string listing;
  Lines wanted{kernel};
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    auto function = functions.extract(wanted[i]);
    if (function.empty()) continue;
    drop_padding(function.mapped());
    if (!listing.empty()) listing += '\n';
    for (const std::string_view line : function.mapped()) {
      if (const std::string_view target = target_of(line); !target.empty()) wanted.push_back(target);
      if (const std::string_view instruction = instruction_of(line); instruction.empty())
        listing.append(line).append("\n");
      else
        listing.append("  ")
            .append(line.substr(0, line.find("*/") + 2))
            .append("  ")
            .append(instruction)
            .append(";\n");
    }
  }
  return listing;
}

std::string normalize_sass(std::string_view listing) {
  std::string text;
  for (const std::string_view line : lines_of(listing)) {
    if (const std::string_view instruction = instruction_of(line); !instruction.empty())
      text += "  " + without_numbers(instruction) + '\n';
    else if (const std::string_view label = label_of(line); !label.empty())
      text += without_numbers(label) + ":\n";
  }
  return text;
}

}  // namespace oxide::ptx_text
