// Integer intrinsics of any width, from plain arithmetic and the bit operations on 32 and 64 bits.
#include "expansions.hpp"

namespace oxide::backend {
namespace {

namespace intrinsic = llvm::Intrinsic;
using Builder = llvm::IRBuilder<>;
using llvm::APInt;
using llvm::Value;

unsigned width(const Value* value) {
  return value->getType()->getIntegerBitWidth();
}

Value* number(const Value* like, std::uint64_t value) {
  return llvm::ConstantInt::get(like->getType(), value);
}

Value* magnitude(Builder& b, Value* x) {
  return b.CreateSelect(b.CreateIsNeg(x), b.CreateNeg(x), x);
}

// The signed minimum if `negative`, else the signed maximum.
Value* signed_limit(Builder& b, Value* negative, unsigned bits) {
  return b.CreateSelect(negative, b.getInt(APInt::getSignedMinValue(bits)),
                        b.getInt(APInt::getSignedMaxValue(bits)));
}

Value* bit_operation(Builder& b, intrinsic::ID id, Value* x) {
  if (id == intrinsic::ctlz || id == intrinsic::cttz) return b.CreateBinaryIntrinsic(id, x, b.getFalse());
  return b.CreateUnaryIntrinsic(id, x);
}

Value* widen_bit_operation(Builder& b, intrinsic::ID id, Value* x, unsigned wide_bits) {
  const unsigned padding = wide_bits - width(x);
  Value* wide = b.CreateZExt(x, b.getIntNTy(wide_bits));
  if (id == intrinsic::cttz) wide = b.CreateOr(wide, APInt::getOneBitSet(wide_bits, width(x)));
  Value* result = bit_operation(b, id, wide);
  if (id == intrinsic::ctlz) result = b.CreateSub(result, number(result, padding));
  if (id == intrinsic::bswap || id == intrinsic::bitreverse) result = b.CreateLShr(result, padding);
  return b.CreateTrunc(result, x->getType());
}

Value* split_bit_operation(Builder& b, intrinsic::ID id, Value* x) {
  const unsigned half = width(x) / 2;
  Value* low = b.CreateTrunc(x, b.getIntNTy(half));
  Value* high = b.CreateTrunc(b.CreateLShr(x, half), b.getIntNTy(half));
  Value* of_low = bit_operation(b, id, low);
  Value* of_high = bit_operation(b, id, high);
  if (id == intrinsic::bswap || id == intrinsic::bitreverse) {
    Value* top = b.CreateShl(b.CreateZExt(of_low, x->getType()), half);
    return b.CreateOr(top, b.CreateZExt(of_high, x->getType()));
  }
  Value* count = b.CreateAdd(of_low, of_high);
  if (id == intrinsic::ctlz) count = b.CreateSelect(b.CreateIsNull(high), count, of_high);
  if (id == intrinsic::cttz) count = b.CreateSelect(b.CreateIsNull(low), count, of_low);
  return b.CreateZExt(count, x->getType());
}

Value* expand_bit_operation(Builder& b, intrinsic::ID id, Value* x) {
  const unsigned wide_bits = std::max<unsigned>(32, llvm::PowerOf2Ceil(width(x)));
  if (wide_bits != width(x)) return widen_bit_operation(b, id, x, wide_bits);
  return wide_bits > 64 ? split_bit_operation(b, id, x) : nullptr;
}

Value* funnel_shift(Builder& b, bool left, Value* high, Value* low, Value* count) {
  const unsigned bits = width(high);
  if (bits == 1) return left ? high : low;
  Value* amount =
      llvm::isPowerOf2_32(bits) ? b.CreateAnd(count, bits - 1) : b.CreateURem(count, number(count, bits));
  // The other half moves in two steps, since one shift by the whole width would be undefined.
  Value* rest = b.CreateSub(number(count, bits - 1), amount);
  Value* upper = left ? b.CreateShl(high, amount) : b.CreateShl(b.CreateShl(high, 1), rest);
  Value* lower = left ? b.CreateLShr(b.CreateLShr(low, 1), rest) : b.CreateLShr(low, amount);
  return b.CreateOr(upper, lower);
}

// With no product wider than the operands: each is split into two digits.
Value* wide_product_overflows(Builder& b, Value* x, Value* y) {
  const unsigned bits = width(x);
  const unsigned half = llvm::PowerOf2Ceil(bits) / 2;
  llvm::Type* type = b.getIntNTy(2 * half);
  const auto digits = [&](Value* value) {
    Value* whole = b.CreateZExt(value, type);
    return std::pair{b.CreateLShr(whole, half), b.CreateAnd(whole, APInt::getLowBitsSet(2 * half, half))};
  };
  const auto [x_high, x_low] = digits(x);
  const auto [y_high, y_low] = digits(y);
  Value* both_high = b.CreateIsNotNull(x_high);
  both_high = b.CreateAnd(both_high, b.CreateIsNotNull(y_high));
  // Unless both high digits are set, one cross product is zero, and so the sum cannot wrap.
  Value* upper = b.CreateLShr(b.CreateMul(x_low, y_low), half);
  upper = b.CreateAdd(upper, b.CreateMul(x_high, y_low));
  upper = b.CreateAdd(upper, b.CreateMul(x_low, y_high));
  return b.CreateOr(both_high, b.CreateIsNotNull(b.CreateLShr(upper, bits - half)));
}

Value* product_overflows(Builder& b, bool is_signed, Value* x, Value* y, Value* product) {
  const unsigned bits = width(x);
  if (bits <= 64) {
    llvm::Type* type = b.getIntNTy(std::max<unsigned>(32, llvm::PowerOf2Ceil(2 * bits)));
    Value* wide_x = b.CreateIntCast(x, type, is_signed);
    Value* exact = b.CreateMul(wide_x, b.CreateIntCast(y, type, is_signed));
    return b.CreateICmpNE(exact, b.CreateIntCast(product, type, is_signed));
  }
  if (!is_signed) return wide_product_overflows(b, x, y);
  Value* x_size = magnitude(b, x);
  Value* y_size = magnitude(b, y);
  Value* limit = signed_limit(b, b.CreateIsNeg(b.CreateXor(x, y)), bits);
  Value* beyond = b.CreateICmpUGT(b.CreateMul(x_size, y_size), limit);
  return b.CreateOr(beyond, wide_product_overflows(b, x_size, y_size));
}

struct Checked {
  Value* wrapped;
  Value* overflowed;
};

Checked checked(Builder& b, const llvm::BinaryOpIntrinsic& call) {
  Value* x = call.getLHS();
  Value* y = call.getRHS();
  Value* result = b.CreateBinOp(call.getBinaryOp(), x, y);
  if (call.getBinaryOp() == llvm::Instruction::Mul) {
    return {result, product_overflows(b, call.isSigned(), x, y, result)};
  }
  const bool adds = call.getBinaryOp() == llvm::Instruction::Add;
  if (!call.isSigned()) return {result, adds ? b.CreateICmpULT(result, x) : b.CreateICmpULT(x, y)};
  Value* sign_changed = b.CreateXor(result, x);
  return {result, b.CreateIsNeg(b.CreateAnd(sign_changed, b.CreateXor(y, adds ? result : x)))};
}

Value* with_overflow(Builder& b, const llvm::WithOverflowInst& call) {
  const Checked result = checked(b, call);
  Value* pair = b.CreateInsertValue(llvm::PoisonValue::get(call.getType()), result.wrapped, 0);
  return b.CreateInsertValue(pair, result.overflowed, 1);
}

Value* saturate(Builder& b, const llvm::SaturatingInst& call) {
  const Checked result = checked(b, call);
  const unsigned bits = width(&call);
  Value* limit =
      b.getInt(call.getBinaryOp() == llvm::Instruction::Add ? APInt::getAllOnes(bits) : APInt::getZero(bits));
  if (call.isSigned()) limit = signed_limit(b, b.CreateIsNeg(call.getLHS()), bits);
  return b.CreateSelect(result.overflowed, limit, result.wrapped);
}

Value* carryless_product(Builder& b, Value* x, Value* y) {
  Value* zero = llvm::Constant::getNullValue(x->getType());
  Value* product = zero;
  for (unsigned bit = 0; bit < width(x); ++bit) {
    Value* is_set = b.CreateIsNotNull(b.CreateAnd(y, APInt::getOneBitSet(width(x), bit)));
    product = b.CreateXor(product, b.CreateSelect(is_set, b.CreateShl(x, bit), zero));
  }
  return product;
}

Value* compare(Builder& b, const llvm::CmpIntrinsic& call) {
  Value* greater =
      b.CreateZExt(b.CreateICmp(call.getGTPredicate(), call.getLHS(), call.getRHS()), call.getType());
  return b.CreateSelect(b.CreateICmp(call.getLTPredicate(), call.getLHS(), call.getRHS()),
                        llvm::Constant::getAllOnesValue(call.getType()), greater);
}

}  // namespace

Value* expand_integer_intrinsic(Builder& builder, llvm::IntrinsicInst& call) {
  if (const auto* match = llvm::dyn_cast<llvm::WithOverflowInst>(&call))
    return with_overflow(builder, *match);
  if (const auto* match = llvm::dyn_cast<llvm::SaturatingInst>(&call)) return saturate(builder, *match);
  if (const auto* match = llvm::dyn_cast<llvm::CmpIntrinsic>(&call)) return compare(builder, *match);
  Value* x = call.getArgOperand(0);
  if (const auto* match = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&call)) {
    return builder.CreateSelect(builder.CreateICmp(match->getPredicate(), x, match->getRHS()), x,
                                match->getRHS());
  }
  switch (const intrinsic::ID id = call.getIntrinsicID()) {
    case intrinsic::abs: return magnitude(builder, x);
    case intrinsic::clmul: return carryless_product(builder, x, call.getArgOperand(1));
    case intrinsic::ctpop:
    case intrinsic::ctlz:
    case intrinsic::cttz:
    case intrinsic::bswap:
    case intrinsic::bitreverse: return expand_bit_operation(builder, id, x);
    case intrinsic::fshl:
    case intrinsic::fshr:
      return funnel_shift(builder, id == intrinsic::fshl, x, call.getArgOperand(1), call.getArgOperand(2));
    case intrinsic::ptrmask: {
      Value* address = builder.CreatePtrToInt(x, call.getArgOperand(1)->getType());
      return builder.CreatePtrAdd(
          x, builder.CreateSub(builder.CreateAnd(address, call.getArgOperand(1)), address));
    }
    default: return nullptr;
  }
}

}  // namespace oxide::backend
