// The commands and their flags. Parsing, --help and shell completion all read these tables.
#pragma once

#include <string>
#include <vector>

#include "base/words.hpp"

namespace oxide::core {

struct Flag {
  std::string name;
  std::string value;  ///< What help calls its value, such as FILE. Empty for a switch.
  std::string help;
  Names choices;  ///< For completion. The command checks the value.
  char letter = 0;
  bool repeats = false;
};

struct Syntax {
  std::string name;
  std::string operand;  ///< A word for each. In brackets if it may be left out; ".." repeats it.
  std::string help;
  Names flags;
};

const std::vector<Syntax>& commands();

/// With those that every command has.
std::vector<Flag> flags_of(const Syntax& command);

}  // namespace oxide::core
