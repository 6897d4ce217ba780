#include "why_table.hpp"

#include <algorithm>
#include <cmath>
#include <oxide/support/text.hpp>
#include <set>

#include "columns.hpp"

namespace oxide::compare {
namespace {

using report::Code;
using report::Contestant;
using report::Report;
using report::Row;

constexpr std::size_t most_lines = 24;
constexpr std::size_t widest_name = 44;

/// One kernel, in the rows that have the same figures for it.
struct Block {
  std::string kernel;
  std::vector<Lines> lines;  ///< The cells of each contestant.
  std::vector<const Row*> rows;
  double difference = 0;  ///< The largest between a contestant's time and the baseline's, as a logarithm.
};

std::string bytes(const std::optional<std::uint64_t>& count) {
  return count ? concat(*count, " B") : "";
}

std::string count(const report::Mix& mix) {
  return mix.empty() ? "" : concat(report::total(mix));
}

Lines cells_of(const Code& code) {
  return {code.registers ? concat(*code.registers) : "",
          bytes(code.spill_store_bytes),
          bytes(code.stack_bytes),
          bytes(code.shared_bytes),
          code.occupancy ? fixed(*code.occupancy * 100, 0) + "%" : "",
          count(code.ptx_mix),
          count(code.sass_mix)};
}

std::vector<Block> blocks_of(const Row& row) {
  std::vector<Block> blocks;
  for (const Contestant& contestant : row.contestants) {
    for (const Code& code : contestant.code) {
      Lines cells = cells_of(code);
      if (std::ranges::all_of(cells, &std::string::empty)) continue;
      cells.insert(cells.begin(), "  " + shortened(contestant.name, widest_name));
      auto block = std::ranges::find(blocks, code.kernel, &Block::kernel);
      if (block == blocks.end()) block = blocks.insert(block, {code.kernel, {}, {&row}});
      block->lines.push_back(std::move(cells));
      if (contestant.ratio)
        block->difference = std::max(block->difference, std::abs(std::log(contestant.ratio->value)));
    }
  }
  return blocks;
}

std::vector<Block> distinct_blocks(const Report& report) {
  std::vector<Block> all;
  for (const Row& row : report.rows) {
    for (Block& block : blocks_of(row)) {
      const auto same = std::ranges::find_if(
          all, [&](const Block& it) { return it.kernel == block.kernel && it.lines == block.lines; });
      if (same == all.end()) {
        all.push_back(std::move(block));
      } else {
        same->rows.push_back(&row);
        same->difference = std::max(same->difference, block.difference);
      }
    }
  }
  return all;
}

/// The axes' values that tell the block's rows from the kernel's other rows. Empty if none do.
Lines own_values(const Block& block, const std::vector<Block>& all) {
  std::vector<const Row*> others;
  for (const Block& other : all) {
    if (&other != &block && other.kernel == block.kernel)
      std::ranges::copy(other.rows, std::back_inserter(others));
  }
  Lines values;
  for (const auto& axis : block.rows[0]->variant) {
    const auto differs = [&](const Row* row) {
      const json::value* value = row->variant.if_contains(axis.key());
      return value == nullptr || *value != axis.value();
    };
    if (std::ranges::any_of(block.rows, differs) || std::erase_if(others, differs) == 0) continue;
    values.push_back(shortened(concat(axis.key(), "=", report::axis_text(axis.value())), widest_name));
  }
  return others.empty() ? values : Lines();
}

std::string title_of(const Block& block, const std::vector<Block>& all) {
  std::string kernel = shortened(block.kernel, widest_name);
  if (std::ranges::count(all, block.kernel, &Block::kernel) == 1) return kernel;
  if (const Lines values = own_values(block, all); !values.empty())
    return concat(kernel, ", with ", join(values, ", "));
  return concat(kernel, ", in ", printable(block.rows[0]->name),
                block.rows.size() > 1 ? concat(" and ", block.rows.size() - 1, " more") : "");
}

Lines code_table(const Report& report) {
  const std::vector<Block> all = distinct_blocks(report);
  if (all.empty()) return {};
  std::vector<const Block*> shown;
  shown.reserve(all.size());
  for (const Block& block : all) shown.push_back(&block);
  std::ranges::sort(shown, {}, [](const Block* block) { return std::pair(-block->difference, block); });
  std::size_t kept = 1;
  for (std::size_t lines = shown[0]->lines.size() + 1; kept < shown.size(); ++kept) {
    lines += shown[kept]->lines.size() + 1;
    if (lines > most_lines) break;
  }
  shown.resize(kept);
  std::ranges::sort(shown);

  Group table{"", {{"code"}}};
  for (const char* heading : {"registers", "spills", "stack", "shared", "occupancy", "PTX", "SASS"})
    table.columns.push_back({heading, true});
  for (const Block* block : shown) {
    for (const Lines& cells : block->lines) {
      for (std::size_t i = 0; i < cells.size(); ++i) table.columns[i].cells.push_back(cells[i]);
    }
  }
  const Lines drawn = draw({table});
  auto next = drawn.begin() + 2;
  Lines lines(drawn.begin(), next);
  for (const Block* block : shown) {
    lines.push_back(title_of(*block, all));
    for (std::size_t i = 0; i < block->lines.size(); ++i) lines.push_back(*next++);
  }
  if (drawn[0].ends_with("PTX") || drawn[0].ends_with("SASS"))
    lines.emplace_back("PTX, SASS: instructions in the kernel and the functions that it calls.");
  if (kept < all.size()) {
    const bool is_ranked = std::ranges::any_of(all, [](const Block& it) { return it.difference > 0; });
    lines.push_back(concat("These are the ", is_ranked ? "" : "first ", kept, " of ", all.size(), " kernels",
                           is_ranked ? " whose times differ most" : "", ". The files have all."));
  }
  return lines;
}

/// A contestant's stages, by the label that their variants share.
struct Step {
  std::string label;
  std::set<std::string> ids;
  double seconds = 0;  ///< Of them all.
  bool reused = true;
};

std::vector<Step> steps_of(const Report& report, const std::string& name) {
  std::vector<Step> steps;
  for (const Row& row : report.rows) {
    const Contestant* contestant = row.find(name);
    if (contestant == nullptr) continue;
    for (const report::CompileStep& it : contestant->compile) {
      const history::Stage* stage = report.find_stage(it.stage);
      const std::string& label = stage != nullptr ? stage->label : it.stage;
      auto step = std::ranges::find(steps, label, &Step::label);
      if (step == steps.end()) step = steps.insert(step, {label});
      if (!step->ids.insert(it.stage).second) continue;
      step->seconds += it.seconds;
      step->reused = step->reused && it.reused;
    }
  }
  return steps;
}

Lines compile_times(const Report& report) {
  Group table{"", {{"compile"}, {"seconds", true}, {"by stage"}}};
  bool any_reused = false;
  bool any_varies = false;
  for (const std::string& name : report.contestants()) {
    double total = 0;
    Lines parts;
    for (const Step& step : steps_of(report, name)) {
      const double mean = step.seconds / static_cast<double>(step.ids.size());
      total += mean;
      parts.push_back(concat(printable(step.label), " ", fixed(mean, 2), step.reused ? "*" : ""));
      any_reused = any_reused || step.reused;
      any_varies = any_varies || step.ids.size() > 1;
    }
    if (parts.empty()) continue;
    table.columns[0].cells.push_back(shortened(name, widest_name));
    table.columns[1].cells.push_back(fixed(total, 2));
    table.columns[2].cells.push_back(join(parts, ", "));
  }
  Lines lines = draw({table});
  if (any_varies) lines.emplace_back("A stage with several variants shows their mean.");
  if (any_reused) lines.emplace_back("*: taken from an earlier run, with the time that it took then.");
  return lines;
}

}  // namespace

std::string print_why(const Report& report) {
  Lines parts;
  for (const Lines& part : {code_table(report), compile_times(report)}) {
    if (!part.empty()) parts.push_back(join(part, "\n"));
  }
  return join(parts, "\n\n");
}

}  // namespace oxide::compare
