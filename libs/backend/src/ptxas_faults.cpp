// ptxas 13.0, and the driver's compiler with it, gives some valid PTX another meaning than the manual does.
// Either backend may choose these forms late, from IR that looks nothing like them, so they are replaced in
// the PTX, by cheap equivalents. The SASS shows each fault, and each cure.
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MathExtras.h>

#include "oxide/backend/ptx.hpp"

namespace oxide::backend {
namespace {

using llvm::StringRef;

// One instruction on a line of its own, as both backends print theirs.
struct Statement {
  StringRef guard;  // "@%p1 ", or ""
  StringRef opcode;
  llvm::SmallVector<StringRef> parts;
  llvm::SmallVector<StringRef> operands;  // With a vector's elements apart.

  static std::optional<Statement> parse(StringRef line) {
    StringRef text = line.split("//").first.trim();
    if (!text.consume_back(";") || text.contains(';')) return std::nullopt;
    Statement statement;
    if (text.starts_with("@")) statement.guard = text.take_front(text.find(' ') + 1);
    const auto [opcode, rest] = llvm::getToken(text.drop_front(statement.guard.size()));
    statement.opcode = opcode;
    opcode.split(statement.parts, '.');
    llvm::SplitString(rest, statement.operands, ",{}");
    for (StringRef& operand : statement.operands) operand = operand.trim();
    llvm::erase(statement.operands, "");
    return statement;
  }
};

struct Line {
  explicit Line(StringRef written) : text(written), statement(Statement::parse(written)) {}

