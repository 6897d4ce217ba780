#include "driver/settings.hpp"

#include <sched.h>

#include <charconv>
#include <cstdlib>
#include <string>

#include "driver/failure.hpp"

namespace oxide::emulator::driver {
namespace {

template <class Number>
std::optional<Number> number_in(const char* variable, Number least, Number most, const char* expected) {
  const char* found = std::getenv(variable);
  if (found == nullptr || *found == '\0') return std::nullopt;
  const std::string text = found;
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && *end == '\0' && number >= least && number <= most) return number;
  throw Failure{Result::invalid_value, std::string(variable) + " is `" + text + "`, but must be " + expected};
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

Settings read_settings() {
  Settings settings;
  settings.threads =
      number_in("OXIDE_EMULATOR_THREADS", 1U, 1024U, "a number from 1 to 1024").value_or(usable_cores());
  settings.check_races = number_in("OXIDE_EMULATOR_RACES", 0, 1, "0 or 1") == 1;
  const double seconds =
      number_in("OXIDE_EMULATOR_TIMEOUT", 0.0, 1e9, "a number of seconds, or 0 for no limit").value_or(0);
  if (seconds > 0) settings.timeout.emplace(seconds);
  return settings;
}

}  // namespace oxide::emulator::driver
