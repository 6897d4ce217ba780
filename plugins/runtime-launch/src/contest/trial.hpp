#pragma once

#include "contest/entry.hpp"
#include "device/session.hpp"

namespace oxide::launch {

/// Runs the contestant for its results. It ends `failed`, or `unchecked` with its outcomes filled in.
void run_trial(Session& session, Entry& entry);

/// Whether leaving this buffer unwritten deserves a word.
bool awaits_writing(const Buffer& buffer);

}  // namespace oxide::launch
