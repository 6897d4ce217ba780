#include "ptx/variable.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "ptx/expression.hpp"

namespace oxide::emulator::ptx {
namespace {

/// Keeps every size in bytes far from overflow.
constexpr std::uint64_t max_scalars = std::uint64_t{1} << 48;

std::optional<Space> space_named(std::string_view name) {
  if (name == ".reg") return Space::reg;
  if (name == ".param") return Space::param;
  if (name == ".local") return Space::local;
  if (name == ".shared") return Space::shared;
  if (name == ".const") return Space::constant;
  if (name == ".global" || name == ".tex") return Space::global;
  return std::nullopt;
}

bool at_linkage(const Lexer& lexer) {
  return lexer.at(".extern") || lexer.at(".visible") || lexer.at(".weak") || lexer.at(".common");
}

std::uint64_t parse_alignment(Lexer& lexer) {
  const Token token = lexer.peek();
  const std::uint32_t align = parse_u32(lexer);
  if (!std::has_single_bit(align)) throw Error(token.line, "an alignment must be a power of two");
  return align;
}

/// What follows `.ptr` describes the target, and is only a hint.
void skip_pointer_target(Lexer& lexer) {
  if (space_named(lexer.peek().text)) lexer.next();
  if (lexer.take(".align")) parse_alignment(lexer);
}

/// All that stands before the first name.
Variable parse_specifiers(Lexer& lexer) {
  const auto space = space_named(lexer.peek().text);
  if (!space) lexer.expected("a state space");
  Variable variable{.space = *space, .opaque = lexer.next().text == ".tex"};
  bool typed = false;
  while (lexer.at(Token::Kind::dotted)) {
    if (const auto type = type_named(lexer.peek().text.substr(1)); type && !typed) {
      lexer.next();
      variable.type = *type;
      typed = true;
    } else if (!typed && (lexer.take(".texref") || lexer.take(".samplerref") || lexer.take(".surfref"))) {
      variable.type = Type::b64;
      variable.opaque = typed = true;
    } else if (lexer.take(".align")) {
      variable.align = parse_alignment(lexer);
    } else if (lexer.at(".v2") || lexer.at(".v4") || lexer.at(".v8")) {
      variable.lanes = lexer.next().text[2] - '0';
    } else if (lexer.take(".ptr")) {
      skip_pointer_target(lexer);
    } else if (!skip_attributes(lexer)) {
      break;
    }
  }
  if (!typed) lexer.expected("a type");
  return variable;
}

/// The extents of a variable, outermost first, with the lanes of a vector last.
struct Shape {
  std::vector<std::uint64_t> extents;
  bool open = false;  ///< The first extent is left to the initializer, and stands as 1.
  std::uint64_t scalars = 1;

