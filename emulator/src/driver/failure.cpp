#include "driver/failure.hpp"

#include <cstdio>

#include "driver/api.hpp"
#include "driver/state.hpp"

namespace oxide::emulator::driver {
namespace {

struct Description {
  Result result;
  const char* name;
  const char* meaning;
};

constexpr Description descriptions[] = {
#define OXIDE_ERROR(name, nvidia_name, code, meaning) {Result::name, #nvidia_name, meaning},
#include "driver/errors.inc"
#undef OXIDE_ERROR
};

Result describe(Result result, const char* Description::* part, const char** text) {
  return guarded([&] {
    given(text) = nullptr;
    for (const Description& description : descriptions) {
      if (description.result == result) *text = description.*part;
    }
    require(*text != nullptr);
  });
}

}  // namespace

void report(const std::string& text) {
  std::unique_lock lock(device().state_mutex);
  const Reporter reporter = device().reporter;
  void* data = device().reporter_data;
  lock.unlock();
  if (reporter != nullptr) {
    reporter(text.c_str(), data);
  } else {
    std::fprintf(stderr, "oxide-emulator: %s\n", text.c_str());
  }
}

void oxide_emulator_set_reporter(Reporter reporter, void* data) {
  const std::lock_guard lock(device().state_mutex);
  device().reporter = reporter;
  device().reporter_data = data;
}

Result cuGetErrorName(Result result, const char** text) {
  return describe(result, &Description::name, text);
}

Result cuGetErrorString(Result result, const char** text) {
  return describe(result, &Description::meaning, text);
}

}  // namespace oxide::emulator::driver
