#include "oxide/arch.hpp"

namespace oxide {
namespace {

std::string suffix(const Arch& arch) {
  std::string level = std::to_string(arch.level);
  if (arch.features == Arch::Features::portable) return level;
  return level + (arch.features == Arch::Features::family ? "f" : "a");
}

// sm_101 was renamed sm_110, and is no member of the sm_100 family.
int family_of(int level) {
  return level == 101 ? 11 : level / 10;
}

}  // namespace

const std::vector<Arch>& Arch::known() {
  static const std::vector<Arch> all = [] {
    std::vector<Arch> list;
    for (const int level :
         {50, 52, 53, 60, 61, 62, 70, 72, 73, 75, 80, 86, 87, 88, 89, 90, 100, 101, 103, 110, 120, 121}) {
      list.push_back({level, Features::portable});
      if (level >= 100) list.push_back({level, Features::family});
      if (level >= 90) list.push_back({level, Features::chip});
    }
    return list;
  }();
  return all;
}

std::optional<Arch> Arch::parse(std::string_view text) {
  for (const Arch& arch : known()) {
    if (text == arch.sm() || text == arch.compute()) return arch;
  }
  return std::nullopt;
}

std::string Arch::sm() const {
  return "sm_" + suffix(*this);
}

std::string Arch::compute() const {
  return "compute_" + suffix(*this);
}

bool Arch::includes(const Arch& other) const {
  return features >= other.features && other.runs_on(level);
}

bool Arch::runs_on(int gpu_level) const {
  if (features == Features::chip) return gpu_level == level;
  return gpu_level >= level && (features == Features::portable || family_of(gpu_level) == family_of(level));
}

}  // namespace oxide
