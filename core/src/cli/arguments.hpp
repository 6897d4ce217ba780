// The command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/words.hpp"

namespace oxide::core {

/// A flag that was not given is empty.
struct Arguments {
  std::string command;
  std::string operand;  ///< The first of `operands`.
  Names operands;
  Names sets;
  Names until;
  Names plugin_dirs;
  std::string out;
  std::string output;
  std::string device;
  std::string backend;
  std::string arch;
  std::optional<std::string> shard;
  std::optional<std::string> fail_over;
  std::optional<std::string> winners;
  std::optional<std::string> name;
  std::optional<std::string> language;
  bool resume = false;
  bool keep_going = false;
  std::size_t jobs = 1;
  bool json = false;
  bool dot = false;
  bool markdown = false;
  bool explain = false;
  bool no_cache = false;
  bool clear = false;
  bool install = false;
};

/// Returns nothing if it has answered --help or --version. Throws a UsageError.
std::optional<Arguments> parse_arguments(const Names& words);

}  // namespace oxide::core
