// The SIMD intrinsics that compute: each applies a scalar operation to every lane, or folds the lanes with
// it.
#include <llvm/ADT/StringSwitch.h>

#include "import/operators.hpp"
#include "import/simd.hpp"

namespace oxide::mir {
namespace {

using Kind = Layout::Kind;

// One lane of each argument. Asking for one that the call lacks throws Malformed.
struct Operands {
  llvm::ArrayRef<Operand> all;

  const Operand& operator[](std::size_t i) const {
    if (i >= all.size()) throw Malformed("a SIMD intrinsic has too few arguments");
    return all[i];
  }
};

bool is_one_of(llvm::StringRef name, std::initializer_list<llvm::StringRef> names) {
  return llvm::is_contained(names, name);
}

mlir::Value apply_operator(const Builtin& call, llvm::StringRef op, const Operand& x, const Operand& y) {
  return binary_operator(call.importer, call.b, op, x, y)[0];
}

mlir::Value carryless_product(Builder& b, const Operand& x, const Operand& y) {
  const mlir::Type type = x.first().getType();
  const mlir::Value zero = b.integer(type, 0);
  const Place product = b.copy_of({x.layout, {zero}});
  b.repeat(b.usize(bits_of(type)), [&](mlir::Value i) {
    const mlir::Value shift = b.cast(i, type);
    const mlir::Value bit = b.cast(b.binary(Operator::shr, y.first(), shift), b.getI1Type());
    const mlir::Value term = b.select(bit, b.binary(Operator::shl, x.first(), shift), zero);
    b.write(product, {b.binary(Operator::xor_, b.read(product).first(), term)});
    return mlir::Value();
  });
  return b.read(product).first();
}

// This and the next three give null for an operation that such lanes lack.
mlir::Value integer_lane(const Builtin& call, llvm::StringRef name, Operands x) {
  Builder& b = call.b;
  const Values values = llvm::map_to_vector<2>(x.all, [](const Operand& each) { return each.first(); });
  if (is_one_of(name, {"and", "or", "xor", "shl", "shr"})) return apply_operator(call, name, x[0], x[1]);
  if (is_one_of(name, {"bswap", "bitreverse", "ctlz", "cttz", "ctpop"})) return b.math(name, values);
  if (name.consume_front("funnel_")) return b.math("f" + name.str(), values);
  if (name.consume_front("saturating_"))
    return b.math((x[0].layout->is_signed ? "s" : "u") + name.str() + ".sat", values);
  return name == "carryless_mul" ? carryless_product(b, x[0], x[1]) : nullptr;
}

mlir::Value float_lane(const Builtin& call, llvm::StringRef name, Operands x) {
  const llvm::StringRef scalar_name =
      llvm::StringSwitch<llvm::StringRef>(name)
          .Cases({"fsqrt", "fsin", "fcos", "fexp", "fexp2", "flog", "flog2", "flog10"}, name.substr(1))
          .Case("relaxed_fma", "fmuladd")
          .Default(name);
  return float_function(call.importer, call.b, scalar_name, x.all);
}

mlir::Value pointer_lane(const Builtin& call, llvm::StringRef name, Operands x) {
  Builder& b = call.b;
  if (name == "cast_ptr") return x[0].first();
  if (name == "expose_provenance") return b.transmute(x[0].first(), b.getI64Type());
  if (name != "arith_offset" || x[1].first().getType() != b.getI64Type()) return nullptr;
  return b.index(x[0].first(), x[1].first(), x[0].layout->element().size, /*wrapping=*/true);
}

mlir::Value lane(const Builtin& call, llvm::StringRef name, Operands x, const Layout& result) {
  Builder& b = call.b;
  const Kind kind = x[0].layout->kind;
  if (name == "select") return b.select(is_set(b, x[0]), x[1].first(), x[2].first());
  if (symbolizeRelation(name) && result.kind == Kind::integer) {
    return b.cast(b.to_condition(apply_operator(call, name, x[0], x[1])), scalar_type(result, b.getContext()),
                  /*is_signed=*/true);
  }
  if (kind == Kind::pointer) return pointer_lane(call, name, x);
  if (name == "with_exposed_provenance" && x[0].first().getType() == b.getI64Type())
    return b.transmute(x[0].first(), b.pointer_type());
  if (is_one_of(name, {"cast", "as"}) && result.kind != Kind::pointer)
    return convert_number(call.importer, b, x[0], result);
  if (name == "neg") return unary_operator(b, name, x[0])[0];
  if (is_one_of(name, {"add", "sub", "mul", "div", "rem"})) return apply_operator(call, name, x[0], x[1]);
  return kind == Kind::floating ? float_lane(call, name, x) : integer_lane(call, name, x);
}

mlir::Value fold_step(const Builtin& call, llvm::StringRef name, const Operand& total, const Operand& next) {
  const std::array both{total, next};
  if (name != "min" && name != "max") return lane(call, name, {both}, *total.layout);
  if (total.layout->kind == Kind::floating) return float_lane(call, name.str() + "imum_number_nsz", {both});
  const mlir::Value stays = apply_operator(call, name == "min" ? "lt" : "gt", total, next);
  return call.b.select(call.b.to_condition(stays), total.first(), next.first());
}

mlir::Value supported(mlir::Value value, const Builtin& call) {
  if (value) return value;
  throw Unsupported("`" + call.item().str() + "` on a `" + std::string(call.argument(0).layout->name) + "`");
}

}  // namespace

void call_simd_lanewise(const Builtin& call, llvm::StringRef name) {
  const Layout& result = lane_array(call.result());
  std::vector<Lanes> arguments;
  arguments.reserve(call.call.arguments.size());
  for (std::size_t i = 0; i < call.call.arguments.size(); ++i)
    arguments.push_back(read_lanes(call, i, result.count));
  give_lanes(call, [&](std::size_t i) {
    const auto operands = llvm::map_to_vector<3>(arguments, [&](const Lanes& lanes) { return lanes[i]; });
    return supported(lane(call, name, {operands}, result.element()), call);
  });
}

// Left to right, even where any order is allowed.
void call_simd_reduction(const Builtin& call, llvm::StringRef name) {
  Lanes lanes = read_lanes(call, 0);
  if (name == "all" || name == "any") {
    for (Operand& each : lanes) each = {&call.result(), {call.b.to_bool(is_set(call.b, each))}};
    name = name == "all" ? "and" : "or";
  }
  if (lanes[0].layout != &call.result())
    throw Unsupported("`" + call.item().str() + "` with a result that is not of the lanes' type");
  if (name.consume_back("_ordered")) lanes.insert(lanes.begin(), call.argument(1));
  name.consume_back("_unordered");
  Operand total = lanes[0];
  for (const Operand& next : llvm::drop_begin(lanes))
    total.scalars = {supported(fold_step(call, name, total, next), call)};
  call.give(total.scalars);
}

}  // namespace oxide::mir
