#include "oxide/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

namespace oxide::measurements {
namespace {

using Times = std::vector<double>;

/// A simulated GPU. It avoids the library's distributions, whose numbers are not the same everywhere.
struct Machine {
  const char* name;
  double microseconds = 100;
  double noise = 0.01;
  double outliers = 0;  ///< The share of runs that take up to ten times as long.
  double drift = 0;     ///< How far the clock wanders between runs.
  double step = 0;      ///< Of the timer.

  std::mt19937_64 generator{1};  // NOLINT(bugprone-random-generator-seed)
  double clock = 0;

  double uniform() { return (static_cast<double>(generator() >> 11U) + 0.5) * 0x1p-53; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  double run(double factor) {
    clock = (0.9 * clock) + (drift * normal());
    double time = microseconds * factor * std::exp(clock + (noise * normal()));
    if (uniform() < outliers) time *= 1 + (9 * uniform());
    return step > 0 ? std::floor((time / step) + uniform()) * step : time;
  }

  /// Samples as a launch stage does, until it may stop.
  Ratio contest(double factor, double precision, std::size_t most_rounds) {
    std::vector<Times> times(2);
    do {
      const std::size_t first = generator() % 2;
      for (const std::size_t turn : {first, 1 - first}) times[turn].push_back(run(turn == 0 ? factor : 1));
    } while (times[0].size() < most_rounds && !is_precise(times, precision));
    return paired_ratio(times[0], times[1]);
  }

  Times alone(double factor, std::size_t count) {
    Times times(count);
    for (double& time : times) time = run(factor);
    return times;
  }
};

std::vector<Machine> machines() {
  return {{.name = "plain"},
          {.name = "outliers", .outliers = 0.05},
          {.name = "drift", .noise = 0.003, .drift = 0.01},
          {.name = "fine steps", .microseconds = 5, .noise = 0.001, .step = 0.032},
          {.name = "coarse steps", .microseconds = 30.8, .noise = 0.001, .step = 1.024}};
}

constexpr int trials = 1000;
// An interval of exactly 95% falls below this in one simulation of 300.
constexpr int least_covered = 930;

int covers(const Ratio& ratio, double truth) {
  return ratio.low <= truth && truth <= ratio.high ? 1 : 0;
}

TEST(PairedRatio, CoversTheTruthThoughSamplingStopsEarly) {
  for (Machine& machine : machines()) {
    for (const std::size_t most_rounds : {10, 225}) {
      // So few readings are often all equal there, and then nothing shows the step.
      if (machine.step > 1 && most_rounds == 10) continue;
      int covered = 0;
      for (int trial = 0; trial < trials; ++trial)
        covered += covers(machine.contest(1.003, 0.0035, most_rounds), 1.003);
      EXPECT_GE(covered, least_covered) << machine.name << ", " << most_rounds;
    }
  }
}

TEST(PairedRatio, FindsThreePercentAndNotNothing) {
  for (Machine& machine : machines()) {
    int false_alarms = 0;
    int found = 0;
    for (int trial = 0; trial < 100; ++trial) {
      const Speed self = speed_of(machine.contest(1, 0.0025, 337));
      false_alarms += self == Speed::faster || self == Speed::slower ? 1 : 0;
      found += speed_of(machine.contest(1.03, 0.0025, 337)) == Speed::slower ? 1 : 0;
    }
    EXPECT_EQ(false_alarms, 0) << machine.name;
    EXPECT_EQ(found, 100) << machine.name;
  }
}

// The logarithms are 1 to 10 hundredths. Trimmed, their mean is 5.5, with a standard error of sqrt(42.5 / 30)
// and 5 degrees of freedom.
TEST(PairedRatio, IsTheTrimmedMeanWithItsInterval) {
  Times times;
  for (int i = 1; i <= 10; ++i) times.push_back(1000 * std::exp(i / 100.0));
  const Ratio ratio = paired_ratio(times, Times(10, 1000));
  EXPECT_NEAR(std::log(ratio.value), 0.055, 1e-9);
  EXPECT_NEAR(std::log(ratio.high / ratio.value), 0.025706 * std::sqrt(42.5 / 30), 1e-6);
  EXPECT_NEAR(paired_ratio(Times(10, 1000), times).low, 1 / ratio.high, 1e-9);
}

TEST(PairedRatio, CopesWithTiesZerosAndFewSamples) {
  EXPECT_EQ(speed_of(paired_ratio(Times(6, 102), Times(6, 100))), Speed::slower);
  EXPECT_EQ(speed_of(paired_ratio(Times(6, 0), Times(6, 0))), Speed::same);
  const Ratio few = paired_ratio(Times(5, 200), Times(5, 100));
  EXPECT_NEAR(few.value, 2, 1e-9);
  EXPECT_EQ(speed_of(few), Speed::unclear);
  EXPECT_THROW(paired_ratio(Times(6, 1), Times(7, 1)), std::invalid_argument);
}

TEST(UnpairedRatio, CoversTheTruthAndFindsASlowdown) {
  for (Machine& machine : machines()) {
    int covered = 0;
    int found = 0;
    for (int trial = 0; trial < trials; ++trial) {
      // Batches are independent only if they outlast the drift.
      const std::size_t count = machine.drift > 0 ? 600 : 30;
      const Times before = machine.alone(1, count);
      const Ratio ratio = unpaired_ratio(machine.alone(1.05, count + 15), before);
      covered += covers(ratio, 1.05);
      found += speed_of(ratio) == Speed::slower ? 1 : 0;
    }
    EXPECT_GE(covered, least_covered) << machine.name;
    EXPECT_GE(found, 950) << machine.name;
  }
}

TEST(Speed, NeedsTheWholeIntervalBeyondTheThreshold) {
  const auto speed = [](double low, double high) { return speed_of({(low + high) / 2, low, high, true}); };
  EXPECT_EQ(speed(0.9, 0.9949), Speed::faster);
  EXPECT_EQ(speed(0.9, 0.9951), Speed::unclear);
  EXPECT_EQ(speed(1.0051, 1.1), Speed::slower);
  EXPECT_EQ(speed(1.0049, 1.1), Speed::unclear);
  EXPECT_EQ(speed(1.001, 1.0049), Speed::same);
  EXPECT_EQ(speed(0.99, 1.01), Speed::unclear);
}

TEST(Precision, WaitsForTheNoisiestPair) {
  Machine machine{.name = "noisy", .noise = 0.05};
  const Times steady(30, 100);
  EXPECT_TRUE(is_precise({steady, steady}, 0.0025));
  EXPECT_FALSE(is_precise({Times(29, 100)}, 0.0025));
  EXPECT_FALSE(is_precise({steady, steady, machine.alone(1, 30)}, 0.0025));
  EXPECT_FALSE(is_precise({machine.alone(1, 30)}, 0.0025));
}

}  // namespace
}  // namespace oxide::measurements
