#include "ptx/expression.hpp"

#include <bit>
#include <charconv>
#include <limits>

namespace oxide::emulator::ptx {
namespace {

struct Value {
  enum class Kind : std::uint8_t { s64, u64, f32, f64 };
  Kind kind;
  std::uint64_t bits;

  bool is_integer() const { return kind == Kind::s64 || kind == Kind::u64; }
};
using Kind = Value::Kind;

Value truth(bool holds) {
  return {Kind::s64, holds};
}
Value real(double value) {
  return {Kind::f64, std::bit_cast<std::uint64_t>(value)};
}

template <class T, class... Base>
T read_digits(const Token& token, std::string_view digits, Base... base) {
  T value{};
  const char* last = digits.data() + digits.size();
  const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, value, base...);
  if (end != last || error == std::errc::invalid_argument) {
    throw Error(token.line, quote(token.text) + " is not a number");
  }
  if (error != std::errc()) throw Error(token.line, quote(token.text) + " is out of range");
  return value;
}

Value read_exact_float(const Token& token, Kind kind, std::size_t digits) {
  if (token.text.size() != digits + 2) {
    throw Error(token.line, quote(token.text) + " must have " + std::to_string(digits) + " hex digits");
  }
  return {kind, read_digits<std::uint64_t>(token, token.text.substr(2), 16)};
}

Value read_literal(const Token& token) {
  std::string_view text = token.text;
  const char prefix = text.size() > 1 && text[0] == '0' ? text[1] : '\0';
  int base = text[0] == '0' ? 8 : 10;
  if (prefix == 'f' || prefix == 'F') return read_exact_float(token, Kind::f32, 8);
  if (prefix == 'd' || prefix == 'D') return read_exact_float(token, Kind::f64, 16);
  if (prefix == 'x' || prefix == 'X' || prefix == 'b' || prefix == 'B') {
    base = prefix == 'x' || prefix == 'X' ? 16 : 2;
    text.remove_prefix(2);
  } else if (text.find_first_of(".eE") != std::string_view::npos) {
    return real(read_digits<double>(token, text));
  }
  const bool suffixed = text.ends_with('U');
  if (suffixed) text.remove_suffix(1);
  const auto bits = read_digits<std::uint64_t>(token, text, base);
  return {suffixed || bits >> 63 ? Kind::u64 : Kind::s64, bits};
}

/// As in C. 0 if it is not a binary operator.
int precedence_of(const Token& token) {
  if (token.kind != Token::Kind::symbol) return 0;
  const char second = token.text.size() > 1 ? token.text[1] : '\0';
  switch (const char first = token.text[0]) {
    case '*':
    case '/':
    case '%': return 10;
    case '+':
    case '-': return 9;
    case '<':
    case '>': return second == first ? 8 : 7;
    case '=':
    case '!': return second ? 6 : 0;
    case '&': return second ? 2 : 5;
    case '^': return 4;
    case '|': return second ? 1 : 3;
    default: return 0;
  }
}

template <class T>
std::optional<Value> compare(std::string_view op, T a, T b) {
  if (op == "<") return truth(a < b);
  if (op == ">") return truth(a > b);
  if (op == "<=") return truth(a <= b);
  if (op == ">=") return truth(a >= b);
  if (op == "==") return truth(a == b);
  if (op == "!=") return truth(a != b);
  return std::nullopt;
}

Value fold_reals(const Token& op, double a, double b) {
  if (op.text == "+") return real(a + b);
  if (op.text == "-") return real(a - b);
  if (op.text == "*") return real(a * b);
  if (op.text == "/") {
    if (b == 0) throw Error(op.line, "division by zero");
    return real(a / b);
  }
  if (const auto result = compare(op.text, a, b)) return *result;
  throw Error(op.line, quote(op.text) + " needs integers");
}

Value divide(const Token& op, Kind kind, std::uint64_t a, std::uint64_t b) {
  if (b == 0) throw Error(op.line, "division by zero");
  // Unlike C's, the remainder takes its operands as unsigned.
  if (op.text == "%") return {Kind::u64, a % b};
  if (kind == Kind::u64) return {kind, a / b};
  // The least value over -1 would trap.
  if (b == ~std::uint64_t{0}) return {kind, 0 - a};
  return {kind, static_cast<std::uint64_t>(static_cast<std::int64_t>(a) / static_cast<std::int64_t>(b))};
}

Value fold_integers(const Token& token, Value left, Value right) {
  const std::string_view op = token.text;
  const Kind kind = left.kind == Kind::u64 ? Kind::u64 : right.kind;
  const std::uint64_t a = left.bits;
  const std::uint64_t b = right.bits;
  const auto signed_a = static_cast<std::int64_t>(a);
  if (op == "+") return {kind, a + b};
  if (op == "-") return {kind, a - b};
  if (op == "*") return {kind, a * b};
  if (op == "/" || op == "%") return divide(token, kind, a, b);
  // Like ptxas, use the low six bits of a count.
  if (op == "<<") return {left.kind, a << (b % 64)};
  if (op == ">>") {
    return {left.kind,
            left.kind == Kind::u64 ? a >> (b % 64) : static_cast<std::uint64_t>(signed_a >> (b % 64))};
  }
  if (op == "&") return {kind, a & b};
  if (op == "|") return {kind, a | b};
  if (op == "^") return {kind, a ^ b};
  if (op == "&&") return truth(a && b);
  if (op == "||") return truth(a || b);
  return *(kind == Kind::u64 ? compare(op, a, b) : compare(op, signed_a, static_cast<std::int64_t>(b)));
}

Value fold(const Token& op, Value left, Value right) {
  if (left.is_integer() && right.is_integer()) return fold_integers(op, left, right);
  if (left.kind == Kind::f64 && right.kind == Kind::f64) {
    return fold_reals(op, std::bit_cast<double>(left.bits), std::bit_cast<double>(right.bits));
  }
  throw Error(op.line, quote(op.text) + " needs two integers or two doubles");
}

std::uint64_t integer_of(const Token& place, Value value) {
  if (!value.is_integer()) throw Error(place.line, "expected an integer, found a floating-point number");
  return value.bits;
}

Value negate(Value value) {
  if (value.is_integer()) return {value.kind, 0 - value.bits};
  return {value.kind, value.bits ^ (std::uint64_t{1} << (value.kind == Kind::f32 ? 31 : 63))};
}

Value parse_conditional(Lexer& lexer);

Value parse_unary(Lexer& lexer) {
  if (lexer.at(Token::Kind::number)) return read_literal(lexer.next());
  if (lexer.take("WARP_SZ")) return {Kind::s64, 32};
  const Lexer::Nesting nesting(lexer);
  const Token op = lexer.peek();
  if (lexer.take("+")) return parse_unary(lexer);
  if (lexer.take("-")) return negate(parse_unary(lexer));
  if (lexer.take("!")) return truth(integer_of(op, parse_unary(lexer)) == 0);
  if (lexer.take("~")) return {Kind::u64, ~integer_of(op, parse_unary(lexer))};
  if (!lexer.take("(")) lexer.expected("a value");
  if (lexer.at(".s64") || lexer.at(".u64")) {
    const Kind kind = lexer.next().text == ".s64" ? Kind::s64 : Kind::u64;
    lexer.expect(")");
    return {kind, integer_of(op, parse_unary(lexer))};
  }
  const Value value = parse_conditional(lexer);
  lexer.expect(")");
  return value;
}

/// Continues from `left` through every operator that binds at least as tightly as `loosest`.
Value parse_binary(Lexer& lexer, Value left, int loosest) {
  for (;;) {
    const int precedence = precedence_of(lexer.peek());
    if (precedence < loosest) return left;
    const Token op = lexer.next();
    left = fold(op, left, parse_binary(lexer, parse_unary(lexer), precedence + 1));
  }
}

Value parse_conditional(Lexer& lexer) {
  const Value condition = parse_binary(lexer, parse_unary(lexer), 1);
  if (!lexer.at("?")) return condition;
  const Lexer::Nesting nesting(lexer);
  const Token op = lexer.next();
  const Value yes = parse_conditional(lexer);
  lexer.expect(":");
  const Value no = parse_conditional(lexer);
  if (yes.is_integer() != no.is_integer()) throw Error(op.line, "'?' needs two integers or two doubles");
  Value chosen = integer_of(op, condition) ? yes : no;
  if (yes.kind == Kind::u64 || no.kind == Kind::u64) chosen.kind = Kind::u64;
  return chosen;
}

}  // namespace

Operand parse_constant(Lexer& lexer) {
  const Value value = parse_conditional(lexer);
  if (value.is_integer()) return {.kind = Operand::Kind::integer, .bits = value.bits};
  return {.kind = value.kind == Kind::f32 ? Operand::Kind::f32 : Operand::Kind::f64, .bits = value.bits};
}

std::uint64_t parse_integer(Lexer& lexer) {
  const Token first = lexer.peek();
  return integer_of(first, parse_conditional(lexer));
}

std::uint64_t parse_offset(Lexer& lexer) {
  if (lexer.take("+") || lexer.at("-")) return parse_integer(lexer);
  return 0;
}

std::uint32_t parse_u32(Lexer& lexer) {
  if (!lexer.at(Token::Kind::number)) lexer.expected("an integer");
  const Token token = lexer.next();
  const std::uint64_t value = integer_of(token, read_literal(token));
  if (value > std::numeric_limits<std::uint32_t>::max()) {
    throw Error(token.line, quote(token.text) + " is out of range");
  }
  return static_cast<std::uint32_t>(value);
}

bool is_identifier(const Token& token) {
  return token.kind == Token::Kind::name && token.text != "WARP_SZ";
}

}  // namespace oxide::emulator::ptx
