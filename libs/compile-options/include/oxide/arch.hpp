#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oxide {

/// A GPU architecture: sm_90a is {90, Features::chip}.
struct Arch {
  enum class Features : std::uint8_t { portable, family, chip };

  int level = 75;
  Features features = Features::portable;

  /// Reads sm_NN or compute_NN, for any architecture in known().
  static std::optional<Arch> parse(std::string_view text);
  /// Oldest first, including those that CUDA 13 dropped.
  static const std::vector<Arch>& known();

  std::string sm() const;
  std::string compute() const;
  bool dropped() const { return level < Arch{}.level; }
  /// Whether code written for `other` may be compiled for this one.
  bool includes(const Arch& other) const;
  /// Whether code compiled for this one runs on a GPU of compute capability `gpu_level`, such as 90.
  bool runs_on(int gpu_level) const;

  bool operator==(const Arch&) const = default;
};

}  // namespace oxide
