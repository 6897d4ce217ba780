#include "vectors.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <oxide/backend/module.hpp>
#include <oxide/backend/passes.hpp>

namespace oxide::ptx_nvvm {
namespace {

namespace intrinsic = llvm::Intrinsic;
using llvm::Value;

Value* combine(llvm::IRBuilder<>& builder, intrinsic::ID reduction, Value* a, Value* b) {
  if (reduction == intrinsic::vector_reduce_fminimum) return builder.CreateMinimum(a, b);
  if (reduction == intrinsic::vector_reduce_fmaximum) return builder.CreateMaximum(a, b);
  const unsigned opcode = llvm::getArithmeticReductionInstruction(reduction);
  return llvm::Instruction::isBinaryOp(opcode)
             ? builder.CreateBinOp(static_cast<llvm::Instruction::BinaryOps>(opcode), a, b)
             : builder.CreateBinaryIntrinsic(llvm::getMinMaxReductionIntrinsicOp(reduction), a, b);
}

// Lane by lane, which is the one order that every reduction allows.
void expand_reduction(llvm::IntrinsicInst& call) {
  llvm::IRBuilder<> builder(&call);
  Value* vector = call.getArgOperand(call.arg_size() - 1);
  Value* result = call.arg_size() == 2 ? call.getArgOperand(0) : nullptr;
  for (unsigned i = 0; i < llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements(); ++i) {
    Value* lane = builder.CreateExtractElement(vector, i);
    result = result != nullptr ? combine(builder, call.getIntrinsicID(), result, lane) : lane;
  }
  backend::replace(call, result);
}

void split_into_lanes(llvm::IntrinsicInst& call) {
  llvm::IRBuilder<> builder(&call);
  auto* type = llvm::cast<llvm::FixedVectorType>(call.getType());
  Value* result = llvm::PoisonValue::get(type);
  for (unsigned i = 0; i < type->getNumElements(); ++i) {
    llvm::SmallVector<Value*> lanes;
    for (Value* argument : call.args()) lanes.push_back(builder.CreateExtractElement(argument, i));
    Value* lane = builder.CreateIntrinsic(type->getElementType(), call.getIntrinsicID(), lanes);
    result = builder.CreateInsertElement(result, lane, i);
  }
  backend::replace(call, result);
}

}  // namespace

void expand_vector_intrinsics(llvm::Module& module) {
  bool masks = false;
  for (llvm::IntrinsicInst* call : backend::instructions_of<llvm::IntrinsicInst>(module)) {
    const llvm::StringRef name = call->getCalledFunction()->getName();
    masks |= name.starts_with("llvm.masked.");
    if (name.starts_with("llvm.vector.reduce.")) {
      expand_reduction(*call);
    } else if (name.starts_with("llvm.clmul.v")) {
      split_into_lanes(*call);
    }
  }
  // For the oldest architecture, which has no masked accesses of its own.
  if (masks) backend::run_passes(module, Arch{}, "function(scalarize-masked-mem-intrin)");
}

}  // namespace oxide::ptx_nvvm
