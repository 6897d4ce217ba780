// Arithmetic on f32 and f64. An approximate instruction gives about the correctly rounded value.
#include "isa/float_rules.hpp"
#include "isa/float_simd.hpp"

namespace oxide::emulator {
namespace {

using ptx::Type;

template <class T>
T add(T a, T b) {
  return a + b;
}
template <class T>
T subtract(T a, T b) {
  return a - b;
}
template <class T>
T multiply(T a, T b) {
  return a * b;
}
template <class T>
T multiply_add(T a, T b, T c) {
  return std::fma(a, b, c);
}
template <class T>
T divide(T a, T b) {
  return a / b;
}
template <class T>
T reciprocal(T a) {
  return 1 / a;
}
template <class T>
T square_root(T a) {
  return std::sqrt(a);
}
template <class T>
T reciprocal_root(T a) {
  return static_cast<T>(1 / std::sqrt(double{a}));
}
template <class T>
T absolute(T a) {
  return std::abs(a);
}
template <class T>
T negate(T a) {
  return -a;
}
template <class T>
T copy_sign(T a, T b) {
  return std::copysign(b, a);
}

/// It is `a * (1 / b)`, and a subnormal reciprocal is zero.
float divide_approximately(float a, float b) {
  return std::abs(b) > 0x1p126F ? a * std::copysign(0.0F, b) : a / b;
}
float sine(float a) {
  return static_cast<float>(std::sin(double{flushed(a)}));
}
float cosine(float a) {
  return static_cast<float>(std::cos(double{a}));
}
float logarithm(float a) {
  return static_cast<float>(std::log2(double{a}));
}
float exponential(float a) {
  return static_cast<float>(std::exp2(double{a}));
}
float hyperbolic_tangent(float a) {
  return static_cast<float>(std::tanh(double{a}));
}

/// These read only the high 32 bits of the operand, and leave the low ones of the result zero.
template <double (*function)(double)>
double on_high_word(double a) {
  constexpr std::uint64_t high_word = 0xffff'ffff'0000'0000;
  const double result = function(flushed(from_register<double>(to_register(a) & high_word)));
  return from_register<double>(std::isnan(result) ? f64_high_word_nan
                                                  : to_register(flushed(result)) & high_word);
}

template <bool greatest, class T>
T min_max(Mode bits, T a, T b) {
  const auto mode = FloatMode::of(bits);
  return mode.ftz ? extremum(mode, greatest, flushed(a), flushed(b)) : extremum(mode, greatest, a, b);
}

// `.ftz` rounds as if the exponent had no limit, and then flushes. So a result that only a subnormal's
// coarser rounding lifts to the least normal value is zero. Twice the result shows that, since it has all its
// bits.
template <auto function>
constexpr auto doubled = nullptr;
template <>
constexpr auto doubled<multiply<float>> = [](float a, float b) { return (a + a) * b; };
template <>
constexpr auto doubled<multiply_add<float>> =
    [](float a, float b, float c) { return std::fma(a + a, b, c + c); };
template <>
constexpr auto doubled<divide<float>> = [](float a, float b) { return (a + a) / b; };
template <>
constexpr auto doubled<reciprocal<float>> = [](float a) { return 2 / a; };

template <auto function, class... Args>
auto flushed_result(Args... args) {
  const auto result = function(args...);
  if constexpr (!std::is_null_pointer_v<decltype(doubled<function>)>) {
    constexpr float least = std::numeric_limits<float>::min();
    if (std::abs(result) == least && std::abs(doubled<function>(args...)) < 2 * least)
      return std::copysign(0.0F, result);
  }
  return flushed(result);
}

/// Of several NaN operands, an f64 `fma` prefers `b`, then `c`; `div` prefers `a`; and the others `b`.
template <auto function>
constexpr auto nan_of = [](auto... args) { return nan_result({args...}); };
template <>
constexpr auto nan_of<multiply_add<double>> =
    [](double a, double b, double c) { return nan_result({a, c, b}); };
template <>
constexpr auto nan_of<divide<double>> = [](double a, double b) { return nan_result({b, a}); };

/// Wraps an IEEE function in the modifiers and the NaN rules.
template <auto function>
struct Arithmetic;

template <class T, class... Args, T (*function)(Args...)>
struct Arithmetic<function> {
  static T lane(Mode bits, Args... args) {
    const auto mode = FloatMode::of(bits);
    const T result = mode.ftz ? flushed_result<function>(flushed(args)...) : function(args...);
    if (mode.sat) return saturated(result);
    return std::isnan(result) ? nan_of<function>(args...) : result;
  }

