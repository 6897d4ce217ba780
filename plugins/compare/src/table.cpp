#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <oxide/support/text.hpp>
#include <set>

#include "columns.hpp"

namespace oxide::compare {
namespace {

using measurements::Verdict;
using report::Contestant;
using report::Report;
using report::Row;

constexpr std::size_t widest_value = 28;
constexpr std::size_t widest_contestant = 44;
constexpr std::size_t most_rows_named = 6;

/// How much a table with one line for each row says of each contestant.
enum class Detail : std::uint8_t { times, checks, ratios };

std::string print_time(const measurements::Time& time) {
  const double spread = time.median > 0 ? 50 * (time.q3 - time.q1) / time.median : 0;
  return concat(time.describe(), " ±", fixed(spread, 1), "%");
}

/// The interval need not be symmetric, so this shows its longer arm, rounded up.
std::string print_ratio(const measurements::Ratio& ratio) {
  if (!ratio.has_interval) return fixed(ratio.value, 3);
  const double arm = std::max(ratio.high - ratio.value, ratio.value - ratio.low);
  return concat(fixed(ratio.value, 3), " ±", fixed(std::max(0.0, std::ceil(arm * 1000 - 1e-6)) / 1000, 3));
}

std::string print_verdict(Verdict verdict) {
  switch (verdict) {
    case Verdict::wrong: return "WRONG";
    case Verdict::differs: return "DIFFERS";
    case Verdict::failed: return "FAILED";
    case Verdict::not_launched: return "not launched";
    default: return std::string(name_of(verdict));
  }
}

std::string print_error(const std::optional<double>& error) {
  return error ? concat(std::setprecision(*error >= 1 && *error < 1e4 ? 4 : 2), *error) : "";
}

std::string first_line(const std::string& text) {
  return printable(text.substr(0, text.find('\n')));
}

bool any_timed(const Report& report) {
  return std::ranges::any_of(report.rows, [](const Row& row) { return row.timed() > 0; });
}

bool any_verdict(const Report& report, Verdict verdict) {
  return std::ranges::any_of(report.rows, [&](const Row& row) {
    return std::ranges::count(row.contestants, verdict, &Contestant::verdict) > 0;
  });
}

bool fits(const Lines& lines) {
  return std::ranges::all_of(lines, [](const std::string& line) { return width_of(line) <= terminal_width; });
}

std::string title_of(const Report& report, const std::string& name) {
  const bool marked = name == report.baseline && any_timed(report) && report.contestants().size() > 1;
  return shortened(name, widest_contestant) + (marked ? " (baseline)" : "");
}

std::string list_of_rows(Lines rows) {
  const std::size_t count = rows.size();
  rows.resize(std::min(count, most_rows_named));
  return printable(join(rows, ", ")) +
         (count > rows.size() ? concat(" and ", count - rows.size(), " more") : "");
}

/// What tells the rows apart: their stage, unless they share it, and their axes.
Group row_columns(const Report& report) {
  Group group{"", {{"launch"}}};
  Lines& launches = group.columns[0].cells;
  std::set<std::string> distinct;
  for (const Row& row : report.rows) {
    // A row of a missing shard has no stage.
    const history::Stage* stage = report.find_stage(row.stage);
    const std::string name = row.variant.empty() ? row.name : stage != nullptr ? stage->label : "";
    launches.push_back(name.empty() ? "-" : shortened(name, widest_contestant));
    if (!name.empty()) distinct.insert(name);
  }
  const Lines axes = report.row_axes();
  if (!axes.empty() && distinct.size() <= 1) group.columns.clear();
  for (const std::string& axis : axes) {
    Column& column = group.columns.emplace_back(Column{shortened(axis, widest_value)});
    for (const Row& row : report.rows) {
      const json::value* value = row.variant.if_contains(axis);
      column.cells.push_back(value != nullptr ? shortened(report::axis_text(*value), widest_value) : "-");
    }
  }
  return group;
}

Group contestant_columns(const Report& report, const std::string& name, Detail detail) {
  Column checks{"check"};
  Column times{"time", true};
  Column ratios{"ratio", true};
  Column speeds;
  for (const Row& row : report.rows) {
    const Contestant* it = row.find(name);
    checks.cells.push_back(it != nullptr ? print_verdict(it->verdict) : row.failure.empty() ? "-" : "FAILED");
    const std::string none = detail == Detail::ratios ? checks.cells.back() : "-";
    const bool timed = it != nullptr && it->time;
    times.cells.push_back(!timed                    ? none
                          : detail == Detail::times ? print_time(*it->time)
                                                    : it->time->describe());
    // With no column for its time, that stands in for a ratio that is missing.
    const std::string no_ratio = detail == Detail::times ? none : times.cells.back();
    ratios.cells.push_back(timed && it->ratio ? print_ratio(*it->ratio) : no_ratio);
    const std::string_view speed = timed && name != report.baseline ? it->speed_name() : "";
    const bool is_marked = detail == Detail::ratios && name == row.fastest;
    speeds.cells.push_back(concat(speed, !is_marked ? "" : speed.empty() ? "*" : " *"));
  }
  Group group{title_of(report, name)};
  if (detail != Detail::ratios || !any_timed(report)) group.columns.push_back(checks);
  if (!any_timed(report)) return group;
  if (detail == Detail::times || name == report.baseline) group.columns.push_back(times);
  if (name != report.baseline) group.columns.push_back(ratios);
  group.columns.push_back(speeds);
  return group;
}

void explain_mark(const Report& report, Lines& lines) {
  if (!std::ranges::all_of(report.rows, &std::string::empty, &Row::fastest))
    lines.emplace_back("*: the fastest of its row.");
}

Lines side_by_side(const Report& report, Detail detail) {
  std::vector<Group> groups{row_columns(report)};
  const Lines names = report.contestants();
  for (const std::string& name : names) groups.push_back(contestant_columns(report, name, detail));
  if (detail == Detail::ratios) {
    Lines lines = draw(groups);
    explain_mark(report, lines);
    return lines;
  }
  Column winners{"fastest"};
  for (const Row& row : report.rows)
    winners.cells.push_back(row.timed() < 2       ? "-"
                            : row.fastest.empty() ? "too close"
                                                  : printable(row.fastest));
  if (any_timed(report) && names.size() > 1) groups.push_back({"", {winners}});
  return draw(groups);
}

/// A line for each contestant, under a line that names the row.
Lines stacked(const Report& report) {
  Group names{"", {{"contestant"}}};
  Group results{"", {{"check"}, {"time", true}, {"ratio", true}, {""}, {"ULP error", true}}};
  for (const Row& row : report.rows) {
    for (const Contestant& it : row.contestants) {
      names.columns[0].cells.push_back("  " + shortened(it.name, widest_contestant));
      const Lines cells{print_verdict(it.verdict), it.time ? print_time(*it.time) : "",
                        it.ratio && it.speed ? print_ratio(*it.ratio) : "",
                        concat(it.speed_name(), it.name == row.fastest ? " *" : ""),
                        print_error(report::largest_errors(it).ulp)};
      for (std::size_t i = 0; i < cells.size(); ++i) results.columns[i].cells.push_back(cells[i]);
    }
  }
  const Lines drawn = draw({names, results});
  auto next = drawn.begin() + (drawn.empty() ? 0 : 2);
  Lines lines(drawn.begin(), next);
  for (const Row& row : report.rows) {
    lines.push_back(printable(row.name) + (row.failure.empty() ? "" : ": FAILED"));
    for (std::size_t i = 0; i < row.contestants.size(); ++i) lines.push_back(*next++);
  }
  explain_mark(report, lines);
  return lines;
}

Lines results(const Report& report) {
  for (const Detail detail : {Detail::times, Detail::checks, Detail::ratios}) {
    if (Lines lines = side_by_side(report, detail); fits(lines)) return lines;
  }
  return stacked(report);
}

/// Each contestant over all rows.
Lines totals(const Report& report) {
  Group names{"", {{"contestant"}}};
  Group means{"geometric mean", {{"ratio", true}, {"rows", true}}};
  Group counts{"", {{"faster", true}, {"slower", true}, {"same", true}, {"unclear", true}}};
  Group errors{"largest error", {{"absolute", true}, {"relative", true}, {"ULP", true}}};
  const auto add = [](Group& group, const Lines& cells) {
    for (std::size_t i = 0; i < group.columns.size(); ++i)
      group.columns[i].cells.push_back(i < cells.size() ? cells[i] : "");
  };
  bool has_mean = false;
  bool has_error = false;
  for (const report::Summary& it : summarize(report)) {
    add(names, {title_of(report, it.contestant)});
    const bool shown = it.geometric_mean && it.contestant != report.baseline && report.rows.size() > 1;
    add(means,
        shown ? Lines{fixed(*it.geometric_mean, 3), concat(it.rows, " of ", report.rows.size())} : Lines());
    add(counts,
        shown ? Lines{concat(it.faster), concat(it.slower), concat(it.same), concat(it.unclear)} : Lines());
    add(errors,
        {print_error(it.errors.absolute), print_error(it.errors.relative), print_error(it.errors.ulp)});
    has_mean = has_mean || shown;
    has_error = has_error || it.errors.absolute.value_or(0) > 0;
  }
  if (!has_mean && !has_error) return {};
  Lines lines = draw({names, means, counts, errors});
  if (fits(lines)) return lines;
  lines = draw({names, means, counts});
  lines.emplace_back();
  std::ranges::copy(draw({names, errors}), std::back_inserter(lines));
  return lines;
}

/// Rows by what is said of them, in order of appearance.
class RowsBy {
 public:
  void add(const std::string& text, const Row& row) {
    auto known = std::ranges::find(entries_, text, &Entry::first);
    if (known == entries_.end()) known = entries_.insert(known, {text, {}});
    known->second.push_back(row.name);
  }
  const auto& entries() const { return entries_; }

