#include "host.hpp"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

#include <oxide/backend/atomics.hpp>
#include <oxide/backend/module.hpp>
#include <stdexcept>

#include "module_writer.hpp"
#include "rewrite.hpp"

namespace oxide::ptx_nvvm {
namespace {

void check(LLVMErrorRef error) {
  if (error != nullptr) throw std::runtime_error(llvm::toString(llvm::unwrap(error)));
}

std::unique_ptr<llvm::Module> parse(const std::string& text, llvm::LLVMContext& context) {
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(text, problem, context);
  if (!module) throw std::runtime_error((problem.getMessage() + " in " + problem.getLineContents()).str());
  backend::verify(*module, text);
  return module;
}

// What the few PTX instructions that the expansions use do, for one thread on memory that is not local.
llvm::Value* imitate(llvm::CallInst& call, llvm::StringRef ptx) {
  llvm::IRBuilder<> builder(&call);
  if (ptx.starts_with("mov.")) return call.getArgOperand(0);
  if (ptx.ends_with("0x0123;"))
    return builder.CreateUnaryIntrinsic(llvm::Intrinsic::bswap, call.getArgOperand(0));
  if (ptx.starts_with("ld.")) return builder.CreateLoad(call.getType(), call.getArgOperand(0));
  if (ptx.contains("isspacep.local")) return builder.getInt32(0);
  if (!ptx.contains(".cas.")) throw std::runtime_error("cannot imitate " + ptx.str());
  constexpr auto relaxed = llvm::AtomicOrdering::Monotonic;
  return builder.CreateExtractValue(builder.CreateAtomicCmpXchg(call.getArgOperand(0), call.getArgOperand(1),
                                                                call.getArgOperand(2), {}, relaxed, relaxed),
                                    0);
}

std::unique_ptr<llvm::Module> round_trip(llvm::Module& original) {
  backend::set_target(original);
  backend::lower_atomics(original);
  rewrite(original);
  auto module = parse(write_module(original, {.modern = true}), original.getContext());
  for (llvm::CallInst* call : backend::instructions_of<llvm::CallInst>(*module)) {
    if (const auto* code = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand())) {
      backend::replace(*call, imitate(*call, code->getAsmString()));
    }
  }
  for (llvm::Function& function : *module) {
    if (function.getName().starts_with("__nv_"))
      function.setName(function.getName().split("__nv_").second.str());
  }
  return module;
}

}  // namespace

HostProgram::HostProgram(const std::string& text, Route route) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  LLVMOrcLLJITRef jit = nullptr;
  check(LLVMOrcCreateLLJIT(&jit, nullptr));
  jit_.reset(jit, [](LLVMOrcLLJITRef owned) { llvm::cantFail(llvm::unwrap(LLVMOrcDisposeLLJIT(owned))); });

  auto context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> module = parse(text, *context);
  if (route == Route::rewritten) module = round_trip(*module);
  module->setTargetTriple(llvm::Triple(LLVMOrcLLJITGetTripleString(jit)));
  module->setDataLayout(LLVMOrcLLJITGetDataLayoutStr(jit));

  LLVMOrcThreadSafeContextRef shared =
      LLVMOrcCreateNewThreadSafeContextFromLLVMContext(llvm::wrap(context.release()));
  LLVMOrcThreadSafeModuleRef owned = LLVMOrcCreateNewThreadSafeModule(llvm::wrap(module.release()), shared);
  LLVMOrcDisposeThreadSafeContext(shared);
  check(LLVMOrcLLJITAddLLVMIRModule(jit, LLVMOrcLLJITGetMainJITDylib(jit), owned));
  LLVMOrcExecutorAddress address = 0;
  check(LLVMOrcLLJITLookup(jit, &address, "test"));
  entry_ = reinterpret_cast<Entry>(address);
}

}  // namespace oxide::ptx_nvvm
