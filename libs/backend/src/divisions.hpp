#pragma once

#include <llvm/IR/Module.h>

#include "oxide/backend/stage.hpp"

namespace oxide::backend {

/// Gives neighbouring f32 divisions and square roots one test of their ranges, and one slow path.
void group_divisions(llvm::Module& module, const Settings& settings);

}  // namespace oxide::backend
