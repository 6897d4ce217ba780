// Shell completion. Each shell's script passes the line to the program, so only the program knows the words.
#pragma once

#include <string>

namespace oxide::core {

/// What the scripts call. It is in no help.
inline constexpr const char* complete_command = "__complete";

/// The command `completion`.
std::string completion_script(const std::string& shell);

/// The answer to Tab at the end of `line`: `files` or `folders`, or else `words`, then the word being typed
/// without its quotes, then a line of WORD, a tab and its help for each that could replace it.
std::string complete(const std::string& line);

}  // namespace oxide::core
