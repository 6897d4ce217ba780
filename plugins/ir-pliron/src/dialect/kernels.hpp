// What the import notes on a `mir.func` that is a kernel.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace oxide::mir {

/// A string such as "0,2": the parameters that are shared references to a type without interior mutability.
constexpr llvm::StringLiteral frozen_attribute = "mir.frozen";

}  // namespace oxide::mir
