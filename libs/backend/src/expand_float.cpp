// Float operations on half, float and double, from plain arithmetic and libdevice.
#include "expansions.hpp"

namespace oxide::backend {
namespace {

namespace intrinsic = llvm::Intrinsic;
using Builder = llvm::IRBuilder<>;
using llvm::APFloat;
using llvm::APInt;
using llvm::Type;
using llvm::Value;

bool is_supported(const Type* type) {
  return type->isHalfTy() || type->isFloatTy() || type->isDoubleTy();
}

// The name of the double version in libdevice, without `__nv_`, or null.
const char* libdevice_name(intrinsic::ID id) {
  switch (id) {
    case intrinsic::sqrt: return "sqrt";
    case intrinsic::fabs: return "fabs";
    case intrinsic::copysign: return "copysign";
    case intrinsic::floor: return "floor";
    case intrinsic::ceil: return "ceil";
    case intrinsic::trunc: return "trunc";
    case intrinsic::round: return "round";
    case intrinsic::roundeven:
    case intrinsic::nearbyint:
    case intrinsic::rint: return "rint";
    case intrinsic::minnum:
    case intrinsic::minimumnum: return "fmin";
    case intrinsic::maxnum:
    case intrinsic::maximumnum: return "fmax";
    case intrinsic::sin: return "sin";
    case intrinsic::cos: return "cos";
    case intrinsic::tan: return "tan";
    case intrinsic::asin: return "asin";
    case intrinsic::acos: return "acos";
    case intrinsic::atan: return "atan";
    case intrinsic::atan2: return "atan2";
    case intrinsic::sinh: return "sinh";
    case intrinsic::cosh: return "cosh";
    case intrinsic::tanh: return "tanh";
    case intrinsic::exp: return "exp";
    case intrinsic::exp2: return "exp2";
    case intrinsic::exp10: return "exp10";
    case intrinsic::log: return "log";
    case intrinsic::log2: return "log2";
    case intrinsic::log10: return "log10";
    case intrinsic::pow: return "pow";
    case intrinsic::powi: return "powi";
    case intrinsic::ldexp: return "ldexp";
    default: return nullptr;
  }
}

// Half goes through float, which has enough digits that rounding twice is harmless.
Value* call_libdevice(Builder& b, llvm::StringRef name, llvm::SmallVector<Value*> arguments) {
  Type* type = arguments[0]->getType();
  Type* computed = type->isHalfTy() ? b.getFloatTy() : type;
  llvm::SmallVector<Type*> types;
  for (Value*& argument : arguments) {
    if (argument->getType() == type) argument = b.CreateFPExt(argument, computed);
    types.push_back(argument->getType());
  }
  const llvm::FunctionCallee callee = b.GetInsertBlock()->getModule()->getOrInsertFunction(
      ("__nv_" + name + (computed->isFloatTy() ? "f" : "")).str(),
      llvm::FunctionType::get(computed, types, false));
  return b.CreateFPTrunc(b.CreateCall(callee, arguments), type);
}

Value* bits_of(Builder& b, Value* x) {
  return b.CreateBitCast(x, b.getIntNTy(x->getType()->getScalarSizeInBits()));
}

// Keeps the payload of a NaN, which a conversion to float would not.
Value* with_sign_bit(Builder& b, Value* x, Value* sign_source) {
  const APInt sign = APInt::getSignMask(x->getType()->getScalarSizeInBits());
  Value* size = b.CreateAnd(bits_of(b, x), ~sign);
  return b.CreateBitCast(b.CreateOr(size, b.CreateAnd(bits_of(b, sign_source), sign)), x->getType());
}

// NaN wins, and -0 is below +0.
Value* extremum(Builder& b, bool minimum, Value* x, Value* y) {
  Value* x_negative = b.CreateIsNeg(bits_of(b, x));
  Value* tie = minimum ? b.CreateSelect(x_negative, x, y) : b.CreateSelect(x_negative, y, x);
  Value* ordered = b.CreateSelect(minimum ? b.CreateFCmpOLT(x, y) : b.CreateFCmpOGT(x, y), x, y);
  Value* result = b.CreateSelect(b.CreateFCmpOEQ(x, y), tie, ordered);
  return b.CreateSelect(b.CreateFCmpUNO(x, y), llvm::ConstantFP::getQNaN(x->getType()), result);
}

Value* is_in_class(Builder& b, Value* x, unsigned classes) {
  const llvm::fltSemantics& format = x->getType()->getFltSemantics();
  const APInt infinity = APFloat::getInf(format).bitcastToAPInt();
  const APInt quiet = APFloat::getQNaN(format).bitcastToAPInt();
  const APInt normal = APFloat::getSmallestNormalized(format).bitcastToAPInt();
  const APInt zero = APInt::getZero(infinity.getBitWidth());
  const APInt sign = APInt::getSignMask(infinity.getBitWidth());
  struct Range {
    unsigned if_positive;
    unsigned if_negative;
    APInt first;
    APInt end;
  };
  const Range ranges[] = {{llvm::fcPosZero, llvm::fcNegZero, zero, zero + 1},
                          {llvm::fcPosSubnormal, llvm::fcNegSubnormal, zero + 1, normal},
                          {llvm::fcPosNormal, llvm::fcNegNormal, normal, infinity},
                          {llvm::fcPosInf, llvm::fcNegInf, infinity, infinity + 1},
                          {llvm::fcSNan, llvm::fcSNan, infinity + 1, quiet},
                          {llvm::fcQNan, llvm::fcQNan, quiet, sign}};
  Value* bits = bits_of(b, x);
  Value* result = b.getFalse();
  const auto accept = [&](const APInt& first, const APInt& count) {
    result = b.CreateOr(b.CreateICmpULT(b.CreateSub(bits, b.getInt(first)), b.getInt(count)), result);
  };
  for (const Range& range : ranges) {
    if ((classes & range.if_positive) != 0) accept(range.first, range.end - range.first);
    if ((classes & range.if_negative) != 0) accept(range.first | sign, range.end - range.first);
  }
  return result;
}

Value* saturating_conversion(Builder& b, bool is_signed, Value* x, Type* type) {
  const unsigned bits = type->getIntegerBitWidth();
  const APInt lowest = is_signed ? APInt::getSignedMinValue(bits) : APInt::getMinValue(bits);
  const APInt highest = is_signed ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits);
  // Rounded inwards, so that every value between the bounds converts.
  const auto bound = [&](const APInt& limit) {
    APFloat value(x->getType()->getFltSemantics());
    value.convertFromAPInt(limit, is_signed, APFloat::rmTowardZero);
    return llvm::ConstantFP::get(x->getType(), value);
  };
  Value* result = is_signed ? b.CreateFPToSI(x, type) : b.CreateFPToUI(x, type);
  result = b.CreateSelect(b.CreateFCmpULT(x, bound(lowest)), b.getInt(lowest), result);
  result = b.CreateSelect(b.CreateFCmpOGT(x, bound(highest)), b.getInt(highest), result);
  return is_signed ? b.CreateSelect(b.CreateFCmpUNO(x, x), b.getIntN(bits, 0), result) : result;
}

constexpr unsigned double_fraction_bits = 52;
constexpr unsigned double_bias = 1023;

// Converts the top 64 bits, with the lowest set if any below them is, so that it rounds as the whole would.
Value* wide_to_float(Builder& b, bool is_signed, Value* x, Type* type) {
  Value* whole = b.CreateIntCast(x, b.getInt128Ty(), is_signed);
  Value* negative = is_signed ? b.CreateIsNeg(whole) : nullptr;
  if (is_signed) whole = b.CreateSelect(negative, b.CreateNeg(whole), whole);
  Value* high = b.CreateTrunc(b.CreateLShr(whole, 64), b.getInt64Ty());
  Value* excess = b.CreateSub(b.getInt64(64), b.CreateBinaryIntrinsic(intrinsic::ctlz, high, b.getFalse()));
  Value* shift = b.CreateZExt(excess, b.getInt128Ty());
  Value* top = b.CreateLShr(whole, shift);
  Value* inexact = b.CreateZExt(b.CreateICmpNE(b.CreateShl(top, shift), whole), b.getInt64Ty());
  Value* digits = b.CreateOr(b.CreateTrunc(top, b.getInt64Ty()), inexact);

  // An integer too large for float to hold exactly is infinite as a half.
  Type* computed = type->isHalfTy() ? b.getFloatTy() : type;
  Value* exponent = b.CreateShl(b.CreateAdd(excess, b.getInt64(double_bias)), double_fraction_bits);
  Value* scale = b.CreateFPTrunc(b.CreateBitCast(exponent, b.getDoubleTy()), computed);
  Value* result = b.CreateFMul(b.CreateUIToFP(digits, computed), scale);
  if (is_signed) result = b.CreateSelect(negative, b.CreateFNeg(result), result);
  return b.CreateFPTrunc(result, type);
}

// Serves both signs, since a value out of range may give anything.
Value* float_to_wide(Builder& b, Value* x, Type* type) {
  Value* bits = bits_of(b, b.CreateFPExt(x, b.getDoubleTy()));
  Value* exponent = b.CreateAnd(b.CreateLShr(bits, double_fraction_bits), 0x7ff);
  // With the leading one at bit 127, the integer part is one shift away.
  Value* digits = b.CreateOr(b.CreateShl(bits, 63 - double_fraction_bits), APInt::getSignMask(64));
  Value* aligned = b.CreateShl(b.CreateZExt(digits, b.getInt128Ty()), 64);
  Value* shift = b.CreateAnd(b.CreateSub(b.getInt64(double_bias + 127), exponent), 127);
  Value* size = b.CreateLShr(aligned, b.CreateZExt(shift, b.getInt128Ty()));
  size = b.CreateSelect(b.CreateICmpULT(exponent, b.getInt64(double_bias)), b.getIntN(128, 0), size);
  Value* negated = b.CreateNeg(size);
  return b.CreateTrunc(b.CreateSelect(b.CreateIsNeg(bits), negated, size), type);
}

bool is_wide(const Type* type) {
  return type->getIntegerBitWidth() > 64 && type->getIntegerBitWidth() <= 128;
}

}  // namespace

