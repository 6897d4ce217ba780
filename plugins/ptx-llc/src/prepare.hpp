#pragma once

#include <oxide/backend/stage.hpp>

namespace oxide::ptx_llc {

/// Leaves a module that needs no library, and holds nothing that LLVM's NVPTX target gets wrong or aborts on.
void prepare(backend::Job& job);

}  // namespace oxide::ptx_llc
