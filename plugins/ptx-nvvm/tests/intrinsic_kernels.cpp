// Prints a module with one kernel for each intrinsic in the table, for tests/foreign to compare the backends.
// A thread takes its arguments from four 64-bit words, and leaves its results in two. The kernels whose
// results depend on those words alone have names that start with `pure_`.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

#include <oxide/backend/module.hpp>

#include "intrinsic_table.hpp"

namespace {

namespace intrinsic = llvm::Intrinsic;
using Builder = llvm::IRBuilder<>;
using llvm::Type;
using llvm::Value;
using Overload = std::vector<Type*>;

std::vector<Overload> overloads_of(Builder& b, intrinsic::ID id) {
  if (!intrinsic::isOverloaded(id)) return {{}};
  const llvm::StringRef name = intrinsic::getBaseName(id);
  Type* pointer = b.getPtrTy();
  Type* halves = llvm::FixedVectorType::get(b.getHalfTy(), 2);
  if (name.contains(".gen.f.")) return {{b.getFloatTy(), pointer}, {b.getDoubleTy(), pointer}};
  if (name.contains(".inc.") || name.contains(".dec.")) return {{b.getInt32Ty(), pointer}};
  if (name.contains(".gen.i.")) return {{b.getInt32Ty(), pointer}, {b.getInt64Ty(), pointer}};
  if (name.ends_with(".clamp")) return {{b.getInt32Ty()}};
  if (id == intrinsic::nvvm_ex2_approx_ftz) return {{b.getFloatTy()}, {b.getBFloatTy()}};
  if (id == intrinsic::convert_from_fp16) return {{b.getFloatTy()}};
  if (id == intrinsic::nvvm_fabs) return {{b.getDoubleTy()}, {b.getFloatTy()}, {b.getBFloatTy()}, {halves}};
  return {{b.getFloatTy()}, {b.getHalfTy()}, {halves}};
}

bool is_pure(const llvm::Function& callee) {
  return callee.doesNotAccessMemory() && !callee.isConvergent() && !callee.arg_empty() &&
         !callee.getReturnType()->isVoidTy() && !callee.getArg(0)->getType()->isPointerTy() &&
         !callee.getName().contains("mbarrier");
}

void add_kernel(Builder& b, llvm::Function& callee) {
  std::string name = (is_pure(callee) ? "pure_" : "other_") + callee.getName().str();
  std::ranges::replace(name, '.', '_');
  auto* kernel =
      llvm::Function::Create(llvm::FunctionType::get(b.getVoidTy(), {b.getPtrTy(), b.getPtrTy()}, false),
                             llvm::Function::ExternalLinkage, name, callee.getParent());
  kernel->setCallingConv(llvm::CallingConv::PTX_Kernel);
  b.SetInsertPoint(llvm::BasicBlock::Create(b.getContext(), "", kernel));
  Value* thread = b.CreateIntrinsic(intrinsic::nvvm_read_ptx_sreg_tid_x, {});
  const auto word = [&](unsigned buffer, unsigned count, unsigned index) {
    return b.CreateGEP(llvm::ArrayType::get(b.getInt64Ty(), count), kernel->getArg(buffer),
                       {thread, b.getInt32(index)});
  };
  std::vector<Value*> arguments;
  for (const llvm::Argument& each : callee.args()) {
    if (each.hasAttribute(llvm::Attribute::ImmArg)) {
      arguments.push_back(llvm::ConstantInt::get(each.getType(), 1));
    } else {
      arguments.push_back(b.CreateLoad(each.getType(), word(0, 4, each.getArgNo())));
    }
  }
  Value* result = b.CreateCall(&callee, arguments);
  if (result->getType()->isStructTy()) {
    for (const unsigned i : {0, 1}) b.CreateStore(b.CreateExtractValue(result, i), word(1, 2, i));
  } else if (!result->getType()->isVoidTy()) {
    b.CreateStore(result, word(1, 2, 0));
  }
  b.CreateRetVoid();
}

}  // namespace

int main() {
  llvm::LLVMContext context;
  llvm::Module module("intrinsics", context);
  oxide::backend::set_target(module);
  Builder builder(context);
  for (intrinsic::ID id = 1; id < intrinsic::num_intrinsics; ++id) {
    if (!oxide::ptx_nvvm::instruction_for(id)) continue;
    for (const Overload& types : overloads_of(builder, id)) {
      add_kernel(builder, *intrinsic::getOrInsertDeclaration(&module, id, types));
    }
  }
  // As Clang would say it.
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) function.addFnAttr("target-features", "+ptx88");
  }
  llvm::outs() << module;
}