  static void run(const Instruction& instruction, Lanes& lanes) {
    const HostRounding rounding(FloatMode::of({instruction.mode}).rounding);
    lanewise<lane>(instruction, lanes);
  }
};

template <auto function>
constexpr Handler arithmetic = Arithmetic<function>::run;

enum Modifiers : std::uint8_t {
  ftz = 1,  ///< Like `sat` and `min_max_options`, only on f32.
  sat = 2,
  min_max_options = 4,
  may_round = 8,
  must_round = 16,
};

struct Form {
  std::string_view opcode;
  std::string_view variant;  ///< A modifier that selects this row.
  unsigned sources;
  unsigned modifiers;
  Handler f32;
  Handler f64 = nullptr;
  Handler f64_ftz = nullptr;
  Handler (*plain_f32)() = nullptr;
};

// clang-format off
constexpr std::array forms{
    Form{"add", "", 2, may_round | ftz | sat, arithmetic<add<float>>, arithmetic<add<double>>, nullptr, simd_add_f32},
    Form{"sub", "", 2, may_round | ftz | sat, arithmetic<subtract<float>>, arithmetic<subtract<double>>, nullptr, simd_sub_f32},
    Form{"mul", "", 2, may_round | ftz | sat, arithmetic<multiply<float>>, arithmetic<multiply<double>>, nullptr, simd_mul_f32},
    Form{"fma", "", 3, must_round | ftz | sat, arithmetic<multiply_add<float>>, arithmetic<multiply_add<double>>, nullptr, simd_fma_f32},
    Form{"mad", "", 3, must_round | ftz | sat, arithmetic<multiply_add<float>>, arithmetic<multiply_add<double>>, nullptr, simd_fma_f32},
    Form{"div", "approx", 2, ftz, arithmetic<divide_approximately>},
    Form{"div", "full", 2, ftz, arithmetic<divide<float>>},
    Form{"div", "", 2, must_round | ftz, arithmetic<divide<float>>, arithmetic<divide<double>>},
    Form{"rcp", "approx", 1, ftz, arithmetic<reciprocal<float>>, nullptr, lanewise<on_high_word<reciprocal<double>>>},
    Form{"rcp", "", 1, must_round | ftz, arithmetic<reciprocal<float>>, arithmetic<reciprocal<double>>},
    Form{"sqrt", "approx", 1, ftz, arithmetic<square_root<float>>},
    Form{"sqrt", "", 1, must_round | ftz, arithmetic<square_root<float>>, arithmetic<square_root<double>>},
    Form{"rsqrt", "approx", 1, ftz, arithmetic<reciprocal_root<float>>, arithmetic<reciprocal_root<double>>,
         lanewise<on_high_word<reciprocal_root<double>>>},
    Form{"sin", "approx", 1, ftz, arithmetic<sine>},
    Form{"cos", "approx", 1, ftz, arithmetic<cosine>},
    Form{"lg2", "approx", 1, ftz, arithmetic<logarithm>},
    Form{"ex2", "approx", 1, ftz, arithmetic<exponential>},
    Form{"tanh", "approx", 1, 0, arithmetic<hyperbolic_tangent>},
    Form{"abs", "", 1, ftz, arithmetic<absolute<float>>, arithmetic<absolute<double>>},
    Form{"neg", "", 1, ftz, arithmetic<negate<float>>, arithmetic<negate<double>>},
    Form{"min", "", 2, ftz | min_max_options, lanewise<min_max<false, float>>, lanewise<min_max<false, double>>},
    Form{"max", "", 2, ftz | min_max_options, lanewise<min_max<true, float>>, lanewise<min_max<true, double>>},
    Form{"copysign", "", 2, 0, lanewise<copy_sign<float>>, lanewise<copy_sign<double>>},
};
// clang-format on

const Form& take_form(Decoder& decoder) {
  for (const Form& form : forms)
    if (form.opcode == decoder.syntax().opcode && (form.variant.empty() || decoder.take(form.variant)))
      return form;
  Decoder::unknown("it needs .approx");
}

FloatMode take_mode(Decoder& decoder, unsigned modifiers, Type type) {
  FloatMode mode;
  if ((modifiers & (may_round | must_round)) != 0) {
    const auto rounding = take_rounding(decoder);
    if (!rounding && (modifiers & must_round) != 0) Decoder::unknown("it needs a rounding modifier");
    mode.rounding = rounding.value_or(Rounding::nearest_even);
  }
  if (type == Type::f64) return mode;
  mode.ftz = (modifiers & ftz) != 0 && decoder.take("ftz");
  mode.sat = (modifiers & sat) != 0 && decoder.take("sat");
  if ((modifiers & min_max_options) != 0) take_min_max_modifiers(decoder, mode);
  return mode;
}

Handler take_handler(Decoder& decoder, const Form& form, Type type, FloatMode mode) {
  if (type == Type::f64) return form.f64_ftz != nullptr && decoder.take("ftz") ? form.f64_ftz : form.f64;
  const Handler plain = form.plain_f32 != nullptr && mode.bits() == 0 ? form.plain_f32() : nullptr;
  return plain != nullptr ? plain : form.f32;
}

bool decode(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (type != Type::f32 && type != Type::f64) return false;
  const Form& form = take_form(decoder);
  const FloatMode mode = take_mode(decoder, form.modifiers, type);
  const Handler handler = take_handler(decoder, form, type, mode);
  if (handler == nullptr) Decoder::unknown("it has no such form for .f64");
  emit_with_sources(decoder, handler, type, form.sources, mode.bits());
  return true;
}

}  // namespace

void add_float_instructions(InstructionTable& table) {
  std::string_view last;
  for (const Form& form : forms)
    if (std::exchange(last, form.opcode) != form.opcode) table.emplace(form.opcode, decode);
}

}  // namespace oxide::emulator
