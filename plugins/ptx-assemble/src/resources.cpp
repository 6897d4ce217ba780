#include "resources.hpp"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <oxide/plugin.hpp>
#include <oxide/support/json.hpp>
#include <oxide/support/text.hpp>

namespace oxide::ptx_assemble {
namespace {

// The number just before `unit`, or 0 if the line has none.
std::uint64_t number_before(std::string_view line, std::string_view unit) {
  const std::size_t end = line.find(unit);
  if (end == std::string_view::npos || end == 0) return 0;
  const std::size_t start = line.find_last_not_of("0123456789", end - 1) + 1;
  std::uint64_t number = 0;
  std::from_chars(line.data() + start, line.data() + end, number);
  return number;
}

// After a kernel's heading come its own figures, and then those of each function that it calls.
void add_figures(Kernel& kernel, std::string_view line) {
  kernel.spill_stores += number_before(line, " bytes spill stores");
  kernel.spill_loads += number_before(line, " bytes spill loads");
  kernel.registers += number_before(line, " registers");
  kernel.shared += number_before(line, " bytes smem");
  kernel.stack = std::max({kernel.stack, number_before(line, " bytes stack frame"),
                           number_before(line, " bytes cumulative stack size")});
}

// ptxas calls an `.extern` variable unresolved before it has read the definition that resolves it.
bool is_about_forward_declaration(std::string_view warning, std::string_view ptx) {
  constexpr std::string_view lead = "Unresolved extern variable '";
  const std::size_t at = warning.find(lead);
  if (at == std::string_view::npos) return false;
  warning.remove_prefix(at + lead.size());
  const std::string name = concat(" ", warning.substr(0, warning.find('\'')));
  for (std::size_t start = 0; (start = ptx.find("\n.visible ", start + 1)) != std::string_view::npos;) {
    const std::string_view head = ptx.substr(start, ptx.find_first_of("[=;(", start) - start);
    if (head.ends_with(name) || head.ends_with(name + " ")) return true;
  }
  return false;
}

}  // namespace

Resources parse_log(const std::string& log, const std::string& ptx) {
  constexpr std::string_view heading = "Compiling entry function '";
  Resources resources;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (const std::size_t at = line.find(heading); at != std::string::npos) {
      const std::size_t start = at + heading.size();
      resources.kernels.push_back({.name = line.substr(start, line.find('\'', start) - start)});
    } else if (!line.starts_with("ptxas info") && !line.starts_with(" ")) {
      if (!is_about_forward_declaration(line, ptx)) resources.warnings += line + "\n";
    } else if (!resources.kernels.empty()) {
      add_figures(resources.kernels.back(), line);
    }
  }
  for (const Kernel& kernel : resources.kernels) {
    if (kernel.registers == 0) throw Error(concat("ptxas gave no figures for `", kernel.name, "`:\n", log));
  }
  std::ranges::sort(resources.kernels, {}, &Kernel::name);
  return resources;
}

std::string to_json(const Resources& resources, const std::string& arch) {
  json::array kernels;
  for (const Kernel& kernel : resources.kernels) {
    kernels.emplace_back(json::object{{"name", kernel.name},
                                      {"registers", kernel.registers},
                                      {"spill_store_bytes", kernel.spill_stores},
                                      {"spill_load_bytes", kernel.spill_loads},
                                      {"stack_bytes", kernel.stack},
                                      {"shared_bytes", kernel.shared}});
  }
  return pretty_json(json::object{
      {"format", "oxide-resources"}, {"version", 1}, {"arch", arch}, {"kernels", std::move(kernels)}});
}

std::string to_table(const Resources& resources) {
  constexpr int column = 14;
  std::size_t name_width = std::string_view("kernel").size();
  for (const Kernel& kernel : resources.kernels) name_width = std::max(name_width, kernel.name.size());
  std::ostringstream out;
  const auto row = [&](const std::string& name, const auto&... cells) {
    out << "\n" << std::left << std::setw(static_cast<int>(name_width)) << name << std::right;
    ((out << std::setw(column) << cells), ...);
  };
  const auto bytes = [](std::uint64_t size) { return concat(size, " B"); };
  row("kernel", "registers", "spill stores", "spill loads", "stack", "shared");
  for (const Kernel& kernel : resources.kernels) {
    row(kernel.name, kernel.registers, bytes(kernel.spill_stores), bytes(kernel.spill_loads),
        bytes(kernel.stack), bytes(kernel.shared));
  }
  return out.str().substr(1);
}

}  // namespace oxide::ptx_assemble
