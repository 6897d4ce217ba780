// What changed between two reports.
#pragma once

#include <cstdint>
#include <optional>
#include <oxide/report.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::compare {

/// A figure of a kernel's code that both reports know.
struct CodeChange {
  std::string kernel;
  std::string figure;  ///< As report.json names it.
  std::uint64_t before = 0;
  std::uint64_t after = 0;
};

/// Why a change fails the gate.
enum class Regression : std::uint8_t { none, slower, broken, untimed, vanished };

std::string_view name_of(Regression regression);

/// One contestant of one row.
struct Change {
  std::string row;
  std::string contestant;  ///< Empty for a row that has no measurements in either report.
  /// Empty where the report lacks it.
  std::string verdict_before;
  std::string verdict_after;
  std::optional<measurements::Time> before;
  std::optional<measurements::Time> after;
  std::optional<measurements::Ratio> ratio;  ///< After over before.
  std::vector<CodeChange> code;
  Regression regression = Regression::none;
};

struct Changes {
  std::optional<double> limit;  ///< The slowdown that is allowed, as a fraction.
  std::vector<Change> all;
  std::vector<std::string> warnings;

  /// How many have a ratio.
  std::size_t compared() const;
  std::size_t regressions() const;
  bool passed() const { return compared() > 0 && regressions() == 0; }
};

Changes find_changes(const report::Report& before, const report::Report& after, std::optional<double> limit);

}  // namespace oxide::compare