 private:
  using Entry = std::pair<std::string, Lines>;
  std::vector<Entry> entries_;
};

Lines devices(const Report& report) {
  RowsBy by_device;
  for (const Row& row : report.rows) {
    if (row.device.kind != "none") by_device.add(printable(row.device.describe()), row);
  }
  if (by_device.entries().empty()) return {"Nothing was launched."};
  Lines lines;
  for (const auto& [device, rows] : by_device.entries())
    lines.push_back(
        concat("Device", by_device.entries().size() > 1 ? " of " + list_of_rows(rows) : "", ": ", device));
  if (std::ranges::any_of(report.rows, [](const Row& row) { return row.device.kind == "cpu"; }))
    lines.emplace_back("Kernels that the CPU ran are checked, but not timed: that takes a GPU.");
  return lines;
}

Lines legend(const Report& report) {
  Lines lines;
  for (const auto& [verdict, meaning] :
       {std::pair{Verdict::ok, "ok: matches the expected values."},
        {Verdict::agrees, "agrees: matches another contestant; no expected values were given."},
        {Verdict::unchecked, "unchecked: it ran, but there was nothing to compare it with."}}) {
    if (any_verdict(report, verdict)) lines.emplace_back(meaning);
  }
  if (!any_timed(report)) return lines;
  lines.emplace_back("time: the median; any ± is half the interquartile range.");
  if (report.contestants().size() == 1) return lines;
  lines.push_back(wrapped("ratio: time over that of " + printable(report.baseline) +
                          ", ± its 95% confidence interval; lower is faster."));
  lines.push_back(concat("faster, slower: all of the interval lies beyond ±", report.threshold * 100,
                         "%. same: all of it lies within."));
  return lines;
}

/// One that many rows share is told once.
Lines problems(const Report& report) {
  RowsBy by_problem;
  for (const Row& row : report.rows) {
    if (!row.failure.empty()) by_problem.add(": " + first_line(row.failure), row);
    for (const Contestant& contestant : row.contestants) {
      for (const std::string& problem : contestant.problems)
        by_problem.add(concat(", ", printable(contestant.name), ": ", first_line(problem)), row);
    }
  }
  Lines lines;
  for (const auto& [problem, rows] : by_problem.entries()) {
    lines.push_back(concat(printable(rows[0]),
                           rows.size() > 1 ? concat(" and ", rows.size() - 1, " more") : "", problem));
  }
  return lines;
}

}  // namespace

std::string print_report(const Report& report) {
  Lines parts;
  for (const Lines& part :
       {devices(report), results(report), totals(report), legend(report), problems(report)}) {
    if (!part.empty()) parts.push_back(join(part, "\n"));
  }
  return join(parts, "\n\n");
}

}  // namespace oxide::compare
