// Float intrinsics and C's math functions: LLVM's where the result is exact, libdevice's elsewhere.
#include <llvm/ADT/StringSwitch.h>

#include "import/abi.hpp"
#include "import/builtins.hpp"
#include "import/f128.hpp"
#include "import/operators.hpp"

namespace oxide::mir {
namespace {

// The result, then the parameters: `x` is the float type, `i` and `l` are integers of 32 and 64 bits,
// `p` is a pointer and `v` nothing.
llvm::StringRef libm_signature(llvm::StringRef name) {
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Cases({"acos",   "acosh", "asin",  "asinh", "atan", "atanh", "cbrt", "cos",   "cosh",
              "erf",    "erfc",  "exp",   "exp10", "exp2", "expm1", "j0",   "j1",    "lgamma",
              "log",    "log10", "log1p", "log2",  "sin",  "sinh",  "sqrt", "tan",   "tanh",
              "tgamma", "y0",    "y1",    "ceil",  "fabs", "floor", "rint", "round", "trunc"},
             "xx")
      .Cases({"atan2", "copysign", "fdim", "fmax", "fmin", "fmod", "hypot", "nextafter", "pow", "remainder"},
             "xxx")
      .Cases({"logb", "nearbyint"}, "xx")
      .Case("fma", "xxxx")
      .Cases({"ldexp", "scalbn"}, "xxi")
      .Cases({"jn", "yn"}, "xix")
      .Case("ilogb", "ix")
      .Cases({"llrint", "llround", "lrint", "lround"}, "lx")
      .Cases({"frexp", "modf"}, "xxp")
      .Case("remquo", "xxxp")
      .Case("sincos", "vxpp")
      .Default("");
}

llvm::StringRef exact_function(llvm::StringRef stem) {
  return llvm::StringSwitch<llvm::StringRef>(stem)
      .Cases({"sqrt", "fabs", "floor", "ceil", "trunc", "round", "copysign", "fma", "fmuladd"}, stem)
      .Case("round_ties_even", "roundeven")
      // Not `minnum`, for which LLVM folds a signalling NaN to a NaN.
      .Case("minimum_number_nsz", "minimumnum")
      .Case("maximum_number_nsz", "maximumnum")
      .Default("");
}

// libdevice has nothing for f16, and f32 is more than precise enough.
mlir::Value call_libdevice(Importer& importer, Builder& b, llvm::StringRef stem, Values args) {
  const mlir::Type type = args[0].getType();
  const mlir::Type wide = type.isF64() ? type : b.getF32Type();
  for (mlir::Value& arg : args) arg = arg.getType() == type ? b.cast(arg, wide) : arg;
  const std::string symbol = ("__nv_" + stem + (type.isF64() ? "" : "f")).str();
  importer.external(symbol, b.getFunctionType(mlir::ValueRange(args).getTypes(), wide));
  return b.cast(CallOp::create(b, wide, symbol, args).getResult(0), type);
}

}  // namespace

bool call_libm(const Builtin& call, llvm::StringRef name) {
  const bool is_double = !libm_signature(name).empty();
  if (!is_double && !name.ends_with("f")) return false;
  const llvm::StringRef signature = libm_signature(is_double ? name : name.drop_back());
  if (signature.size() != call.call.arguments.size() + 1) return false;
  // libdevice's `jn` and `yn` give NaN for a negative order, and `jn` near 0. The crate's own do not.
  if (signature == "xix" && call.function.kind() == "body") return false;

  const auto fits = [&](char letter, const Layout& layout) {
    if (letter == 'v') return layout.is_zero_sized();
    if (letter == 'p') return layout.kind == Layout::Kind::pointer && layout.scalars.size() == 1;
    if (letter != 'x') return layout.kind == Layout::Kind::integer && layout.size == (letter == 'i' ? 4 : 8);
    return layout.kind == Layout::Kind::floating && layout.size == (is_double ? 8 : 4);
  };
  for (const auto [i, letter] : llvm::enumerate(signature)) {
    if (!fits(letter, i == 0 ? call.result() : *call.argument(i - 1).layout)) return false;
  }
  // libdevice has only the `long long` forms, and `long` is as wide.
  const std::string symbol = (name.starts_with("lr") ? "__nv_l" : "__nv_") + name.str();
  call.give(call.call_external(symbol, call.scalars(), scalar_types(call.result(), call.b.getContext())));
  return true;
}

mlir::Value float_function(Importer& importer, Builder& b, llvm::StringRef name,
                           llvm::ArrayRef<Operand> arguments) {
  const llvm::StringRef exact = exact_function(name);
  if (exact.empty() && name != "powi" && libm_signature(name).empty()) return nullptr;
  const Values args = llvm::map_to_vector<2>(arguments, [](const Operand& each) { return each.first(); });
  if (is_f128(*arguments[0].layout)) return F128(importer, b).function(exact.empty() ? name : exact, args);
  return exact.empty() ? call_libdevice(importer, b, name, args) : b.math(exact, args);
}

bool call_float_intrinsic(const Builtin& call) {
  if (call.call.arguments.empty() || call.argument(0).layout->kind != Layout::Kind::floating) return false;
  llvm::StringRef stem = call.item();
  stem.consume_back("f" + std::to_string(call.argument(0).layout->size * 8));
  stem.consume_back("_");
  mlir::Value result;
  if (stem == "float_to_int_unchecked") {
    result = convert_number(call.importer, call.b, call.argument(0), call.result());
  } else if (stem.consume_back("_fast") || stem.consume_back("_algebraic")) {
    // These allow a looser result, but do not require one.
    result = binary_operator(call.importer, call.b, stem.substr(1), call.argument(0), call.argument(1))[0];
  } else {
    result = float_function(call.importer, call.b, stem, call.call.arguments);
  }
  if (result) call.give({result});
  return result != nullptr;
}

}  // namespace oxide::mir
