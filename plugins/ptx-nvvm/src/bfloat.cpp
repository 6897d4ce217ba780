#include "bfloat.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IntrinsicInst.h>

#include <oxide/backend/module.hpp>
#include <oxide/support/text.hpp>

#include "inline_ptx.hpp"

namespace oxide::ptx_nvvm {
namespace {

namespace intrinsic = llvm::Intrinsic;
using Builder = llvm::IRBuilder<>;
using llvm::Instruction;
using llvm::Value;

bool is_bfloat(const Value* value) {
  return value->getType()->isBFloatTy();
}

Value* widen(Builder& b, Value* x) {
  if (!is_bfloat(x)) return x;
  Value* bits = b.CreateZExt(b.CreateBitCast(x, b.getInt16Ty()), b.getInt32Ty());
  return b.CreateBitCast(b.CreateShl(bits, 16), b.getFloatTy());
}

// `kind` is `s` or `u` for an integer.
Value* round(Builder& b, Value* x, const char* kind = "") {
  return compute_in_ptx(b, concat("cvt.rn.bf16.", kind, "<source>"), b.getBFloatTy(), {x});
}

// For what changes only the sign, and so must keep a NaN's payload.
Value* upper_half(Builder& b, Value* x) {
  Value* bits = b.CreateLShr(b.CreateBitCast(x, b.getInt32Ty()), 16);
  return b.CreateBitCast(b.CreateTrunc(bits, b.getInt16Ty()), b.getBFloatTy());
}

Value* from_integer(Builder& b, Instruction& cast) {
  const bool is_signed = cast.getOpcode() == Instruction::SIToFP;
  Value* x = cast.getOperand(0);
  if (x->getType()->getIntegerBitWidth() > 64) {
    backend::reject(cast, "libNVVM cannot convert an integer wider than 64 bits to `bfloat`");
  }
  return round(b, b.CreateIntCast(x, b.getInt64Ty(), is_signed), is_signed ? "s" : "u");
}

// Float has enough digits that rounding twice is harmless, except to an `fma`.
Value* call_on_floats(Builder& b, llvm::IntrinsicInst& call) {
  const intrinsic::ID id = call.getIntrinsicID();
  const llvm::SmallVector<Value*> arguments(call.args());
  if (id == intrinsic::fma || id == intrinsic::fmuladd) {
    return compute_in_ptx(b, "fma.rn.bf16", call.getType(), arguments);
  }
  const auto wide = llvm::map_to_vector(arguments, [&](Value* each) { return widen(b, each); });
  Value* result = b.CreateIntrinsic(is_bfloat(&call) ? b.getFloatTy() : call.getType(), id, wide);
  if (id == intrinsic::fabs || id == intrinsic::copysign) return upper_half(b, result);
  return is_bfloat(&call) ? round(b, result) : result;
}

// Null for an instruction that only moves its operands.
Value* lower(Instruction& instruction) {
  Builder b(&instruction);
  const auto wide = [&](unsigned index) { return widen(b, instruction.getOperand(index)); };
  if (auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction)) {
    const bool is_general = !call->getCalledFunction()->isTargetIntrinsic() && !call->getType()->isStructTy();
    return is_general && is_bfloat(call->getArgOperand(0)) ? call_on_floats(b, *call) : nullptr;
  }
  if (const auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction)) {
    Value* left = wide(0);
    return round(b, b.CreateBinOp(operation->getOpcode(), left, wide(1)));
  }
  switch (instruction.getOpcode()) {
    case Instruction::FNeg: return upper_half(b, b.CreateFNeg(wide(0)));
    case Instruction::FCmp: {
      Value* left = wide(0);
      return b.CreateFCmp(llvm::cast<llvm::FCmpInst>(instruction).getPredicate(), left, wide(1));
    }
    case Instruction::FPExt: return b.CreateFPExt(wide(0), instruction.getType());
    case Instruction::FPToSI: return b.CreateFPToSI(wide(0), instruction.getType());
    case Instruction::FPToUI: return b.CreateFPToUI(wide(0), instruction.getType());
    case Instruction::FPTrunc: return round(b, instruction.getOperand(0));
    case Instruction::SIToFP:
    case Instruction::UIToFP: return from_integer(b, instruction);
    default: return nullptr;
  }
}

}  // namespace

void lower_bfloat_arithmetic(llvm::Module& module) {
  for (Instruction* instruction : backend::instructions_of(module)) {
    if (!is_bfloat(instruction) && llvm::none_of(instruction->operand_values(), is_bfloat)) continue;
    if (Value* result = lower(*instruction)) backend::replace(*instruction, result);
  }
}

}  // namespace oxide::ptx_nvvm
