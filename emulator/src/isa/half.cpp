// Arithmetic on f16 and bf16, alone or in pairs. It is done in doubles, losing nothing before the one
// rounding.
#include "isa/float_rules.hpp"

namespace oxide::emulator {
namespace {

using ptx::Type;
using Values = std::array<double, 3>;

enum Modifiers : std::uint8_t {
  ftz = 1,  ///< Like `sat`, only on f16.
  sat = 2,
  relu = 4,
  min_max_options = 8,
  may_round = 16,
  must_round = 32,
  approx = 64,
  bfloat_ftz = 128,  ///< On bf16, `.ftz` is required.
};

struct Form {
  std::string_view opcode;
  unsigned sources;
  unsigned modifiers;
  Handler handler;
};

using Function = double (*)(FloatMode, const Values&);

std::uint64_t compute(Function function, FloatMode mode, std::span<const std::uint64_t> operands) {
  const FloatFormat format = mode.bfloat ? bf16_format : f16_format;
  Values values{};
  for (std::size_t i = 0; i < operands.size(); ++i)
    values[i] = widen(format, mode.ftz ? flushed(format, operands[i]) : operands[i]);
  double value = function(mode, values);
  if (mode.sat) value = saturated(value);
  if (mode.relu) value = rectified(value);
  const std::uint64_t result = narrow(format, value);
  return mode.ftz && underflows(format, value) ? result & format.sign() : result;
}

template <Function function, class... Args>
std::uint64_t lane(Mode bits, Args... args) {
  const auto mode = FloatMode::of(bits);
  const std::uint64_t low = compute(function, mode, std::array{(args & 0xffff)...});
  return mode.packed ? low | compute(function, mode, std::array{(args >> 16 & 0xffff)...}) << 16 : low;
}

template <Function function>
constexpr Form unary(std::string_view opcode, unsigned modifiers) {
  return {opcode, 1, modifiers, lanewise<lane<function, std::uint64_t>>};
}
template <Function function>
constexpr Form binary(std::string_view opcode, unsigned modifiers) {
  return {opcode, 2, modifiers, lanewise<lane<function, std::uint64_t, std::uint64_t>>};
}
template <Function function>
constexpr Form ternary(std::string_view opcode, unsigned modifiers) {
  return {opcode, 3, modifiers, lanewise<lane<function, std::uint64_t, std::uint64_t, std::uint64_t>>};
}

double add(FloatMode /*mode*/, const Values& x) {
  return sticky_sum(x[0], x[1]);
}
double subtract(FloatMode /*mode*/, const Values& x) {
  return sticky_sum(x[0], -x[1]);
}
double multiply(FloatMode /*mode*/, const Values& x) {
  return x[0] * x[1];
}
double multiply_add(FloatMode /*mode*/, const Values& x) {
  return sticky_sum(x[0] * x[1], x[2]);
}
double negate(FloatMode /*mode*/, const Values& x) {
  return -x[0];
}
double absolute(FloatMode /*mode*/, const Values& x) {
  return std::abs(x[0]);
}
double minimum(FloatMode mode, const Values& x) {
  return extremum(mode, false, x[0], x[1]);
}
double maximum(FloatMode mode, const Values& x) {
  return extremum(mode, true, x[0], x[1]);
}
double hyperbolic_tangent(FloatMode /*mode*/, const Values& x) {
  return std::tanh(x[0]);
}
double exponential(FloatMode /*mode*/, const Values& x) {
  return std::exp2(x[0]);
}

constexpr std::array forms{
    binary<add>("add", may_round | ftz | sat),
    binary<subtract>("sub", may_round | ftz | sat),
    binary<multiply>("mul", may_round | ftz | sat),
    ternary<multiply_add>("fma", must_round | ftz | sat | relu),
    unary<negate>("neg", ftz),
    unary<absolute>("abs", ftz),
    binary<minimum>("min", ftz | min_max_options),
    binary<maximum>("max", ftz | min_max_options),
    unary<hyperbolic_tangent>("tanh", approx),
    unary<exponential>("ex2", approx | bfloat_ftz),
};

void require(Decoder& decoder, const std::string& modifier) {
  if (!decoder.take(modifier)) Decoder::unknown("it needs ." + modifier);
}

void take_modifiers(Decoder& decoder, unsigned modifiers, FloatMode& mode) {
  const auto has = [&](Modifiers modifier) { return (modifiers & modifier) != 0; };
  if (has(may_round)) decoder.take("rn");
  if (has(must_round)) require(decoder, "rn");
  if (has(approx)) require(decoder, "approx");
  if (has(min_max_options)) take_min_max_modifiers(decoder, mode);
  if (!mode.bfloat) {
    mode.ftz = has(ftz) && decoder.take("ftz");
    mode.sat = has(sat) && decoder.take("sat");
  } else if (has(bfloat_ftz)) {
    require(decoder, "ftz");
    mode.ftz = true;
  }
  mode.relu = has(relu) && !mode.sat && decoder.take("relu");
}

bool decode(Decoder& decoder) {
  const Type type = decoder.take_type();
  FloatMode mode{.bfloat = type == Type::bf16 || type == Type::bf16x2,
                 .packed = type == Type::f16x2 || type == Type::bf16x2};
  if (type != Type::f16 && !mode.bfloat && !mode.packed) return false;
  const Form& form = *std::ranges::find(forms, decoder.syntax().opcode, &Form::opcode);
  take_modifiers(decoder, form.modifiers, mode);
  emit_with_sources(decoder, form.handler, type, form.sources, mode.bits());
  return true;
}

}  // namespace

void add_half_instructions(InstructionTable& table) {
  for (const Form& form : forms) table.emplace(form.opcode, decode);
}

}  // namespace oxide::emulator
