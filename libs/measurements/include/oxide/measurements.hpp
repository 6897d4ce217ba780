// What a launch stage found. docs/launch.md has the JSON form.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <oxide/support/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::measurements {

enum class Verdict : std::uint8_t { ok, agrees, unchecked, wrong, differs, failed, not_launched };

std::string_view name_of(Verdict verdict);

/// Whether it ran, and nothing was found wrong with its results.
bool passed(Verdict verdict);

struct Device {
  std::string kind = "none";  ///< Or "gpu", or "cpu" for the emulator.
  std::string name;
  std::string arch;
  std::string driver;

  /// Such as "NVIDIA H100 (sm_90), driver 580.65 (CUDA 13.0)".
  std::string describe() const;
  bool operator==(const Device&) const = default;
};

/// One comparison of one buffer.
struct Check {
  std::string buffer;
  std::string contestant;  ///< The other side; empty for `expect`.
  std::uint64_t elements = 0;
  std::uint64_t mismatches = 0;
  double max_error = 0;
};

/// In microseconds.
struct Time {
  /// `measured` is not empty.
  explicit Time(std::vector<double> measured);

  std::vector<double> samples;
  double median = 0;
  double q1 = 0;
  double q3 = 0;
  /// The median's 95% confidence interval. With fewer than six samples there is none, and these are the
  /// extremes.
  double median_low = 0;
  double median_high = 0;

  bool has_interval() const { return samples.size() >= 6; }
  /// The median, such as "35.01 us" or "20.00 ms".
  std::string describe() const;
};

struct Contestant {
  std::string name;
  Verdict verdict = Verdict::not_launched;
  std::vector<std::string> problems;
  std::vector<Check> checks;
  std::optional<Time> time;
};

struct Measurements {
  std::vector<std::string> kernels;
  Device device;
  std::vector<Contestant> contestants;
};

json::object to_json(const Device& device);
json::object to_json(const Contestant& contestant);

/// These throw oxide::Error naming the file.
Measurements read(const std::filesystem::path& path);
void write(const std::filesystem::path& path, const Measurements& measurements);

}  // namespace oxide::measurements
