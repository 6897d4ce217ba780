// Turns a stage's files and messages into an entry, and an entry back into them.
#pragma once

#include <filesystem>
#include <vector>

#include "cache/entry.hpp"
#include "cache/stamp.hpp"
#include "cache/store.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

/// The folders that differ between two runs of the same work: `folder`, where the stage's outputs end up,
/// then that of each input.
Names places_of(const Call& call, const std::filesystem::path& folder);

struct Snapshot {
  Entry entry;                        ///< Without needs or facts.
  std::vector<std::string> contents;  ///< Of each of the entry's files.
  bool holds_a_place = false;         ///< Whether an output spells out where this run put things.
};

/// Of an outcome that has been committed, whose stage started after `began`. Throws std::runtime_error, with
/// a clause that says why, if it cannot be repeated faithfully in at most `max_bytes`.
Snapshot take_snapshot(const Call& call, const Outcome& outcome, Moment began, std::uint64_t max_bytes);

void store_contents(const Snapshot& snapshot, const Store& store);

/// Fills the call's work folder, as if the stage had run. Throws std::runtime_error, with a clause that says
/// why, and may leave some files there.
Outcome replay(const Entry& entry, const Call& call, const std::filesystem::path& folder, const Store& store);

}  // namespace oxide::core
