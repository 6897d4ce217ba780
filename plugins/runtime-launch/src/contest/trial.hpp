#pragma once

#include "contest/entry.hpp"
#include "device/driver.hpp"

namespace oxide::launch {

/// Runs the contestant in a process of its own, since a trap poisons a CUDA context. It ends `failed`, or
/// `unchecked` with its outcomes filled in.
void run_trial(const Library& library, const Plan& plan, Entry& entry);

/// Whether leaving this buffer unwritten deserves a word.
bool awaits_writing(const Buffer& buffer);

}  // namespace oxide::launch
