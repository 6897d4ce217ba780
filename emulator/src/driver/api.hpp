// What the library exports.
#pragma once

#include "driver/types.hpp"

namespace oxide::emulator::driver {

#pragma GCC visibility push(default)
extern "C" {

#define OXIDE_ENTRY(name, suffix, since, twin, parameters) Result name##suffix parameters;
#include "driver/entry_points.inc"
#undef OXIDE_ENTRY

/// Sends what the emulator has to say about a failure to `reporter`, on the thread whose call failed. Null
/// sends it to stderr again.
void oxide_emulator_set_reporter(Reporter reporter, void* data);
}
#pragma GCC visibility pop

}  // namespace oxide::emulator::driver
