#include "prepare.hpp"

#include <llvm/ADT/StringSet.h>

#include <oxide/backend/expand.hpp>
#include <oxide/backend/module.hpp>
#include <oxide/backend/passes.hpp>
#include <oxide/backend/prepare.hpp>

#include "comparisons.hpp"
#include "fixed_addresses.hpp"
#include "libdevice.hpp"
#include "truncated_indices.hpp"

namespace oxide::ptx_llc {
namespace {

namespace intrinsic = llvm::Intrinsic;

// llc aborts on the others, for want of a runtime library, or approximates them.
bool is_native(const llvm::IntrinsicInst& call) {
  switch (call.getIntrinsicID()) {
    case intrinsic::fptosi_sat:
    case intrinsic::fptoui_sat: return call.getType()->getIntegerBitWidth() <= 64;
    case intrinsic::smul_with_overflow:
    case intrinsic::umul_with_overflow: return call.getArgOperand(0)->getType()->getIntegerBitWidth() <= 64;
    case intrinsic::round:  // llc adds 0.5, which could fuse with a product and so round something else.
    case intrinsic::sin:
    case intrinsic::cos:
    case intrinsic::tan:
    case intrinsic::asin:
    case intrinsic::acos:
    case intrinsic::atan:
    case intrinsic::atan2:
    case intrinsic::sinh:
    case intrinsic::cosh:
    case intrinsic::tanh:
    case intrinsic::lround:
    case intrinsic::llround:
    case intrinsic::lrint:
    case intrinsic::llrint:
    case intrinsic::exp:
    case intrinsic::exp2:
    case intrinsic::exp10:
    case intrinsic::log:
    case intrinsic::log2:
    case intrinsic::log10:
    case intrinsic::pow:
    case intrinsic::powi:
    case intrinsic::ldexp: return false;
    default: return true;
  }
}

void flush_subnormals(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) function.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
  }
}

bool calls_libdevice(const llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    return call != nullptr && call->getCalledOperand()->getName().starts_with("__nv_");
  });
}

// A function that libdevice adds nothing to, and that will not be inlined, needs no second pass.
llvm::StringSet<> finished_functions(const llvm::Module& module) {
  llvm::StringSet<> names;
  for (const llvm::Function& function : module) {
    const bool stays = backend::is_kernel(function) || function.hasFnAttribute(llvm::Attribute::NoInline);
    if (stays && !calls_libdevice(function)) names.insert(function.getName());
  }
  return names;
}

}  // namespace

void prepare(backend::Job& job) {
  llvm::Module& module = job.module();
  const backend::Settings& settings = job.settings();
  backend::expand_operations(module, is_native);
  const llvm::StringSet<> finished = finished_functions(module);
  const bool linked = link_libdevice(job);
  if (settings.ftz) flush_subnormals(module);
  if (linked) {
    backend::optimize(module, settings.arch, settings.optimize, finished);
    // The optimizer may have put some expansions back together.
    backend::expand_operations(module, is_native);
  }
  backend::expand_memory_intrinsics(module);
  hide_fixed_addresses(module);
  hide_truncated_sums(module);
  if (settings.optimize) keep_comparisons_apart(module);
  backend::trap_at_unreachable(module);
  backend::legalize_symbols(module);
  backend::verify(module, "the module prepared for llc");
}

}  // namespace oxide::ptx_llc
