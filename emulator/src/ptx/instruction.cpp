#include "ptx/instruction.hpp"

#include "ptx/expression.hpp"

namespace oxide::emulator::ptx {
namespace {

using Kind = Operand::Kind;

Operand parse_operand(Lexer& lexer);

/// With components and selectors, as in `%tid.x` and `r1.b0`.
std::string parse_name(Lexer& lexer) {
  std::string name(lexer.expect_name());
  while (lexer.at(Token::Kind::dotted)) name += lexer.next().text;
  return name;
}

/// The opening bracket has been taken.
Operand parse_group(Lexer& lexer, Kind kind, std::string_view closer) {
  const Lexer::Nesting nesting(lexer);
  Operand group{.kind = kind};
  if (kind == Kind::list && lexer.take(closer)) return group;
  do {
    group.elements.push_back(parse_operand(lexer));
  } while (lexer.take(","));
  lexer.expect(closer);
  return group;
}

/// The opening bracket has been taken.
Operand parse_address(Lexer& lexer) {
  Operand address{.kind = Kind::address};
  if (is_identifier(lexer.peek())) {
    address.name = parse_name(lexer);
    address.bits = parse_offset(lexer);
  } else {
    address.bits = parse_integer(lexer);
  }
  if (lexer.take(",")) {
    address.elements = parse_group(lexer, Kind::vector, "]").elements;
  } else {
    lexer.expect("]");
  }
  return address;
}

Operand parse_named(Lexer& lexer) {
  Operand operand{.name = parse_name(lexer)};
  if (lexer.take("[")) {
    const Lexer::Nesting nesting(lexer);
    operand.kind = Kind::element;
    operand.elements.push_back(parse_address(lexer));
  } else {
    operand.bits = parse_offset(lexer);
  }
  return operand;
}

Operand parse_single(Lexer& lexer) {
  if (is_identifier(lexer.peek())) return parse_named(lexer);
  if (lexer.take("[")) return parse_address(lexer);
  if (lexer.take("{")) return parse_group(lexer, Kind::vector, "}");
  if (lexer.take("_")) return {.kind = Kind::sink};
  if ((lexer.at("!") || lexer.at("-")) && is_identifier(lexer.peek_second())) {
    if (lexer.next().text == "!") return {.name = parse_name(lexer), .negated = true};
    return {.kind = Kind::minus, .name = parse_name(lexer)};
  }
  return parse_constant(lexer);
}

Operand parse_operand(Lexer& lexer) {
  Operand first = parse_single(lexer);
  if (!lexer.take("|")) return first;
  Operand pair{.kind = Kind::pair};
  pair.elements.push_back(std::move(first));
  pair.elements.push_back(parse_single(lexer));
  return pair;
}

void parse_modifiers(Lexer& lexer, Instruction& instruction) {
  while (lexer.at(Token::Kind::dotted)) instruction.modifiers.emplace_back(lexer.next().text.substr(1));
}

void parse_operands(Lexer& lexer, Instruction& instruction) {
  // Anywhere but in a call, a parenthesis opens a constant expression.
  const bool is_call = instruction.opcode == "call";
  instruction.operands.reserve(3);
  do {
    instruction.operands.push_back(is_call && lexer.take("(") ? parse_group(lexer, Kind::list, ")")
                                                              : parse_operand(lexer));
    if (lexer.take(".unified")) instruction.modifiers.emplace_back("unified");
  } while (lexer.take(","));
}

}  // namespace

Instruction parse_instruction(Lexer& lexer) {
  Instruction instruction{.line = lexer.peek().line};
  if (lexer.take("@")) {
    const bool negated = lexer.take("!");
    instruction.guard = Operand{.name = std::string(lexer.expect_name()), .negated = negated};
  }
  if (!lexer.at(Token::Kind::name)) lexer.expected("an instruction");
  instruction.opcode = lexer.next().text;
  parse_modifiers(lexer, instruction);
  if (!lexer.at(";")) parse_operands(lexer, instruction);
  lexer.expect(";");
  return instruction;
}

}  // namespace oxide::emulator::ptx
