#include <array>

#include "lower/lowering.hpp"

namespace oxide::mir {
namespace {

using LLVM::FCmpPredicate;
using LLVM::ICmpPredicate;

Replacement lower_constant(ConstantOp op, Lowering& b) {
  return {LLVM::ConstantOp::create(b, op.getType(), op.getValue())};
}

// Not poison: Rust may copy an uninitialized value, and LLVM may then merge it with its neighbours.
Replacement lower_uninit(UninitOp op, Lowering& b) {
  return {LLVM::UndefOp::create(b, op.getType())};
}

// No operation gets `contract`: whether to fuse is the backend's option.
mlir::Value float_binary(Operator op, mlir::Value x, mlir::Value y, Lowering& b) {
  switch (op) {
    case Operator::add: return LLVM::FAddOp::create(b, x, y);
    case Operator::sub: return LLVM::FSubOp::create(b, x, y);
    case Operator::mul: return LLVM::FMulOp::create(b, x, y);
    case Operator::div: return LLVM::FDivOp::create(b, x, y);
    case Operator::rem: return LLVM::FRemOp::create(b, x, y);
    default: llvm_unreachable("the verifier allows no other on floats");
  }
}

template <class Signed, class Unsigned>
mlir::Value by_sign(bool is_signed, mlir::Value x, mlir::Value y, Lowering& b) {
  if (is_signed) return Signed::create(b, x, y);
  return Unsigned::create(b, x, y);
}

mlir::Value integer_binary(BinaryOp op, Lowering& b) {
  using Flags = LLVM::IntegerOverflowFlags;
  const mlir::Value x = op.getLeft();
  const mlir::Value y = op.getRight();
  const bool is_signed = op.getIsSigned();
  const Flags no_wrap = is_signed ? Flags::nsw : Flags::nuw;
  const Flags flags = op.getUnchecked() ? no_wrap : Flags::none;
  const auto amount = [&]() -> mlir::Value {
    if (op.getUnchecked()) return y;
    return LLVM::AndOp::create(b, y, b.integer(y.getType(), bits_of(y.getType()) - 1));
  };
  switch (op.getOp()) {
    case Operator::add: return LLVM::AddOp::create(b, x, y, flags);
    case Operator::sub: return LLVM::SubOp::create(b, x, y, flags);
    case Operator::mul: return LLVM::MulOp::create(b, x, y, flags);
    case Operator::rem: return by_sign<LLVM::SRemOp, LLVM::URemOp>(is_signed, x, y, b);
    case Operator::and_: return LLVM::AndOp::create(b, x, y);
    case Operator::or_: return LLVM::OrOp::create(b, x, y);
    case Operator::xor_: return LLVM::XOrOp::create(b, x, y);
    case Operator::shl: return LLVM::ShlOp::create(b, x, amount());
    case Operator::shr: return by_sign<LLVM::AShrOp, LLVM::LShrOp>(is_signed, x, amount(), b);
    case Operator::div: {
      const mlir::Value quotient = by_sign<LLVM::SDivOp, LLVM::UDivOp>(is_signed, x, y, b);
      quotient.getDefiningOp<LLVM::ExactFlagInterface>().setIsExact(op.getUnchecked());
      return quotient;
    }
  }
  llvm_unreachable("every operator is listed");
}

Replacement lower_binary(BinaryOp op, Lowering& b) {
  return {op.getType().isInteger() ? integer_binary(op, b)
                                   : float_binary(op.getOp(), op.getLeft(), op.getRight(), b)};
}

Replacement lower_overflowing(OverflowingOp op, Lowering& b) {
  const std::string name =
      (op.getIsSigned() ? "s" : "u") + stringifyOperator(op.getOp()).str() + ".with.overflow";
  return b.unpack(b.intrinsic(name, b.packed_type(op.getResultTypes()), op.getOperands()));
}

Replacement lower_negate(NegateOp op, Lowering& b) {
  if (op.getType().isInteger()) return {LLVM::SubOp::create(b, b.integer(op.getType(), 0), op.getValue())};
  return {LLVM::FNegOp::create(b, op.getValue())};
}

Replacement lower_compare(CompareOp op, Lowering& b) {
  struct Predicates {
    FCmpPredicate for_float;
    ICmpPredicate for_signed;
    ICmpPredicate for_unsigned;
  };
  // In the order of Relation.
  static constexpr std::array<Predicates, 6> table{{
      {FCmpPredicate::oeq, ICmpPredicate::eq, ICmpPredicate::eq},
      {FCmpPredicate::une, ICmpPredicate::ne, ICmpPredicate::ne},
      {FCmpPredicate::olt, ICmpPredicate::slt, ICmpPredicate::ult},
      {FCmpPredicate::ole, ICmpPredicate::sle, ICmpPredicate::ule},
      {FCmpPredicate::ogt, ICmpPredicate::sgt, ICmpPredicate::ugt},
      {FCmpPredicate::oge, ICmpPredicate::sge, ICmpPredicate::uge},
  }};
  const Predicates& row = table.at(static_cast<std::size_t>(op.getRelation()));
  if (op.getLeft().getType().isFloat())
    return {LLVM::FCmpOp::create(b, row.for_float, op.getLeft(), op.getRight())};
  return {LLVM::ICmpOp::create(b, op.getIsSigned() ? row.for_signed : row.for_unsigned, op.getLeft(),
                               op.getRight())};
}

Replacement lower_select(SelectOp op, Lowering& b) {
  return {LLVM::SelectOp::create(b, op.getCondition(), op.getYes(), op.getNo())};
}

Replacement lower_cast(CastOp op, Lowering& b) {
  const mlir::Value value = op.getValue();
  const mlir::Type from = value.getType();
  const mlir::Type to = op.getType();
  if (from == to) return {value};
  if (from.isInteger() && to.isInteger()) return {b.resize(value, to, op.getIsSigned())};
  if (to.isInteger()) return {b.intrinsic(op.getIsSigned() ? "fptosi.sat" : "fptoui.sat", to, value)};
  if (from.isInteger() && op.getIsSigned()) return {LLVM::SIToFPOp::create(b, to, value)};
  if (from.isInteger()) return {LLVM::UIToFPOp::create(b, to, value)};
  if (bits_of(from) < bits_of(to)) return {LLVM::FPExtOp::create(b, to, value)};
  return {LLVM::FPTruncOp::create(b, to, value)};
}

Replacement lower_transmute(TransmuteOp op, Lowering& b) {
  const auto bitcast = [&](mlir::Value value, mlir::Type type) -> mlir::Value {
    return value.getType() == type ? value : LLVM::BitcastOp::create(b, type, value);
  };
  mlir::Value value = op.getValue();
  if (value.getType() == op.getType()) return {value};
  if (is_pointer(op.getType()))
    return {LLVM::IntToPtrOp::create(b, op.getType(), bitcast(value, b.getI64Type()))};
  if (is_pointer(value.getType())) value = LLVM::PtrToIntOp::create(b, b.getI64Type(), value);
  return {bitcast(value, op.getType())};
}

Replacement lower_discriminant(DiscriminantOp op, Lowering& b) {
  const NicheAttr niche = op.getNicheAttr();
  const mlir::Type type = op.getType();
  if (!niche) return {b.resize(op.getTag(), type, op.getIsSigned())};

  const mlir::Type tag_type = op.getTag().getType();
  const mlir::Value start = LLVM::ConstantOp::create(b, tag_type, niche.getStart());
  const mlir::Value first = b.integer(type, niche.getFirst());
  const mlir::Value untagged = b.integer(type, niche.getUntagged());
  // The usual Option: a plain comparison keeps a null test recognizable.
  if (niche.getFirst() == niche.getLast()) {
    return {LLVM::SelectOp::create(b, LLVM::ICmpOp::create(b, ICmpPredicate::eq, op.getTag(), start), first,
                                   untagged)};
  }
  // Subtracting at the tag's width handles a niche that wraps around.
  const mlir::Value position = LLVM::SubOp::create(b, op.getTag(), start);
  const mlir::Value in_niche = LLVM::ICmpOp::create(b, ICmpPredicate::ule, position,
                                                    b.integer(tag_type, niche.getLast() - niche.getFirst()));
  const mlir::Value variant = LLVM::AddOp::create(b, b.resize(position, type, false), first);
  return {LLVM::SelectOp::create(b, in_niche, variant, untagged)};
}

Replacement lower_math(MathOp op, Lowering& b) {
  llvm::SmallVector<mlir::Value> args = op.getArgs();
  // Zero is a valid input.
  if (op.getFunction() == "ctlz" || op.getFunction() == "cttz") args.push_back(b.integer(b.getI1Type(), 0));
  if (op.getFunction() == "bswap" && bits_of(op.getType()) == 8) return args;
  return {b.intrinsic(op.getFunction(), op.getType(), args)};
}

}  // namespace

void add_value_patterns(Patterns& patterns) {
  patterns.add(lower_constant, lower_uninit, lower_binary, lower_overflowing, lower_negate, lower_compare,
               lower_select, lower_cast, lower_transmute, lower_discriminant, lower_math);
}

}  // namespace oxide::mir
