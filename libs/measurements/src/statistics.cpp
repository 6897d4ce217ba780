#include "oxide/statistics.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace oxide::measurements {
namespace {

constexpr double shortest_time = 0.001;  // A time of 0 has no logarithm.
constexpr double coarsest_step = 1.1;    // No CUDA event timer ticks slower than every 1.024 us.
constexpr std::ptrdiff_t batches = 12;
constexpr std::ptrdiff_t smallest_batch = 3;  // So that an outlier can be trimmed from it.
constexpr std::size_t first_look = 30;

/// A 20% trimmed mean, with the variance and degrees of freedom of Yuen's test.
struct Location {
  double mean = 0;
  double variance = 0;
  double freedom = 0;
};

/// It trims at least `least_cut` values from each end.
Location locate(std::vector<double> values, std::size_t least_cut = 0) {
  std::ranges::sort(values);
  const std::size_t cut = std::max(least_cut, values.size() / 5);
  const std::span kept = std::span(values).subspan(cut, values.size() - 2 * cut);
  const auto count = static_cast<double>(kept.size());
  const double mean = std::accumulate(kept.begin(), kept.end(), 0.0) / count;
  if (kept.size() < 2) return {mean};
  const double least = kept.front();
  const double most = kept.back();
  for (double& value : values) value = std::clamp(value, least, most);
  const double center =
      std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  double squares = 0;
  for (const double value : values) squares += (value - center) * (value - center);
  return {mean, squares / (count * (count - 1)), count - 1};
}

double margin(const Location& location) {
  if (!(location.variance > 0)) return 0;
  return quantile(boost::math::students_t(location.freedom), 0.975) * std::sqrt(location.variance);
}

std::vector<double> logarithms(Samples times) {
  if (times.empty()) throw std::invalid_argument("a ratio needs samples");
  std::vector<double> logs;
  logs.reserve(times.size());
  for (const double time : times) logs.push_back(std::log(std::max(time, shortest_time)));
  return logs;
}

Location locate_difference(std::vector<double> logs, const std::vector<double>& baseline) {
  if (logs.size() != baseline.size()) throw std::invalid_argument("paired samples differ in number");
  for (std::size_t i = 0; i < logs.size(); ++i) logs[i] -= baseline[i];
  return locate(std::move(logs));
}

// Neighbours in time are alike when the clock drifts, so batches of them count as one observation each.
Location locate_batches(const std::vector<double>& logs) {
  const std::ptrdiff_t count = std::min(std::ssize(logs) / smallest_batch, batches);
  if (std::cmp_less(count, fewest_for_interval)) return locate(logs);
  std::vector<double> means;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const auto edge = [&](std::ptrdiff_t batch) { return logs.begin() + (batch * std::ssize(logs) / count); };
    means.push_back(locate({edge(i), edge(i + 1)}, 1).mean);
  }
  return locate(std::move(means));
}

// A timer with coarse steps reads a time between two of them as either, in proportion. Trimming drops the
// rarer reading, which moves the mean by up to a fifth of a step; with n samples, chance adds about 4 / n.
double step_allowance(Samples times, Samples baseline) {
  double step = coarsest_step;
  double shortest = std::numeric_limits<double>::infinity();
  for (const Samples samples : {times, baseline}) {
    std::vector<double> sorted(samples.begin(), samples.end());
    std::ranges::sort(sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      if (sorted[i] > sorted[i - 1]) step = std::min(step, sorted[i] - sorted[i - 1]);
    }
    shortest = std::min(shortest, std::max(sorted[sorted.size() / 2], shortest_time));
  }
  const double steps = 0.2 + (4 / static_cast<double>(std::min(times.size(), baseline.size())));
  return step < coarsest_step ? std::log1p(steps * step / shortest) : 0;
}

Ratio ratio_of(const Location& logarithm, Samples times, Samples baseline) {
  const bool enough = std::min(times.size(), baseline.size()) >= fewest_for_interval;
  const double half = enough ? margin(logarithm) + step_allowance(times, baseline) : 0;
  return {std::exp(logarithm.mean), std::exp(logarithm.mean - half), std::exp(logarithm.mean + half), enough};
}

}  // namespace

Ratio paired_ratio(Samples times, Samples baseline) {
  return ratio_of(locate_difference(logarithms(times), logarithms(baseline)), times, baseline);
}

Ratio unpaired_ratio(Samples times, Samples baseline) {
  const Location a = locate_batches(logarithms(times));
  const Location b = locate_batches(logarithms(baseline));
  const double variance = a.variance + b.variance;
  const auto share = [&](const Location& side) {
    return side.variance > 0 ? std::pow(side.variance / variance, 2) / side.freedom : 0;
  };
  // Welch's degrees of freedom.
  return ratio_of({a.mean - b.mean, variance, variance > 0 ? 1 / (share(a) + share(b)) : 0}, times, baseline);
}

std::string_view name_of(Speed speed) {
  constexpr std::array<std::string_view, 4> names{"faster", "slower", "same", "unclear"};
  return names.at(static_cast<std::size_t>(speed));
}

Speed speed_of(const Ratio& ratio, double threshold) {
  if (!ratio.has_interval) return Speed::unclear;
  if (ratio.high < 1 - threshold) return Speed::faster;
  if (ratio.low > 1 + threshold) return Speed::slower;
  return ratio.low >= 1 - threshold && ratio.high <= 1 + threshold ? Speed::same : Speed::unclear;
}

bool is_precise(const std::vector<std::vector<double>>& contestants, double precision) {
  // Each look is a chance to stop on a spread that is small by luck, so there are few.
  const std::size_t rounds = contestants.at(0).size();
  std::size_t look = first_look;
  while (look < rounds) look += look / 2;
  if (look != rounds) return false;

  std::vector<std::vector<double>> logs;
  logs.reserve(contestants.size());
  for (const std::vector<double>& times : contestants) logs.push_back(logarithms(times));
  const double most = std::log1p(precision);
  if (logs.size() == 1) return margin(locate(logs[0])) <= most;
  for (std::size_t i = 0; i < logs.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (margin(locate_difference(logs[i], logs[j])) > most) return false;
    }
  }
  return true;
}

}  // namespace oxide::measurements
