// How a stage ended.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plugins/call.hpp"

namespace oxide::core {

enum class Status : std::uint8_t { NotRun, Done, CheckFailed, Failed, BadConfig, Skipped };

/// After any but the first, the last message says what became of the worker.
enum class Ending : std::uint8_t { Returned, Crashed, TimedOut };

struct Outcome {
  Status status = Status::NotRun;
  Ending ending = Ending::Returned;
  double seconds = 0;
  std::vector<Message> messages;
  std::vector<Published> outputs;
  std::vector<Dependency> dependencies;
  /// If its outputs are an earlier run's: the seconds that it took then.
  std::optional<double> reused_seconds;
  bool cached = false;           ///< Whether they came from the stage cache.
  bool resumed = false;          ///< Whether `--resume` kept them.
  std::filesystem::path folder;  ///< Its outputs, or what it left when it failed.

  bool has_outputs() const { return status == Status::Done || status == Status::CheckFailed; }
  const Published* find(const std::string& output) const;
  /// The text of its first error, or nothing.
  std::string failure() const;
  /// Whether a message names a path under `root`, as a command that repeats a failure does.
  bool mentions(const std::filesystem::path& root) const;
  /// The same, for its warnings alone.
  bool warns_of(const std::filesystem::path& root) const;
  /// Rewrites its messages for a folder that has moved.
  void move_mentions(const std::filesystem::path& from, const std::filesystem::path& to);
};

/// As `--json` spells it.
const char* name_of(Status status);

int exit_status(const std::vector<Outcome>& outcomes);

}  // namespace oxide::core
