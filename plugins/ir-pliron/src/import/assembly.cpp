// `asm!`. Every operand travels as an integer of its register's width, since PTX's `.b` registers suit any
// instruction.
#include <llvm/ADT/StringExtras.h>

#include <oxide/support/text.hpp>

#include "import/body.hpp"
#include "import/ptx_template.hpp"

namespace oxide::mir {
namespace {

std::string register_class(std::uint64_t bits) {
  switch (bits) {
    case 16: return "h";
    case 32: return "r";
    case 64: return "l";
    default: throw Malformed("PTX has no register of that width");
  }
}

mlir::Value to_register(Builder& b, mlir::Value value, mlir::Type type) {
  return b.cast(b.transmute(value, b.getIntegerType(bits_of(value.getType()))), type);
}

mlir::Value from_register(Builder& b, mlir::Value value, mlir::Type type) {
  return b.transmute(b.cast(value, b.getIntegerType(bits_of(type))), type);
}

// The operands in LLVM's order: results, arguments, symbols.
struct Operands {
  llvm::SmallVector<mlir::Type> results;
  Values args;
  llvm::SmallVector<mlir::Attribute> symbols;
  llvm::SmallVector<std::string> constraints;

  /// How the code names the new operand.
  std::string add(std::string constraint) {
    constraints.push_back(std::move(constraint));
    return concat("${", constraints.size() - 1, '}');
  }
};

std::string label_name(std::size_t number) {
  return concat("$$oxide_label_", number);
}

// LLVM sees one exit, and a result that says which label the code jumped to: 0 for none.
std::string label_exits(std::size_t count, const std::string& result) {
  std::string code;
  for (std::size_t number = 0; number <= count; ++number) {
    if (number > 0) code += concat("bra $$oxide_exit;\n", label_name(number), ":\n");
    code += concat("mov.u32 ", result, ", ", number, ";\n");
  }
  return code + "$$oxide_exit:\n";
}

}  // namespace

void Body::assembly(Node node) {
  const std::vector<Node> given = node.list("operands");
  std::vector<std::string> names(given.size());
  const auto register_type = [&](Node each) {
    register_class(each["bits"].number());  // Refuses other widths.
    return b_.getIntegerType(each["bits"].number());
  };
  Operands operands;
  std::vector<Node> outputs;
  std::vector<Node> labels;
  for (const auto [each, name] : llvm::zip_equal(given, names)) {
    if (each.kind() == "label") {
      labels.push_back(each["target"]);
      name = label_name(labels.size());
    } else if (each.flag("written")) {
      name = operands.add((each.flag("late") ? "=" : "=&") + register_class(each["bits"].number()));
      operands.results.push_back(register_type(each));
      outputs.push_back(each);
    }
  }
  std::string exits;
  if (!labels.empty()) {
    exits = label_exits(labels.size(), operands.add("=r"));
    operands.results.push_back(b_.getI32Type());
  }
  std::size_t output = 0;
  for (const auto [each, name] : llvm::zip_equal(given, names)) {
    if (each.has("input")) {
      operands.args.push_back(to_register(b_, operand(each["input"]).first(), register_type(each)));
      if (each.flag("written")) {
        operands.add(std::to_string(output));
      } else {
        name = operands.add(register_class(each["bits"].number()));
      }
    }
    if (each.flag("written")) ++output;
  }
  for (const auto [each, name] : llvm::zip_equal(given, names)) {
    if (each.kind() != "symbol") continue;
    operands.symbols.push_back(importer_.symbol_for(each["allocation"]));
    if (!operands.symbols.back()) throw Malformed("a `sym` operand names no function or static");
    name = operands.add("i");
  }
  if (!node.flag("nomem")) operands.add("~{memory}");

  // The braces keep labels and registers apart when the code is inlined twice.
  std::string code = "{\n";
  for (const Node line : node.list("lines")) {
    code += source_mark(importer_.location(line["span"]));
    for (const Node piece : line.list("pieces"))
      code += piece.has("text") ? escaped(piece["text"].text()) : names.at(piece["operand"].number());
    code += '\n';
  }
  code += exits + "}\n" + source_end;

  auto op = AssemblyOp::create(b_, operands.results, code, llvm::join(operands.constraints, ","),
                               operands.args, b_.getArrayAttr(operands.symbols), !node.flag("pure"));
  for (const auto [each, value] : llvm::zip_first(outputs, op.getResults())) {
    if (!each.has("output")) continue;
    const Place target = place(each["output"]);
    b_.write(target, {from_register(b_, value, scalar_type(*target.layout, b_.getContext()))});
  }
  for (const auto [index, label] : llvm::enumerate(labels)) {
    const std::array ways{b_.new_block(), b_.new_block()};
    const auto number = b_.getI32IntegerAttr(static_cast<std::int32_t>(index + 1));
    SwitchOp::create(b_, op.getResults().back(), b_.getArrayAttr(number), ways[0], ways[1]);
    b_.setInsertionPointToEnd(ways[1]);
    jump(label);
    b_.setInsertionPointToEnd(ways[0]);
  }
  if (node.has("target")) {
    jump(node["target"]);
  } else {
    UnreachableOp::create(b_);
  }
}

}  // namespace oxide::mir
