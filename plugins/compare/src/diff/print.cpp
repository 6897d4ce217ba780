#include "diff/print.hpp"

#include <algorithm>
#include <cmath>
#include <oxide/support/text.hpp>

#include "columns.hpp"

namespace oxide::compare {
namespace {

using measurements::Speed;
using measurements::Time;

std::string percent(double ratio) {
  const double tenths = std::round((ratio - 1) * 1000);
  return (tenths < 0 ? "-" : "+") + fixed(std::abs(tenths) / 10, 1) + "%";
}

std::string finding(const Change& change) {
  switch (change.regression) {
    case Regression::slower: return "SLOWER, over the limit";
    case Regression::broken: return "BROKEN";
    case Regression::untimed: return "UNTIMED";
    case Regression::vanished: return "VANISHED";
    case Regression::none: break;
  }
  if (change.ratio) return std::string(name_of(speed_of(*change.ratio)));
  return change.verdict_before.empty() ? "new" : "not compared";
}

std::string other_changes(const Change& change) {
  Lines parts;
  if (change.before && change.after && change.verdict_before != change.verdict_after)
    parts.push_back(change.verdict_before + " -> " + change.verdict_after);
  const bool several_kernels = std::ranges::any_of(
      change.code, [&](const CodeChange& it) { return it.kernel != change.code.front().kernel; });
  for (const CodeChange& it : change.code)
    parts.push_back(
        concat(several_kernels ? it.kernel + " " : "", it.figure, " ", it.before, " -> ", it.after));
  return join(parts, ", ");
}

std::string time_or_verdict(const std::optional<Time>& time, const std::string& verdict) {
  if (time) return time->describe();
  return verdict.empty() ? "-" : verdict;
}

std::string summary(const Changes& changes) {
  const auto count = [&](Speed speed) {
    return std::ranges::count_if(changes.all,
                                 [&](const Change& it) { return it.ratio && speed_of(*it.ratio) == speed; });
  };
  return concat(changes.compared(), " of ", changes.all.size(), " compared: ", count(Speed::faster),
                " faster, ", count(Speed::slower), " slower, ", count(Speed::same), " the same, ",
                count(Speed::unclear), " unclear");
}

json::value text_or_null(std::string_view text) {
  return text.empty() ? json::value() : json::value(text);
}

json::value side_json(const std::string& verdict, const std::optional<Time>& time) {
  if (verdict.empty()) return nullptr;
  return {{"verdict", verdict}, {"median_us", time ? json::value(time->median) : json::value()}};
}

json::object to_json(const Change& change) {
  const measurements::Ratio ratio = change.ratio.value_or(measurements::Ratio());
  json::array code;
  for (const CodeChange& it : change.code)
    code.push_back({{"kernel", it.kernel}, {"figure", it.figure}, {"old", it.before}, {"new", it.after}});
  return {{"row", change.row},
          {"contestant", text_or_null(change.contestant)},
          {"regression", text_or_null(name_of(change.regression))},
          {"old", side_json(change.verdict_before, change.before)},
          {"new", side_json(change.verdict_after, change.after)},
          {"ratio", change.ratio ? json::value(ratio.value) : json::value()},
          {"ratio_low", ratio.has_interval ? json::value(ratio.low) : json::value()},
          {"ratio_high", ratio.has_interval ? json::value(ratio.high) : json::value()},
          {"speed", text_or_null(change.ratio ? name_of(speed_of(ratio)) : "")},
          {"code", code}};
}

}  // namespace

std::string print_changes(const Changes& changes) {
  std::vector<Column> columns{{"row"},          {"contestant"},         {"old", true}, {"new", true},
                              {"change", true}, {"95% interval", true}, {"finding"},   {"also"}};
  for (const Change& it : changes.all) {
    const Lines cells{
        it.row,
        it.contestant,
        time_or_verdict(it.before, it.verdict_before),
        time_or_verdict(it.after, it.verdict_after),
        it.ratio ? percent(it.ratio->value) : "",
        it.ratio && it.ratio->has_interval ? percent(it.ratio->low) + " to " + percent(it.ratio->high) : "",
        finding(it),
        other_changes(it)};
    for (std::size_t i = 0; i < cells.size(); ++i) columns[i].cells.push_back(printable(cells[i]));
  }
  Lines lines = draw({{"", columns}});
  lines.push_back("\n" + summary(changes));
  return join(lines, "\n");
}

json::object to_json(const Changes& changes) {
  json::array all;
  for (const Change& change : changes.all) all.emplace_back(to_json(change));
  return {{"format", "oxide-diff"},
          {"version", 1},
          {"fail_over", changes.limit ? json::value(*changes.limit) : json::value()},
          {"passed", changes.passed()},
          {"compared", changes.compared()},
          {"warnings", json::value_from(changes.warnings)},
          {"changes", all}};
}

}  // namespace oxide::compare
