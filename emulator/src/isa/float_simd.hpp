// The commonest f32 instructions, a whole warp at a time on the host's vector unit.
#pragma once

#include "isa/instruction.hpp"

namespace oxide::emulator {

/// Each rounds to nearest, with no `.ftz` or `.sat`, and is null if this CPU cannot run it.
Handler simd_add_f32();
Handler simd_sub_f32();
Handler simd_mul_f32();
Handler simd_fma_f32();

}  // namespace oxide::emulator
