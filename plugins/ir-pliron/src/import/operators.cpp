#include "import/operators.hpp"

#include "import/f128.hpp"

namespace oxide::mir {
namespace {

// Wide pointers compare by address, then by metadata.
mlir::Value compare(Builder& b, Relation relation, const Operand& left, const Operand& right) {
  const mlir::Value by_first = b.compare(relation, left.first(), right.first(), left.layout->is_signed);
  if (left.scalars.size() == 1 || right.scalars.size() == 1) return by_first;
  return b.select(b.compare(Relation::eq, left.first(), right.first()),
                  b.compare(relation, left.scalars[1], right.scalars[1]), by_first);
}

}  // namespace

Values unary_operator(Builder& b, std::string_view op, const Operand& value) {
  if (op == "ptr_metadata") return value.scalars.size() > 1 ? Values{value.scalars[1]} : Values{};
  const mlir::Value x = value.first();
  if (op == "neg" && is_f128(*value.layout)) return {negate_f128(b, x)};
  if (op == "neg") return {NegateOp::create(b, x.getType(), x)};
  if (op != "not") unknown("unary operator", op);
  return {b.binary(Operator::xor_, x,
                   b.integer(x.getType(), value.layout->kind == Layout::Kind::boolean ? 1 : -1))};
}

Values binary_operator(Importer& importer, Builder& b, std::string_view op, const Operand& left,
                       const Operand& right) {
  if (const std::optional<Relation> relation = symbolizeRelation(op)) {
    return {b.to_bool(is_f128(*left.layout)
                          ? F128(importer, b).compare(*relation, left.first(), right.first())
                          : compare(b, *relation, left, right))};
  }
  if (op == "cmp") {
    return {b.binary(Operator::sub, b.to_bool(compare(b, Relation::gt, left, right)),
                     b.to_bool(compare(b, Relation::lt, left, right)))};
  }
  if (op == "offset") return {b.index(left.first(), right.first(), left.layout->element().size)};

  llvm::StringRef name = op;
  name.consume_front("bit_");
  const bool unchecked = name.consume_back("_unchecked");
  const bool overflowing = name.consume_back("_with_overflow");
  const std::optional<Operator> known = symbolizeOperator(name);
  if (!known) unknown("binary operator", op);
  const mlir::Value x = left.first();
  if (is_f128(*left.layout)) return {F128(importer, b).binary(*known, x, right.first())};
  // A shift's amount may have any integer type. Only its low bits count, so its sign does not.
  const mlir::Value y = b.cast(right.first(), x.getType());
  if (!overflowing) return {b.binary(*known, x, y, left.layout->is_signed, unchecked)};
  if (!x.getType().isInteger()) throw Malformed("`" + std::string(op) + "` needs integers");
  auto result = OverflowingOp::create(b, x.getType(), b.getI1Type(), *known, x, y, left.layout->is_signed);
  return {result.getResult(), b.to_bool(result.getWrapped())};
}

mlir::Value convert_number(Importer& importer, Builder& b, const Operand& source, const Layout& result) {
  if (is_f128(*source.layout) || is_f128(result)) return F128(importer, b).convert(source, result);
  const bool from_float = source.layout->kind == Layout::Kind::floating;
  return b.cast(source.first(), scalar_type(result, b.getContext()),
                (from_float ? result : *source.layout).is_signed);
}

}  // namespace oxide::mir
