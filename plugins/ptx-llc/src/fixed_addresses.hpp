#pragma once

#include <llvm/IR/Module.h>

namespace oxide::ptx_llc {

/// Keeps llc from converting null, or a dangling address, to the shared, local or constant space of a pointer
/// that it is merged or compared with. PTX leaves that undefined: on sm_90 a `None` would come back as
/// `Some`.
void hide_fixed_addresses(llvm::Module& module);

}  // namespace oxide::ptx_llc
