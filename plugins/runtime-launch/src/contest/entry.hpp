#pragma once

#include <oxide/measurements.hpp>
#include <oxide/plugin.hpp>
#include <vector>

#include "plan/plan.hpp"

namespace oxide::launch {

using measurements::Verdict;

/// What one contestant left in one buffer.
struct Outcome {
  std::string_view content;  ///< Valid as long as the Session.
  bool written = false;      ///< Also if the kernel stored only what was there already.
};

/// A contestant, and what is known of it so far.
struct Entry {
  std::size_t index = 0;  ///< Among the stage's inputs.
  Artifact code;
  measurements::Contestant record;
  std::vector<Outcome> outcomes;  ///< For each buffer. Empty unless it ran to the end.
  std::vector<Error> errors;
  std::vector<std::string> warnings;
  std::string printed;  ///< By its first run.
  /// What that run left in the appended buffers, launch after launch.
  std::vector<Bytes> appended;

  bool passed() const { return measurements::passed(record.verdict); }

  void reject(Verdict verdict, const Error& error) {
    record.verdict = verdict;
    record.problems.emplace_back(error.what());
    errors.push_back(error);
  }
};

}  // namespace oxide::launch
