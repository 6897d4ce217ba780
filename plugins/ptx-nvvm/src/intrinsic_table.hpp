#pragma once

#include <llvm/IR/Intrinsics.h>

#include <optional>
#include <string>

namespace oxide::ptx_nvvm {

/// The PTX instruction that does what an intrinsic does, if the table has one.
///
/// `$0`, `$1`, .. are the results and then the arguments; with none written, they all follow in that order.
/// `<result>` and `<source>` stand for the types of the result and the first argument: a float's PTX type,
/// such as `f16x2`, or an integer's width.
std::optional<std::string> instruction_for(llvm::Intrinsic::ID id);

}  // namespace oxide::ptx_nvvm
