// Float intrinsics and C's math functions: LLVM's where the result is exact, libdevice's elsewhere.
#include <llvm/ADT/StringSwitch.h>

#include "import/builtins.hpp"
#include "import/operators.hpp"

namespace oxide::mir {
namespace {

// The result, then the parameters: `x` is the float type, and `i` a 32-bit integer.
llvm::StringRef libm_signature(llvm::StringRef name) {
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Cases({"acos",   "acosh", "asin",  "asinh", "atan", "atanh", "cbrt", "cos",   "cosh",
              "erf",    "erfc",  "exp",   "exp10", "exp2", "expm1", "j0",   "j1",    "lgamma",
              "log",    "log10", "log1p", "log2",  "sin",  "sinh",  "sqrt", "tan",   "tanh",
              "tgamma", "y0",    "y1",    "ceil",  "fabs", "floor", "rint", "round", "trunc"},
             "xx")
      .Cases({"atan2", "copysign", "fdim", "fmax", "fmin", "fmod", "hypot", "nextafter", "pow", "remainder"},
             "xxx")
      .Case("fma", "xxxx")
      .Cases({"ldexp", "scalbn"}, "xxi")
      .Cases({"jn", "yn"}, "xix")
      .Case("ilogb", "ix")
      .Default("");
}

llvm::StringRef exact_function(llvm::StringRef stem) {
  return llvm::StringSwitch<llvm::StringRef>(stem)
      .Cases({"sqrt", "fabs", "floor", "ceil", "trunc", "round", "copysign", "fma", "fmuladd"}, stem)
      .Case("round_ties_even_", "roundeven")
      .Default("");
}

// libdevice has nothing for f16, and f32 is more than precise enough.
mlir::Value call_libdevice(const Builtin& call, llvm::StringRef stem) {
  Builder& b = call.b;
  const mlir::Type type = call.scalar(0).getType();
  const mlir::Type wide = type.isF64() ? type : b.getF32Type();
  Values args = call.scalars();
  for (mlir::Value& arg : args) arg = arg.getType() == type ? b.cast(arg, wide) : arg;
  return b.cast(call.call_external(("__nv_" + stem + (type.isF64() ? "" : "f")).str(), args, wide)[0], type);
}

}  // namespace

bool call_libm(const Builtin& call, llvm::StringRef name) {
  const bool is_double = !libm_signature(name).empty();
  if (!is_double && !name.ends_with("f")) return false;
  const llvm::StringRef signature = libm_signature(is_double ? name : name.drop_back());
  if (signature.size() != call.call.arguments.size() + 1) return false;

  const auto fits = [&](char letter, const Layout& layout) {
    if (letter == 'i') return layout.kind == Layout::Kind::integer && layout.size == 4;
    return layout.kind == Layout::Kind::floating && layout.size == (is_double ? 8 : 4);
  };
  for (const auto [i, letter] : llvm::enumerate(signature)) {
    if (!fits(letter, i == 0 ? call.result() : *call.argument(i - 1).layout)) return false;
  }
  call.give(call.call_external(("__nv_" + name).str(), call.scalars(),
                               scalar_type(call.result(), call.b.getContext())));
  return true;
}

bool call_float_intrinsic(const Builtin& call) {
  if (call.call.arguments.empty() || call.argument(0).layout->kind != Layout::Kind::floating) return false;
  llvm::StringRef stem = call.item();
  stem.consume_back("f" + std::to_string(call.argument(0).layout->size * 8));
  const auto give = [&](auto compute) {
    refuse_f128(*call.argument(0).layout);
    call.give({compute()});
    return true;
  };

  if (const llvm::StringRef exact = exact_function(stem); !exact.empty()) {
    return give([&] { return call.b.math(exact, call.scalars()); });
  }
  if (stem == "powi" || !libm_signature(stem).empty())
    return give([&] { return call_libdevice(call, stem); });
  if (stem == "minimum_number_nsz_" || stem == "maximum_number_nsz_") {
    return give([&] { return call.b.math(stem.starts_with("min") ? "minnum" : "maxnum", call.scalars()); });
  }
  if (stem == "float_to_int_unchecked") {
    return give([&] {
      return call.b.cast(call.scalar(0), scalar_type(call.result(), call.b.getContext()),
                         call.result().is_signed);
    });
  }
  // These allow a looser result, but do not require one.
  if ((stem.consume_back("_fast") || stem.consume_back("_algebraic")) && stem.consume_front("f")) {
    return give([&] { return binary_operator(call.b, stem, call.argument(0), call.argument(1))[0]; });
  }
  return false;
}

}  // namespace oxide::mir