  void add(const Lexer& lexer, std::uint64_t extent) {
    if (extent > max_scalars || (extent != 0 && scalars > max_scalars / extent)) {
      lexer.fail("the array is too large");
    }
    extents.push_back(extent);
    scalars *= extent;
  }
};

Shape parse_shape(Lexer& lexer, unsigned lanes) {
  Shape shape;
  while (lexer.take("[")) {
    const std::uint64_t extent = shape.extents.empty() && lexer.at("]") ? 0 : parse_integer(lexer);
    const bool open = shape.extents.empty() && extent == 0;
    shape.open |= open;
    shape.add(lexer, open ? 1 : extent);
    lexer.expect("]");
  }
  if (lanes > 1) shape.add(lexer, lanes);
  return shape;
}

Initial parse_unmasked(Lexer& lexer) {
  if (!is_identifier(lexer.peek())) return {.value = parse_constant(lexer)};
  Initial initial;
  initial.value.name = lexer.next().text;
  initial.generic = initial.value.name == "generic" && lexer.take("(");
  if (initial.generic) {
    initial.value.name = lexer.expect_name();
    lexer.expect(")");
  }
  initial.value.bits = parse_offset(lexer);
  return initial;
}

Initial parse_initial(Lexer& lexer) {
  Initial outer = parse_unmasked(lexer);
  if (outer.value.kind != Operand::Kind::integer || !lexer.at("(")) return outer;
  const std::uint64_t mask = outer.value.bits;
  const int shift = std::countr_zero(mask);
  if (mask == 0 || shift % 8 != 0 || mask >> shift != 0xFF) lexer.fail("a mask must select one whole byte");
  lexer.next();
  Initial initial = parse_unmasked(lexer);
  if (initial.value.kind == Operand::Kind::name) {
    initial.mask = mask;
  } else if (initial.value.kind == Operand::Kind::integer) {
    initial.value.bits = (initial.value.bits & mask) >> shift;
  } else {
    lexer.fail("a mask needs an address or an integer");
  }
  lexer.expect(")");
  return initial;
}

/// Reads the part that starts at scalar `first`, and returns how many elements its braces hold. Each element
/// takes `stride` scalars.
std::uint64_t parse_elements(Lexer& lexer, std::span<const std::uint64_t> extents, std::uint64_t stride,
                             std::uint64_t first, std::vector<Initial>& initializer) {
  const Lexer::Nesting nesting(lexer);
  lexer.expect("{");
  if (lexer.take("}")) return 0;
  std::uint64_t count = 0;
  do {
    if (count == extents[0]) lexer.fail("the initializer has too many elements");
    const std::uint64_t index = first + count++ * stride;
    if (extents.size() == 1) {
      initializer.emplace_back(parse_initial(lexer)).index = index;
    } else {
      parse_elements(lexer, extents.subspan(1), extents[1] ? stride / extents[1] : 0, index, initializer);
    }
  } while (lexer.take(","));
  lexer.expect("}");
  return count;
}

/// `{ filter_mode = nearest, width = 64 }`
void skip_opaque_initializer(Lexer& lexer) {
  lexer.expect("{");
  do {
    lexer.expect_name();
    lexer.expect("=");
    parse_unmasked(lexer);
  } while (lexer.take(","));
  lexer.expect("}");
}

void parse_initializer(Lexer& lexer, Shape shape, Variable& variable) {
  if (variable.external || (variable.space != Space::global && variable.space != Space::constant)) {
    lexer.fail("only the definition of a .global or .const variable can have an initializer");
  }
  if (variable.opaque) return skip_opaque_initializer(lexer);
  if (shape.extents.empty()) return variable.initializer.push_back(parse_initial(lexer));
  const std::uint64_t stride = shape.scalars / shape.extents[0];
  if (shape.open) shape.extents[0] = max_scalars / std::max<std::uint64_t>(stride, 1);
  const std::uint64_t count = parse_elements(lexer, shape.extents, stride, 0, variable.initializer);
  if (shape.open) variable.count = count * stride / variable.lanes;
}

Variable parse_declarator(Lexer& lexer, Variable variable) {
  variable.line = lexer.peek().line;
  // A prototype names nothing, and `%<9>` declares %0 to %8.
  variable.name = lexer.at("_") || lexer.at("%") ? lexer.next().text : lexer.expect_name();
  if (lexer.take("<")) {
    variable.series = parse_u32(lexer);
    lexer.expect(">");
    return variable;
  }
  Shape shape = parse_shape(lexer, variable.lanes);
  variable.count = shape.open ? 0 : shape.scalars / variable.lanes;
  if (lexer.take("=")) parse_initializer(lexer, std::move(shape), variable);
  return variable;
}

}  // namespace

bool at_declaration(const Lexer& lexer) {
  return space_named(lexer.peek().text) || at_linkage(lexer);
}

bool parse_linkage(Lexer& lexer) {
  return at_linkage(lexer) && lexer.next().text == ".extern";
}

bool skip_attributes(Lexer& lexer) {
  if (!lexer.take(".attribute")) return false;
  lexer.expect("(");
  do {
    if (lexer.take(".managed")) continue;
    if (!lexer.take(".unified")) lexer.expected("'.managed' or '.unified'");
    lexer.expect("(");
    parse_integer(lexer);
    lexer.expect(",");
    parse_integer(lexer);
    lexer.expect(")");
  } while (lexer.take(","));
  lexer.expect(")");
  return true;
}

std::vector<Variable> parse_variables(Lexer& lexer, bool external) {
  Variable specifiers = parse_specifiers(lexer);
  specifiers.external = external;
  std::vector<Variable> variables;
  do {
    variables.push_back(parse_declarator(lexer, specifiers));
  } while (lexer.take(","));
  lexer.expect(";");
  return variables;
}

std::vector<Variable> parse_parameters(Lexer& lexer) {
  std::vector<Variable> parameters;
  if (!lexer.take("(") || lexer.take(")")) return parameters;
  do {
    if (!lexer.at(".param") && !lexer.at(".reg")) lexer.expected("'.param' or '.reg'");
    parameters.push_back(parse_declarator(lexer, parse_specifiers(lexer)));
  } while (lexer.take(","));
  lexer.expect(")");
  return parameters;
}

}  // namespace oxide::emulator::ptx
