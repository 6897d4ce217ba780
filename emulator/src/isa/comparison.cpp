// Comparisons of every type. Floats are compared by their bits, so the host's modes do not matter.
#include "isa/integer_types.hpp"

namespace oxide::emulator {
namespace {

using namespace integers;
using ptx::Type;

/// How two values stand. An operator is the set of those for which it holds.
enum Relation : U8 { less = 1, equal = 2, greater = 4, unordered = 8 };

/// An instruction's mode.
struct Test {
  U8 relations;
  U8 truth_table;  ///< Bit `2 * comparison + c` is the outcome.
  bool flushes;
  bool is_bf16;
  U32 true_value;  ///< What `set` writes, to each half in the case of a pair.

  bool combine(bool comparison, bool c) const { return (truth_table >> (2 * comparison + c) & 1) != 0; }
};

Test test_in(Mode mode) {
  return std::bit_cast<Test>(mode.bits);
}

template <class T>
bool compare_integers(Test test, T a, T b) {
  return (test.relations >> ((a >= b) + (a > b)) & 1) != 0;
}

/// The magnitudes at which a float's classes begin.
template <class T>
struct Format {
  static constexpr T sign = T{1} << (width<T> - 1);
  T normal;
  T infinity;

  explicit constexpr Format(bool is_bf16 = false)
      : normal(T{1} << (width<T> == 64   ? 52
                        : width<T> == 32 ? 23
                        : is_bf16        ? 7
                                         : 10)),
        infinity(sign - normal) {}

