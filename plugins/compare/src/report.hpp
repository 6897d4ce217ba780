// Launch stages side by side: who may be ranked, and how they rank.
#pragma once

#include <optional>
#include <oxide/measurements.hpp>
#include <oxide/plugin.hpp>
#include <string>
#include <vector>

namespace oxide::compare {

struct Row {
  std::string name;
  std::string failure;  ///< Why the stage made no measurements, if it did not.
  measurements::Measurements measured;

  const measurements::Contestant* find(const std::string& contestant) const;
  /// Null unless it passed its checks, on a real GPU.
  const measurements::Time* time(const std::string& contestant) const;
  std::optional<double> ratio(const std::string& contestant, const std::string& baseline) const;
  /// How many contestants have a time.
  std::size_t timed() const;
  /// Empty unless one is faster than all others by more than the noise.
  std::string fastest() const;
};

struct Report {
  std::vector<Row> rows;
  std::vector<std::string> contestants;  ///< Of all rows, in order of appearance.
  std::string baseline;
};

/// Throws ConfigError if `baseline` is present and names no contestant.
Report make_report(const std::vector<Artifact>& inputs, Value baseline);

json::value to_json(const Report& report);

}  // namespace oxide::compare