  StringRef text;
  std::optional<Statement> statement;
};

// The negation of -32768 keeps a 17th bit, which a later signed use sees. The `abs` of the lowest value is
// taken to be positive, at every width.
std::optional<std::string> wrap_negation(const Statement& s) {
  const auto& x = s.operands;
  if (s.opcode == "neg.s16" && x.size() == 2)
    return llvm::formatv("{0}mul.lo.s16 {1}, {2}, -1;", s.guard, x[0], x[1]);
  if (s.opcode == "sub.s16" && x.size() == 3) {
    return llvm::formatv("{0}mad.lo.s16 {1}, {3}, -1, {2};", s.guard, x[0], x[1], x[2]);
  }
  if (s.parts.size() == 2 && s.parts[0] == "abs" && s.parts[1].starts_with("s") && x.size() == 2) {
    return llvm::formatv("{{ .reg .{1} oxide$0; mul.lo.{1} oxide$0, {3}, -1; {0}max.{1} {2}, {3}, oxide$0; }",
                         s.guard, s.parts[1], x[0], x[1]);
  }
  return std::nullopt;
}

// A `prmt` that changes nothing. ptxas does not see through it, and removes it in the end.
std::string conceal(StringRef word, StringRef guard = "") {
  return llvm::formatv("{0}prmt.b32 {1}, {1}, {1}, 0x3210;", guard, word);
}

// Two 32-bit minima or maxima in a row become one instruction, which loses an operand's negation.
// `abs.s32` has become a maximum too.
// A 16-bit one is joined with a comparison of its result, and both halves of the word write that predicate.
std::string keep_extremum_apart(const Statement& s) {
  if (llvm::is_contained({"min.s16", "max.s16", "min.u16", "max.u16", "abs.s16"}, s.opcode) &&
      !s.operands.empty()) {
    return llvm::formatv(
        " {{ .reg .b32 oxide$0; cvt.u32.u16 oxide$0, {1}; {2} {0}cvt.u16.u32 {1}, oxide$0; }", s.guard,
        s.operands[0], conceal("oxide$0"));
  }
  const bool is_extremum =
      llvm::is_contained({"min.s32", "max.s32", "min.u32", "max.u32", "abs.s32"}, s.opcode);
  if (!is_extremum || s.operands.empty()) return "";
  return " " + conceal(s.operands[0], s.guard);
}

// By the names that both backends give their integer registers; 0 for anything else.
unsigned register_bits(StringRef name) {
  const StringRef prefix = name.rtrim("0123456789");
  if (prefix == "%rs") return 16;
  if (prefix == "%r") return 32;
  return prefix == "%rd" ? 64 : 0;
}

// One register, or several in braces.
template <class Registers>
std::string register_list(const Registers& registers) {
  const std::string list = llvm::join(registers, ", ");
  return registers.size() == 1 ? list : "{" + list + "}";
}

// A parameter or result whose load extends its sign stays negative, even to a later unsigned use.
std::optional<std::string> extend_parameter(const Statement& s) {
  const StringRef type = s.parts.back();
  unsigned bits = 0;
  if (!s.opcode.starts_with("ld.param") || !type.starts_with("s") ||
      type.drop_front().getAsInteger(10, bits) || s.operands.size() < 2 ||
      register_bits(s.operands[0]) <= bits)
    return std::nullopt;
  const auto targets = llvm::ArrayRef(s.operands).drop_back();
  std::string code = llvm::formatv("{0}{1}u{2} {3}, {4};", s.guard, s.opcode.drop_back(type.size()), bits,
                                   register_list(targets), s.operands.back());
  for (const StringRef target : targets)
    code += llvm::formatv(" {0}cvt.s{1}.{2} {3}, {3};", s.guard, register_bits(target), type, target);
  return code;
}

// When 64-bit insertions join 16-bit pieces, a word may be written to one register and read from another.
std::optional<std::string> insert_by_masks(const Statement& s) {
  const auto& x = s.operands;
  unsigned start = 0;
  unsigned length = 0;
  if (s.opcode != "bfi.b64" || x.size() != 5 || x[3].getAsInteger(10, start) ||
      x[4].getAsInteger(10, length) || start >= 64 || length > 64)
    return std::nullopt;
  const std::uint64_t field = llvm::maskTrailingOnes<std::uint64_t>(length) << start;
  return llvm::formatv(
      "{{ .reg .b64 oxide$0, oxide$1; shl.b64 oxide$0, {2}, {4}; and.b64 oxide$0, oxide$0, {5:x}; "
      "and.b64 oxide$1, {3}, {6:x}; {0}or.b64 {1}, oxide$0, oxide$1; }",
      s.guard, x[0], x[1], x[2], start, field, ~field);
}

// A store narrower than its register should keep the low bits. If a float instruction wrote the register, the
// float is converted to an integer instead, unless a `mov` comes between.
std::optional<std::string> store_bits(const Statement& s, const llvm::StringSet<>& float_results) {
  unsigned stored_bits = 0;
  if (s.parts[0] != "st" || s.parts.back().drop_front().getAsInteger(10, stored_bits)) return std::nullopt;
  // The cache policy that comes last is no part of the value.
  const bool has_policy = llvm::is_contained(s.parts, "L2::cache_hint") && s.operands.size() > 2;
  std::string moves;
  llvm::SmallVector<std::string> values;
  for (const StringRef value : llvm::drop_end(llvm::drop_begin(s.operands), has_policy ? 1 : 0)) {
    values.push_back(value.str());
    if (register_bits(value) <= stored_bits || !float_results.contains(value)) continue;
    values.back() = "oxide$" + std::to_string(values.size());
    moves += llvm::formatv(".reg .b{0} {1}; mov.b{0} {1}, {2}; ", register_bits(value), values.back(), value);
  }
  if (moves.empty()) return std::nullopt;
  std::string source = register_list(values);
  if (has_policy) source += ", " + s.operands.back().str();
  return llvm::formatv("{{ {0}{1}{2} {3}, {4}; }", moves, s.guard, s.opcode, s.operands[0], source);
}

constexpr std::uint32_t all_ones = 0xffff'ffff;
constexpr std::uint32_t float_one = 0x3f80'0000;

// Whether it moves a literal, of 32 or 64 bits, that has this word.
bool moves_word(const Statement& s, std::uint32_t word) {
  if (s.parts[0] != "mov" || s.operands.size() != 2) return false;
  const bool is_wide = s.opcode.ends_with("64");
  StringRef literal = s.operands[1];
  const bool is_float = literal.consume_front_insensitive("0f") || literal.consume_front_insensitive("0d");
  const bool is_negative = literal.consume_front("-");
  std::uint64_t bits = 0;
  if ((!is_wide && !s.opcode.ends_with("32")) || literal.getAsInteger(is_float ? 16 : 0, bits)) return false;
  if (is_negative) bits = -bits;
  return llvm::Lo_32(bits) == word || (is_wide && llvm::Hi_32(bits) == word);
}

// Where one path gives a register -1 and another gives it 1.0f, both get one of the two: each is a way to
// write "true". This finds the lines that move a 1.0f which copies may bring together with a -1.
llvm::DenseSet<std::size_t> ones_beside_minus_ones(llvm::ArrayRef<Line> lines) {
  llvm::DenseSet<std::size_t> found;
  llvm::EquivalenceClasses<StringRef> copies;
  llvm::SmallVector<StringRef> minus_ones;
  llvm::SmallVector<std::pair<std::size_t, StringRef>> ones;
  for (const auto [number, line] : llvm::enumerate(lines)) {
    if (line.text.rtrim() == "}") {  // A function ends.
      for (const auto& [at, one] : ones) {
        if (llvm::any_of(minus_ones, [&](StringRef other) { return copies.isEquivalent(one, other); }))
          found.insert(at);
      }
      copies = {};
      minus_ones.clear();
      ones.clear();
    }
    const std::optional<Statement>& s = line.statement;
    if (!s || s->operands.empty() || (s->parts[0] != "mov" && s->parts[0] != "cvt")) continue;
    for (const StringRef operand : s->operands) {
      if (operand.starts_with("%") && s->operands[0].starts_with("%"))
        copies.unionSets(s->operands[0], operand);
    }
    if (moves_word(*s, all_ones)) minus_ones.push_back(s->operands[0]);
    if (moves_word(*s, float_one)) ones.emplace_back(number, s->operands[0]);
  }
  return found;
}

std::string hide_literal(const Statement& s) {
  if (s.opcode.ends_with("32")) return " " + conceal(s.operands[0], s.guard);
  return llvm::formatv(
      " {{ .reg .b32 oxide$0, oxide$1; mov.b64 {{oxide$0, oxide$1}, {1}; "
      "{2} {3} {0}mov.b64 {1}, {{oxide$0, oxide$1}; }",
      s.guard, s.operands[0], conceal("oxide$0"), conceal("oxide$1"));
}

// ptxas crashes on some large modules with this hint. Both backends start a line with it.
std::string without_noreturn(StringRef line) {
  line.consume_front(".noreturn");
  return line.str();
}

// Registers are numbered anew in each function, and inline PTX may hold several instructions in a line. Both
// only add names to the set, which is harmless.
llvm::StringSet<> registers_near_floats(StringRef ptx) {
  llvm::StringSet<> names;
  for (const StringRef line : llvm::split(ptx, '\n')) {
    if (!line.contains(".f16") && !line.contains(".bf16") && !line.contains(".f32") && !line.contains(".f64"))
      continue;
    llvm::SmallVector<StringRef> words;
    llvm::SplitString(line, words, " \t,;{}");
    names.insert_range(words);
  }
  return names;
}

}  // namespace

std::string avoid_ptxas_faults(const std::string& ptx) {
  const llvm::StringSet<> float_results = registers_near_floats(ptx);
  std::vector<Line> written;
  for (const StringRef line : llvm::split(ptx, '\n')) written.emplace_back(line);
  const llvm::DenseSet<std::size_t> confusable = ones_beside_minus_ones(written);
  llvm::SmallVector<std::string> lines;
  for (const auto [number, line] : llvm::enumerate(written)) {
    std::optional<std::string> replacement;
    if (const std::optional<Statement>& statement = line.statement) {
      replacement = wrap_negation(*statement);
      if (!replacement) replacement = extend_parameter(*statement);
      if (!replacement) replacement = insert_by_masks(*statement);
      if (!replacement) replacement = store_bits(*statement, float_results);
      const std::string after =
          confusable.contains(number) ? hide_literal(*statement) : keep_extremum_apart(*statement);
      if (!after.empty())
        replacement = replacement.value_or(line.text.split("//").first.trim().str()) + after;
    }
    lines.push_back(replacement ? "\t" + *replacement : without_noreturn(line.text));
  }
  return llvm::join(lines, "\n");
}

}  // namespace oxide::backend
