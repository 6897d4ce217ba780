#include "report.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>

namespace oxide::compare {
namespace {

using measurements::Contestant;
using measurements::Time;

json::value row_json(const Row& row, const std::string& baseline) {
  json::array contestants;
  for (const Contestant& contestant : row.measured.contestants) {
    json::object object = measurements::to_json(contestant);
    if (row.time(contestant.name) == nullptr) object["time"] = nullptr;
    const std::optional<double> ratio = row.ratio(contestant.name, baseline);
    object["ratio"] = ratio ? json::value(*ratio) : json::value();
    contestants.emplace_back(std::move(object));
  }
  const auto text_or_null = [](const std::string& text) {
    return text.empty() ? json::value() : json::value(text);
  };
  return {{"name", row.name},
          {"failure", text_or_null(row.failure)},
          {"kernels", json::value_from(row.measured.kernels)},
          {"device", measurements::to_json(row.measured.device)},
          {"fastest", text_or_null(row.fastest())},
          {"contestants", contestants}};
}

}  // namespace

const Contestant* Row::find(const std::string& contestant) const {
  const auto found = std::ranges::find(measured.contestants, contestant, &Contestant::name);
  return found != measured.contestants.end() ? &*found : nullptr;
}

const Time* Row::time(const std::string& contestant) const {
  const Contestant* found = find(contestant);
  const bool counts =
      found != nullptr && found->time && passed(found->verdict) && measured.device.kind == "gpu";
  return counts ? &*found->time : nullptr;
}

std::optional<double> Row::ratio(const std::string& contestant, const std::string& baseline) const {
  const Time* own = time(contestant);
  const Time* base = time(baseline);
  if (own == nullptr || base == nullptr || base->median <= 0) return std::nullopt;
  return own->median / base->median;
}

std::size_t Row::timed() const {
  return std::ranges::count_if(measured.contestants,
                               [&](const Contestant& it) { return time(it.name) != nullptr; });
}

std::string Row::fastest() const {
  if (timed() < 2) return {};
  for (const Contestant& candidate : measured.contestants) {
    const Time* own = time(candidate.name);
    if (own == nullptr || !own->has_interval()) continue;
    const auto beaten = [&](const Contestant& other) {
      const Time* theirs = time(other.name);
      return theirs == nullptr || theirs == own || own->median_high < theirs->median_low;
    };
    if (std::ranges::all_of(measured.contestants, beaten)) return candidate.name;
  }
  return {};
}

Report make_report(const std::vector<Artifact>& inputs, Value baseline) {
  Report report;
  std::vector<std::string>& names = report.contestants;
  bool complete = true;
  for (const Artifact& input : inputs) {
    Row& row = report.rows.emplace_back(Row{input.label, input.failure});
    if (input.failure.empty()) row.measured = measurements::read(input.path);
    complete = complete && input.failure.empty();
    for (const Contestant& contestant : row.measured.contestants) {
      if (std::ranges::find(names, contestant.name) == names.end()) names.push_back(contestant.name);
    }
  }
  if (!names.empty()) report.baseline = names.front();
  if (baseline.present()) report.baseline = baseline.text();
  // A stage that failed may have been the one that had the baseline.
  if (baseline.present() && complete && std::ranges::find(names, report.baseline) == names.end()) {
    const std::string near = nearest(report.baseline, names);
    throw ConfigError(
        baseline, concat("no contestant is named `", report.baseline, "`"),
        near.empty() ? "the contestants are " + join(names, ", ") : "did you mean `" + near + "`?");
  }
  return report;
}

json::value to_json(const Report& report) {
  json::array rows;
  for (const Row& row : report.rows) rows.push_back(row_json(row, report.baseline));
  return {{"format", "oxide-report"}, {"version", 1}, {"baseline", report.baseline}, {"rows", rows}};
}

}  // namespace oxide::compare
