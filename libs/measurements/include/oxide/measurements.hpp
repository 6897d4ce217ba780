// What a launch stage found. docs/launch.md has the JSON form.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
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
  /// The largest errors among finite numbers, whether or not they pass.
  double max_error = 0;
  std::optional<double> max_relative_error;  ///< Where the other side is not 0.
  std::optional<double> max_ulp_error;       ///< Only floats have one.
};

/// What the driver says of one launch of a contestant.
struct Kernel {
  std::string name;
  std::array<std::uint32_t, 3> grid{};
  std::array<std::uint32_t, 3> block{};
  std::uint32_t dynamic_shared_bytes = 0;
  // Only a GPU tells the rest.
  std::optional<std::uint32_t> registers;
  std::optional<std::uint32_t> local_bytes;   ///< Of a thread.
  std::optional<std::uint32_t> shared_bytes;  ///< Static.
  std::optional<std::uint32_t> blocks_per_multiprocessor;
  std::optional<double>
      occupancy;  ///< The share of a multiprocessor's warps that those blocks fill, up to 1.
};

/// How the contestants were timed.
struct Method {
  std::string l2;          ///< "warm" or "cold".
  std::uint64_t seed = 0;  ///< Of the order of turns.
  std::uint32_t warmup = 0;
  std::uint32_t rounds = 0;
  std::string stopped;  ///< The option that ended it: "samples", "precision" or "max_seconds"; or "limit".
  double precision = 0;
  double max_seconds = 0;
  double seconds = 0;  ///< That the rounds took.
};

/// In microseconds.
struct Time {
  /// `measured` is not empty.
  explicit Time(std::vector<double> measured);

  std::vector<double> samples;  ///< One from each round, in order.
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
  json::object variant;         ///< Its values of the contestant axes.
  std::string stage;            ///< The id, in the history, of the stage that made its code.
  std::string cubin_sha256;     ///< Empty unless it gave a GPU a cubin.
  std::vector<Kernel> kernels;  ///< For each launch. Empty if it did not run.
};

/// Of each random buffer, by its name. JSON has them as text, since many readers round large numbers.
using Seeds = std::map<std::string, std::uint64_t>;

struct Measurements {
  std::vector<std::string> kernels;
  Device device;
  std::vector<Contestant> contestants;
  std::optional<Method> method;  ///< If anything was timed.
  Seeds seeds;
  std::string reference;  ///< The contestant whose results counted as right, or empty.
};

json::object to_json(const Device& device);
json::object to_json(const Kernel& kernel);
json::object to_json(const Contestant& contestant);
json::object to_json(const Method& method);
json::object to_json(const Seeds& seeds);
/// Without `format` and `version`.
json::object to_json(const Measurements& measurements);

/// These throw a std::exception if the value is damaged.
Device device_from_json(const json::value& value);
Kernel kernel_from_json(const json::value& value);
Contestant contestant_from_json(const json::value& value);
Method method_from_json(const json::value& value);
Seeds seeds_from_json(const json::value& value);
Measurements from_json(const json::value& value);

/// These throw oxide::Error naming the file.
Measurements read(const std::filesystem::path& path);
void write(const std::filesystem::path& path, const Measurements& measurements);

}  // namespace oxide::measurements
