// Remembers what plugins declare, because loading one that links LLVM takes longer than a cached run.
#pragma once

#include <filesystem>
#include <vector>

#include "cache/memo.hpp"
#include "plugins/stage_type.hpp"

namespace oxide::core {

/// The plugin's stages. If they are recalled, it is loaded when one of their callbacks is first needed. Only
/// a plugin that is built in or has a cacheable stage has promised to declare the same each time. It is
/// remembered until it or a library of its is touched. Throws std::runtime_error if it cannot be loaded or
/// breaks a rule.
std::vector<StageType> declarations_of(const std::filesystem::path& file, const Memo& memo, bool built_in);

}  // namespace oxide::core
