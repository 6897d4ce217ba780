// Noticing that a tool failed, and telling how to see it fail again.
#pragma once

#include <filesystem>
#include <oxide/plugin.hpp>
#include <oxide/support/process.hpp>
#include <string>

namespace oxide {

/// For a command that is too long to read or paste: writes it to repeat.sh in the stage's work folder, and
/// returns a line that runs that.
std::string repeat_by_script(const Context& context, const Command& command);

/// For a tool that is a library: writes a config with this stage alone, its inputs and its options to its
/// work folder, and returns the command that runs that. `use` is the stage's type.
Command repeat_stage(const Context& context, const std::string& use);

/// The error, with a last line that gives the command.
Error with_repeat(const Error& error, const Command& command);

/// Whether it is empty, or a 64-bit ELF file that lacks its end. On a full disk ptxas leaves such a file, and
/// reports success.
bool is_cut_short(const std::filesystem::path& binary);

}  // namespace oxide
