// What the environment asks of the emulator.
#pragma once

#include <chrono>
#include <optional>

namespace oxide::emulator::driver {

struct Settings {
  unsigned threads = 1;
  std::optional<std::chrono::duration<double>> timeout;
  bool check_races = false;
};

/// Throws Failure.
Settings read_settings();

}  // namespace oxide::emulator::driver