Value* expand_float_intrinsic(Builder& builder, llvm::IntrinsicInst& call) {
  Value* x = call.getArgOperand(0);
  if (!is_supported(x->getType())) return nullptr;
  const intrinsic::ID id = call.getIntrinsicID();
  if (x->getType()->isHalfTy() && (id == intrinsic::fabs || id == intrinsic::copysign)) {
    return with_sign_bit(
        builder, x, id == intrinsic::fabs ? llvm::ConstantFP::getZero(x->getType()) : call.getArgOperand(1));
  }
  if (const char* name = libdevice_name(id)) {
    const bool fits = llvm::all_of(call.args(), [&](const Value* argument) {
      return argument->getType() == x->getType() || argument->getType()->isIntegerTy(32);
    });
    return fits ? call_libdevice(builder, name, llvm::SmallVector<Value*>(call.args())) : nullptr;
  }
  switch (id) {
    case intrinsic::fmuladd:
      return builder.CreateFAdd(builder.CreateFMul(x, call.getArgOperand(1)), call.getArgOperand(2));
    case intrinsic::lround:
    case intrinsic::llround:
      return builder.CreateFPToSI(call_libdevice(builder, "round", {x}), call.getType());
    case intrinsic::lrint:
    case intrinsic::llrint: return builder.CreateFPToSI(call_libdevice(builder, "rint", {x}), call.getType());
    case intrinsic::minimum:
    case intrinsic::maximum: return extremum(builder, id == intrinsic::minimum, x, call.getArgOperand(1));
    case intrinsic::is_fpclass:
      return is_in_class(builder, x, llvm::cast<llvm::ConstantInt>(call.getArgOperand(1))->getZExtValue());
    case intrinsic::fptosi_sat:
    case intrinsic::fptoui_sat:
      return saturating_conversion(builder, id == intrinsic::fptosi_sat, x, call.getType());
    default: return nullptr;
  }
}

Value* expand_float_instruction(Builder& builder, llvm::Instruction& instruction) {
  Type* type = instruction.getType();
  switch (const unsigned opcode = instruction.getOpcode()) {
    case llvm::Instruction::FRem:
      if (!is_supported(type)) return nullptr;
      return call_libdevice(builder, "fmod", {instruction.getOperand(0), instruction.getOperand(1)});
    case llvm::Instruction::SIToFP:
    case llvm::Instruction::UIToFP:
      if (!is_supported(type) || !is_wide(instruction.getOperand(0)->getType())) return nullptr;
      return wide_to_float(builder, opcode == llvm::Instruction::SIToFP, instruction.getOperand(0), type);
    case llvm::Instruction::FPToSI:
    case llvm::Instruction::FPToUI:
      if (!is_wide(type) || !is_supported(instruction.getOperand(0)->getType())) return nullptr;
      return float_to_wide(builder, instruction.getOperand(0), type);
    default: return nullptr;
  }
}

}  // namespace oxide::backend
