#include "libdevice.hpp"

#include <llvm/ADT/StringSet.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Linker/Linker.h>

#include <oxide/backend/module.hpp>

namespace oxide::ptx_llc {
namespace {

int reflected_value(llvm::StringRef question, const backend::Settings& settings) {
  if (question == "__CUDA_FTZ") return settings.ftz ? 1 : 0;
  if (question == "__CUDA_PREC_SQRT") return settings.fast_sqrt ? 0 : 1;
  if (question == "__CUDA_PREC_DIV") return settings.fast_div ? 0 : 1;
  if (question == "__CUDA_ARCH") return 10 * settings.arch.level;
  return 0;
}

// libdevice asks for the settings through `__nvvm_reflect`. llc would answer 0, which means approximate.
void answer_reflection(llvm::Module& module, const backend::Settings& settings) {
  for (llvm::CallInst* call : backend::instructions_of<llvm::CallInst>(module)) {
    const llvm::StringRef callee = call->getCalledOperand()->getName();
    if (callee != "__nvvm_reflect" && callee != "llvm.nvvm.reflect") continue;
    llvm::StringRef question;
    if (!llvm::getConstantStringInfo(call->getArgOperand(0)->stripPointerCasts(), question)) {
      backend::reject(*call, "the argument of `__nvvm_reflect` is not a constant string");
    }
    backend::replace(*call, llvm::ConstantInt::get(call->getType(), reflected_value(question, settings)));
  }
}

}  // namespace

bool link_libdevice(backend::Job& job) {
  bool linked = false;
  const auto internalize = [&linked](llvm::Module& module, const llvm::StringSet<>& names) {
    for (const auto& name : names) {
      llvm::GlobalValue* symbol = module.getNamedValue(name.getKey());
      if (symbol == nullptr || symbol->isDeclaration()) continue;
      symbol->setLinkage(llvm::GlobalValue::InternalLinkage);
      linked = true;
    }
  };
  if (llvm::Linker::linkModules(job.module(), job.load_libdevice(), llvm::Linker::LinkOnlyNeeded,
                                internalize)) {
    throw Error("cannot link " + job.toolchain().libdevice().string());
  }
  answer_reflection(job.module(), job.settings());
  return linked;
}

}  // namespace oxide::ptx_llc
