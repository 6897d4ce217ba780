#include "oxide/measurements.hpp"

#include <gtest/gtest.h>

namespace oxide::measurements {
namespace {

TEST(Measurements, ReadsWhatItWrites) {
  const json::value all = json::parse(R"({
    "kernels": ["k"], "device": {"kind": "gpu", "name": "G", "arch": "sm_90", "driver": "1"},
    "method": {"l2": "cold", "seed": "7", "warmup": 1, "rounds": 1, "stopped": "samples", "precision": 0.5,
               "max_seconds": 2.5, "seconds": 0.25},
    "seeds": {"a": "18446744073709551615"}, "reference": "x",
    "contestants": [{
      "name": "x", "variant": {"fma": "true"}, "stage": "s", "cubin_sha256": "ab", "verdict": "ok", "problems": [],
      "kernels": [{"name": "k", "grid": [1, 2, 3], "block": [4, 5, 6], "dynamic_shared_bytes": 7, "registers": 8,
                   "local_bytes": 9, "shared_bytes": 10, "blocks_per_multiprocessor": 11, "occupancy": 0.75}],
      "checks": [{"buffer": "a", "contestant": "y", "elements": 4, "mismatches": 1, "max_error": 0.5,
                  "max_relative_error": 0.25, "max_ulp_error": 3.0}],
      "time": {"median_us": 1.5, "median_low_us": 1.5, "median_high_us": 1.5, "q1_us": 1.5, "q3_us": 1.5,
               "samples_us": [1.5]}}]})");
  EXPECT_EQ(to_json(from_json(all)), all);
}

TEST(Measurements, ReadsFilesWithoutTheLaterFields) {
  const Measurements read = from_json(json::parse(R"({
    "kernels": ["k"], "device": {"kind": "gpu", "name": "G", "arch": "sm_90", "driver": "1"},
    "contestants": [{"name": "x", "verdict": "ok", "problems": [], "time": {"samples_us": [3, 1, 2]},
                     "checks": [{"buffer": "a", "elements": 4, "mismatches": 0, "max_error": 0.5}]}]})"));
  EXPECT_FALSE(read.method);
  EXPECT_EQ(read.contestants.at(0).time.value_or(Time({0})).median, 2);
  EXPECT_EQ(read.contestants.at(0).checks.at(0).max_relative_error, std::nullopt);
}

}  // namespace
}  // namespace oxide::measurements
