// A `repr(simd)` value lives in memory, and a thread computes with it lane by lane.
#pragma once

#include "import/builtins.hpp"

namespace oxide::mir {

/// False for a name that is not a portable SIMD intrinsic's.
bool call_simd_intrinsic(const Builtin& call);

// The rest is shared by simd.cpp and simd_arithmetic.cpp. `name` lacks its `simd_`.

/// Each lane of the result depends only on the same lane of the arguments.
void call_simd_lanewise(const Builtin& call, llvm::StringRef name);
void call_simd_reduction(const Builtin& call, llvm::StringRef name);

using Lanes = std::vector<Operand>;

/// The array that is a vector's only field. Throws Unsupported for any other type.
const Layout& lane_array(const Layout& vector);
/// Throws Unsupported unless there are `count` lanes.
Lanes read_lanes(const Builtin& call, std::size_t argument,
                 std::optional<std::uint64_t> count = std::nullopt);
/// Computes every lane of the result, then writes them.
void give_lanes(const Builtin& call, llvm::function_ref<mlir::Value(std::size_t)> lane);
/// The condition that a mask's lane stands for.
mlir::Value is_set(Builder& b, const Operand& mask_lane);

}  // namespace oxide::mir
