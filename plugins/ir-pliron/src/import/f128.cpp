#include "import/f128.hpp"

#include <llvm/ADT/StringSwitch.h>

namespace oxide::mir {
namespace {

constexpr unsigned width = 128;

mlir::Value sign_bit(Builder& b) {
  return b.integer(llvm::APInt::getSignMask(width));
}

mlir::Value magnitude(Builder& b, mlir::Value x) {
  return b.binary(Operator::and_, x, b.integer(llvm::APInt::getSignedMaxValue(width)));
}

// How the names of the conversions spell a smaller float.
llvm::StringRef mode(const Layout& layout) {
  if (layout.size == 2) return "hf";
  return layout.size == 4 ? "sf" : "df";
}

}  // namespace

mlir::Value negate_f128(Builder& b, mlir::Value x) {
  return b.binary(Operator::xor_, x, sign_bit(b));
}

mlir::Value F128::call(const llvm::Twine& symbol, mlir::ValueRange args) const {
  const std::string name = symbol.str();
  for (const Node entry : importer_.program().root().list("support")) {
    if (entry["symbol"].text() != name) continue;
    FuncOp callee = importer_.function(entry["function"]);
    if (callee.getNumResults() != 1) throw Malformed("`" + name + "` does not return one number");
    // A copy at each use would multiply the time to compile.
    callee.setInlining(Inlining::never);
    return CallOp::create(b_, callee.getResultTypes(), callee.getSymName(), args).getResult(0);
  }
  throw Unsupported("`f128` arithmetic that needs `" + name + "`");
}

mlir::Value F128::binary(Operator op, mlir::Value x, mlir::Value y) const {
  if (op == Operator::rem) return call("fmodf128", {x, y});
  return call("__" + stringifyOperator(op) + "tf3", {x, y});
}

// Both give the sign of the difference. With a NaN, the first gives 1 and the second -1.
mlir::Value F128::compare(Relation relation, mlir::Value x, mlir::Value y) const {
  const bool greater = relation == Relation::gt || relation == Relation::ge;
  const mlir::Value order = call(greater ? "__getf2" : "__letf2", {x, y});
  return b_.compare(relation, order, b_.integer(order.getType(), 0), /*is_signed=*/true);
}

// The library saturates at 128 bits, and gives 0 for a NaN.
mlir::Value F128::to_integer(mlir::Value x, const Layout& result) const {
  const unsigned bits = bits_of(scalar_type(result, b_.getContext()));
  const bool is_signed = result.is_signed;
  mlir::Value wide = call(is_signed ? "__fixtfti" : "__fixunstfti", x);
  const auto clamp = [&](Relation beyond, const llvm::APInt& limit) {
    const mlir::Value bound = b_.integer(limit);
    wide = b_.select(b_.compare(beyond, wide, bound, is_signed), bound, wide);
  };
  clamp(Relation::gt, llvm::APInt::getLowBitsSet(width, is_signed ? bits - 1 : bits));
  if (is_signed) clamp(Relation::lt, llvm::APInt::getSignedMinValue(bits).sext(width));
  return b_.cast(wide, b_.getIntegerType(bits));
}

mlir::Value F128::convert(const Operand& source, const Layout& result) const {
  const Layout& from = *source.layout;
  const mlir::Value x = source.first();
  if (is_f128(from) && is_f128(result)) return x;
  if (result.kind != Layout::Kind::floating) return to_integer(x, result);
  if (is_f128(from)) return call("__trunctf" + mode(result) + "2", x);
  if (from.kind == Layout::Kind::floating) return call("__extend" + mode(from) + "tf2", x);
  return call(from.is_signed ? "__floattitf" : "__floatuntitf",
              b_.cast(x, b_.getIntegerType(width), from.is_signed));
}

mlir::Value F128::function(llvm::StringRef name, mlir::ValueRange args) const {
  if ((name == "copysign" && args.size() != 2) || (name == "fmuladd" && args.size() != 3))
    throw Malformed("`" + name.str() + "` has the wrong number of arguments");
  if (name == "fabs") return magnitude(b_, args[0]);
  if (name == "copysign")
    return b_.binary(Operator::or_, magnitude(b_, args[0]), b_.binary(Operator::and_, args[1], sign_bit(b_)));
  if (name == "fmuladd") return binary(Operator::add, binary(Operator::mul, args[0], args[1]), args[2]);
  if (name == "powi") return call("__powitf2", args);
  const llvm::StringRef stem =
      llvm::StringSwitch<llvm::StringRef>(name)
          .Cases({"sqrt", "floor", "ceil", "trunc", "round", "roundeven", "fma"}, name)
          .Case("minimumnum", "fminimum_num")
          .Case("maximumnum", "fmaximum_num")
          .Default("");
  if (stem.empty()) throw Unsupported("`" + name.str() + "` of an `f128`");
  return call(stem + "f128", args);
}

}  // namespace oxide::mir