  static T magnitude(T value) { return value & (sign - 1); }
};

template <class T>
bool compare_floats(Test test, T a, T b) {
  const Format<T> format(test.is_bf16);
  if (format.magnitude(a) > format.infinity || format.magnitude(b) > format.infinity)
    return (test.relations & unordered) != 0;
  const auto rank = [&](T value) {
    const S64 size =
        test.flushes && format.magnitude(value) < format.normal ? 0 : S64(format.magnitude(value));
    return (value & format.sign) != 0 ? -size : size;
  };
  return compare_integers(test, rank(a), rank(b));
}

template <class T, bool (*compare)(Test, T, T)>
struct Scalar {
  static bool plain(Mode mode, T a, T b) { return compare(test_in(mode), a, b); }
  static std::tuple<bool, bool> predicates(Mode mode, T a, T b, bool c) {
    const bool holds = plain(mode, a, b);
    return {test_in(mode).combine(holds, c), test_in(mode).combine(!holds, c)};
  }
  static U32 value(Mode mode, T a, T b, bool c) {
    return test_in(mode).combine(plain(mode, a, b), c) ? test_in(mode).true_value : 0;
  }
};

std::tuple<bool, bool> pair_predicates(Mode mode, U32 a, U32 b, bool c) {
  const Test test = test_in(mode);
  return {test.combine(compare_floats(test, U16(a), U16(b)), c),
          test.combine(compare_floats(test, U16(a >> 16), U16(b >> 16)), c)};
}
U32 pair_value(Mode mode, U32 a, U32 b, bool c) {
  const auto [low, high] = pair_predicates(mode, a, b, c);
  return U32{U16(test_in(mode).true_value)} * (U32{high} << 16 | U32{low});
}

struct Handlers {
  Handler plain = nullptr;  ///< The usual `setp`: one result and no third operand.
  Handler predicates = nullptr;
  Handler value = nullptr;
};

template <class T, bool (*compare)(Test, T, T)>
constexpr Handlers scalar_handlers{lanewise<Scalar<T, compare>::plain>,
                                   lanewise<Scalar<T, compare>::predicates>,
                                   lanewise<Scalar<T, compare>::value>};

Handlers handlers_for(Type type) {
  switch (type) {
    case Type::f16:
    case Type::bf16: return scalar_handlers<U16, compare_floats<U16>>;
    case Type::f32: return scalar_handlers<U32, compare_floats<U32>>;
    case Type::f64: return scalar_handlers<U64, compare_floats<U64>>;
    case Type::f16x2:
    case Type::bf16x2: return {nullptr, lanewise<pair_predicates>, lanewise<pair_value>};
    default: break;
  }
  Handlers handlers;
  if (!with_integer(type, [&]<class T>(T) { handlers = scalar_handlers<T, compare_integers<T>>; }))
    Decoder::unknown("it cannot compare ." + std::string(ptx::name_of(type)));
  return handlers;
}

U8 take_relations(Decoder& decoder, Type type) {
  // The first list and the last are in the order of their sets' values.
  if (const auto index = decoder.take_one_of({"lt", "eq", "le", "gt", "ne", "ge"})) return *index + 1;
  if (type == Type::u16 || type == Type::u32 || type == Type::u64)
    return std::array<U8, 4>{less, less | equal, greater,
                             greater | equal}[take_required(decoder, {"lo", "ls", "hi", "hs"})];
  if (with_integer(type, [](auto /*integer*/) {})) Decoder::unknown("it needs a comparison of integers");
  return (less | equal | greater) +
         take_required(decoder, {"num", "nan", "ltu", "equ", "leu", "gtu", "neu", "geu"});
}

struct Comparison {
  Test test;
  bool combines;
  const ptx::Operand& result;
  Slot a, b, c;
};

Comparison take_comparison(Decoder& decoder, Type type) {
  constexpr std::array<U8, 3> truth_tables{0b1000, 0b1110, 0b0110};
  const auto combiner = decoder.take_one_of({"and", "or", "xor"});
  const auto operands = decoder.operands(combiner ? 4 : 3);
  // `.ftz` never applies to a double, even where `set` allows it for the sake of its result.
  const bool flushes = decoder.take("ftz") && type != Type::f64;
  return {
      .test = {.relations = take_relations(decoder, type),
               .truth_table = truth_tables[combiner.value_or(0)],
               .flushes = flushes,
               .is_bf16 = type == Type::bf16 || type == Type::bf16x2,
               .true_value = 0},
      .combines = combiner.has_value(),
      .result = operands[0],
      .a = decoder.source(operands[1], type),
      .b = decoder.source(operands[2], type),
      .c = combiner ? decoder.source(operands[3], Type::pred) : decoder.constant(1),
  };
}

bool decode_setp(Decoder& decoder) {
  const Type type = decoder.take_type();
  const Handlers handlers = handlers_for(type);
  const auto [test, combines, result, a, b, c] = take_comparison(decoder, type);
  if (handlers.plain != nullptr && !combines && result.kind != ptx::Operand::Kind::pair) {
    decoder.emit(handlers.plain, {decoder.destination(result), a, b}, std::bit_cast<U64>(test));
  } else {
    const auto [p, q] = destinations(decoder, result);
    decoder.emit(handlers.predicates, {p, q, a, b, c}, std::bit_cast<U64>(test));
  }
  return true;
}

U32 true_value_of(Type type) {
  switch (type) {
    case Type::f16:
    case Type::f16x2: return 0x3c00;
    case Type::bf16:
    case Type::bf16x2: return 0x3f80;
    case Type::f32: return 0x3f800000;
    case Type::u16:
    case Type::s16: return 0xffff;
    case Type::u32:
    case Type::s32: return 0xffffffff;
    default: Decoder::unknown("its result cannot be ." + std::string(ptx::name_of(type)));
  }
}

bool decode_set(Decoder& decoder) {
  const U32 true_value = true_value_of(decoder.take_type());
  const Type type = decoder.take_type();
  auto [test, combines, result, a, b, c] = take_comparison(decoder, type);
  test.true_value = true_value;
  decoder.emit(handlers_for(type).value, {decoder.destination(result), a, b, c}, std::bit_cast<U64>(test));
  return true;
}

enum FloatClass : U8 { zero = 1, subnormal = 2, normal = 4, infinite = 8, not_a_number = 16 };

template <class T>
bool is_in(Mode classes, T value) {
  constexpr Format<T> format;
  const T size = format.magnitude(value);
  const int index =
      (size > 0) + (size >= format.normal) + (size >= format.infinity) + (size > format.infinity);
  return (classes.bits >> index & 1) != 0;
}

bool decode_testp(Decoder& decoder) {
  const Type type = decoder.take_type();
  if (type != Type::f32 && type != Type::f64) return false;
  // The manual counts zero as normal.
  constexpr std::array<U8, 6> classes{zero | subnormal | normal,
                                      infinite,
                                      zero | subnormal | normal | infinite,
                                      not_a_number,
                                      zero | normal,
                                      subnormal};
  const unsigned index =
      take_required(decoder, {"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  const auto operands = decoder.operands(2);
  decoder.emit(type == Type::f32 ? lanewise<is_in<U32>> : lanewise<is_in<U64>>,
               {decoder.destination(operands[0]), decoder.source(operands[1], type)}, classes[index]);
  return true;
}

}  // namespace

void add_comparison_instructions(InstructionTable& table) {
  table.insert({
      {"setp", decode_setp},
      {"set", decode_set},
      {"testp", decode_testp},
  });
}

}  // namespace oxide::emulator
