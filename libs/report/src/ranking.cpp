#include <algorithm>
#include <cmath>

#include "oxide/report.hpp"

namespace oxide::report {
namespace {

using measurements::Speed;

bool may_be_ranked(const Row& row, const Contestant& contestant) {
  const auto is_time = [](double sample) { return std::isfinite(sample) && sample > 0; };
  return row.device.kind == "gpu" && passed(contestant.verdict) && contestant.time &&
         std::ranges::all_of(contestant.time->samples, is_time);
}

std::string fastest_of(const Row& row, double threshold) {
  if (row.timed() < 2) return {};
  for (const Contestant& candidate : row.contestants) {
    const auto is_beaten = [&](const Contestant& other) {
      return !other.time || &other == &candidate ||
             speed_of(ratio_of(candidate, other), threshold) == Speed::faster;
    };
    if (candidate.time && std::ranges::all_of(row.contestants, is_beaten)) return candidate.name;
  }
  return {};
}

}  // namespace

measurements::Ratio ratio_of(const Contestant& contestant, const Contestant& baseline) {
  const std::vector<double>& own = contestant.time.value().samples;
  const std::vector<double>& theirs = baseline.time.value().samples;
  // Another tool's measurements need not come in rounds.
  return own.size() == theirs.size() ? measurements::paired_ratio(own, theirs)
                                     : measurements::unpaired_ratio(own, theirs);
}

void rank(Report& report) {
  for (Row& row : report.rows) {
    for (Contestant& contestant : row.contestants) {
      if (!may_be_ranked(row, contestant)) contestant.time.reset();
      contestant.ratio.reset();
      contestant.speed.reset();
    }
    const Contestant* baseline = row.find(report.baseline);
    for (Contestant& contestant : row.contestants) {
      if (!contestant.time || baseline == nullptr || !baseline->time) continue;
      contestant.ratio = &contestant == baseline ? measurements::Ratio() : ratio_of(contestant, *baseline);
      if (&contestant != baseline) contestant.speed = speed_of(*contestant.ratio, report.threshold);
    }
    row.fastest = fastest_of(row, report.threshold);
  }
}

Errors largest_errors(const Contestant& contestant, Errors so_far) {
  for (const measurements::Check& check : contestant.checks) {
    so_far = {std::max(so_far.absolute, std::optional(check.max_error)),
              std::max(so_far.relative, check.max_relative_error), std::max(so_far.ulp, check.max_ulp_error)};
  }
  return so_far;
}

std::vector<Summary> summarize(const Report& report) {
  std::vector<Summary> all;
  for (const std::string& name : report.contestants()) {
    Summary& summary = all.emplace_back(Summary{name});
    double logarithms = 0;
    for (const Row& row : report.rows) {
      const Contestant* contestant = row.find(name);
      if (contestant == nullptr) continue;
      summary.errors = largest_errors(*contestant, summary.errors);
      if (!contestant->ratio) continue;
      ++summary.rows;
      logarithms += std::log(contestant->ratio->value);
      summary.faster += contestant->speed == Speed::faster ? 1 : 0;
      summary.slower += contestant->speed == Speed::slower ? 1 : 0;
      summary.same += contestant->speed == Speed::same ? 1 : 0;
      summary.unclear += contestant->speed == Speed::unclear ? 1 : 0;
    }
    if (summary.rows > 0) summary.geometric_mean = std::exp(logarithms / static_cast<double>(summary.rows));
  }
  return all;
}

}  // namespace oxide::report
