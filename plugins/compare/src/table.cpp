#include "table.hpp"

#include <algorithm>
#include <iomanip>
#include <oxide/support/text.hpp>

namespace oxide::compare {
namespace {

using measurements::Contestant;
using measurements::Verdict;
using Cells = std::vector<std::string>;

std::string fixed(double value, int decimals) {
  return concat(std::fixed, std::setprecision(decimals), value);
}

std::string print_time(const measurements::Time& time) {
  const double spread = time.median > 0 ? 50 * (time.q3 - time.q1) / time.median : 0;
  return concat(time.describe(), " ±", fixed(spread, 1), "%");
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

std::size_t width_of(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string first_line(const std::string& text) {
  return text.substr(0, text.find('\n'));
}

bool any_timed(const Report& report) {
  return std::ranges::any_of(report.rows, [](const Row& row) { return row.timed() > 0; });
}

bool any_verdict(const Report& report, Verdict verdict) {
  return std::ranges::any_of(report.rows, [&](const Row& row) {
    return std::ranges::count(row.measured.contestants, verdict, &Contestant::verdict) > 0;
  });
}

/// Columns with one title above them.
struct Group {
  std::string title;
  std::vector<Cells> columns;  ///< Each starts with its heading. All but the first hold numbers.

  /// The title, the headings, a rule, then the rows, all of one width.
  Cells lines() const {
    Cells all(columns[0].size());
    for (const Cells& column : columns) {
      const std::size_t width = width_of(std::ranges::max(column, {}, width_of));
      for (std::size_t i = 0; i < all.size(); ++i) {
        const std::string padding(width - width_of(column[i]), ' ');
        all[i] += &column == columns.data() ? column[i] + padding : "  " + padding + column[i];
      }
    }
    all.insert(all.begin(), title);
    const std::size_t width = std::max(width_of(title), width_of(all[1]));
    for (std::string& line : all) line.append(width - width_of(line), ' ');
    all.insert(all.begin() + 2, std::string(width, '-'));
    return all;
  }
};

Group contestant_group(const Report& report, const std::string& name) {
  Cells checks{"check"};
  Cells times{"time"};
  Cells ratios{"ratio"};
  for (const Row& row : report.rows) {
    const Contestant* contestant = row.find(name);
    const std::optional<double> ratio = row.ratio(name, report.baseline);
    checks.push_back(contestant != nullptr ? print_verdict(contestant->verdict)
                     : row.failure.empty() ? "-"
                                           : "FAILED");
    times.push_back(row.time(name) != nullptr ? print_time(*row.time(name)) : "-");
    ratios.push_back(ratio ? fixed(*ratio, 2) : "-");
  }
  if (!any_timed(report)) return {name, {checks}};
  if (report.contestants.size() == 1) return {name, {checks, times}};
  return {name == report.baseline ? name + " (baseline)" : name, {checks, times, ratios}};
}

Cells table(const Report& report) {
  Cells names{"launch"};
  Cells winners{"fastest"};
  for (const Row& row : report.rows) {
    names.push_back(row.name);
    const std::string fastest = row.fastest();
    winners.push_back(row.timed() < 2 ? "-" : fastest.empty() ? "too close" : fastest);
  }
  std::vector<Group> groups;
  groups.reserve(report.contestants.size() + 1);
  for (const std::string& name : report.contestants) groups.push_back(contestant_group(report, name));
  if (any_timed(report) && groups.size() > 1) groups.push_back({"", {winners}});

  Cells lines = Group{"", {names}}.lines();
  for (const Group& group : groups) {
    const Cells more = group.lines();
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += (i == 2 ? "-+-" : " | ") + more[i];
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

Cells devices(const Report& report) {
  std::vector<std::pair<std::string, Cells>> rows_on;
  for (const Row& row : report.rows) {
    if (row.measured.device.kind == "none") continue;
    const std::string device = row.measured.device.describe();
    auto known = std::ranges::find_if(rows_on, [&](const auto& entry) { return entry.first == device; });
    if (known == rows_on.end()) known = rows_on.insert(known, {device, {}});
    known->second.push_back(row.name);
  }
  if (rows_on.empty()) return {"Nothing was launched."};
  Cells lines;
  for (const auto& [device, rows] : rows_on) {
    lines.push_back(concat("Device", rows_on.size() > 1 ? " of " + join(rows, ", ") : "", ": ", device));
  }
  if (std::ranges::any_of(report.rows, [](const Row& row) { return row.measured.device.kind == "cpu"; })) {
    lines.emplace_back("Kernels that the CPU ran are checked, but not timed: that takes a GPU.");
  }
  return lines;
}

Cells notes(const Report& report) {
  Cells lines;
  for (const auto& [verdict, meaning] :
       {std::pair{Verdict::ok, "ok: matches the expected values."},
        {Verdict::agrees, "agrees: matches another contestant; no expected values were given."},
        {Verdict::unchecked, "unchecked: it ran, but there was nothing to compare it with."}}) {
    if (any_verdict(report, verdict)) lines.emplace_back(meaning);
  }
  if (any_timed(report)) {
    lines.push_back(concat("time: median ± half the interquartile range.",
                           report.contestants.size() > 1
                               ? " ratio: time over that of " + report.baseline + "; lower is faster."
                               : ""));
  }
  for (const Row& row : report.rows) {
    if (!row.failure.empty()) lines.push_back(concat(row.name, ": ", first_line(row.failure)));
    for (const Contestant& contestant : row.measured.contestants) {
      for (const std::string& problem : contestant.problems) {
        lines.push_back(concat(row.name, ", ", contestant.name, ": ", first_line(problem)));
      }
    }
  }
  return lines;
}

}  // namespace

std::string print_report(const Report& report) {
  Cells parts{join(devices(report), "\n"), join(table(report), "\n")};
  if (const Cells more = notes(report); !more.empty()) parts.push_back(join(more, "\n"));
  return join(parts, "\n\n");
}

}  // namespace oxide::compare
