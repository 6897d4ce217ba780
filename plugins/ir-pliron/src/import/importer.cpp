#include "import/importer.hpp"

#include <llvm/ADT/StringExtras.h>

#include "import/abi.hpp"
#include "import/body.hpp"
#include "import/kernel.hpp"
#include "import/kernel_attributes.hpp"
#include "import/linking.hpp"
#include "lower/linking.hpp"

namespace oxide::mir {

Importer::Importer(const Program& program, mlir::ModuleOp module, ImportOptions options)
    : program_(program),
      builder_(mlir::OpBuilder::atBlockEnd(module.getBody())),
      options_(std::move(options)) {}

void Importer::import_kernels() {
  const std::vector<Node> kernels = program_.root().list("kernels");
  for (const Node kernel : kernels) names_.insert(kernel["name"].text());
  add_exports();
  for (const Node kernel : kernels) {
    FuncOp body = function(kernel["function"], bounds_in_entry(program_, kernel));
    body.setInlining(Inlining::always);
    const FuncOp entry = add_function(body.getLoc(), kernel["name"].text(), body.getFunctionType());
    define_entry(entry, body, kernel_parameters(program_, kernel));
    declare_launch_rules(entry, launch_rules(program_, kernel));
  }
  for (const Node kept : program_.root().list("statics")) symbol_for(kept);
  for (; !pending_.empty(); pending_.pop_front()) pending_.front()();
}

void Importer::add_exports() {
  for (const Node node : program_.root().list("functions")) {
    if (node.flag("linked")) linked_.try_emplace(node["symbol"].text());
  }
  for (const Node exported : options_.exports) names_.insert(exported["name"].text());
  for (const Node exported : options_.exports) {
    FuncOp body = function(exported["function"]);
    const llvm::StringRef name = exported["name"].text();
    define_export(add_function(body.getLoc(), unique_name("export_" + name.str()), body.getFunctionType()),
                  name, body, signature_of(program_, program_.function(exported["function"])));
  }
}

mlir::Location Importer::location(Node span) {
  if (const auto known = locations_.find(span.number()); known != locations_.end()) return known->second;
  const Node entry = program_.root()["spans"].at(span.number());
  const std::string_view file = program_.root()["files"].at(entry.at(0).number())["path"].text();
  const mlir::Location location =
      mlir::FileLineColLoc::get(builder_.getContext(), file, entry.at(1).number(), entry.at(2).number());
  return locations_.emplace(span.number(), location).first->second;
}

// PTX allows only these characters. The prefix keeps a `no_mangle` name away from libdevice's and the
// driver's.
std::string Importer::unique_name(llvm::StringRef wanted) {
  std::string base = wanted.starts_with("_R") || wanted.starts_with("_ZN") ? "" : "rust_";
  for (const char c : wanted) base += llvm::isAlnum(c) ? c : '_';
  std::string name = base;
  for (unsigned i = 1; linked_.contains(name) || !names_.insert(name).second; ++i)
    name = base + "_" + std::to_string(i);
  return name;
}

FuncOp Importer::add_function(mlir::Location location, llvm::StringRef name, mlir::FunctionType type) {
  auto op = FuncOp::create(builder_, location, name, type);
  op.setPrivate();
  return op;
}

FuncOp Importer::function(Node index, Bounds bounds) {
  FuncOp& op = functions_[{index.number(), bounds}];
  if (op) return op;
  const Node node = program_.function(index);
  const Signature signature = signature_of(program_, node);
  op = add_function(location(node["span"]), unique_name(node["symbol"].text()),
                    signature.type(builder_.getContext()));
  signature.describe_parameters(op);
  op.setRustName(node["name"].text());
  op.setInlining(is_generic_kernel(program_, node) ? Inlining::always
                                                   : symbolizeInlining(node.text_or_empty("inline")));
  op.setCold(node.flag("cold"));
  pending_.emplace_back([this, op, node, bounds] {
    try {
      Body(*this, op, node, bounds).import();
    } catch (const std::out_of_range&) {
      throw Malformed("a type, local, field, variant or argument is missing, in `" +
                      std::string(node["name"].text()) + "`");
    } catch (const std::exception& error) {
      throw Malformed(std::string(error.what()) + ", in `" + std::string(node["name"].text()) + "`");
    }
  });
  return op;
}

FuncOp Importer::external(llvm::StringRef name, mlir::FunctionType type) {
  FuncOp op = externals_.lookup(name);
  if (!op) {
    if (!names_.insert(name).second)
      throw Unsupported("a kernel named like the external `" + name.str() + "`");
    op = externals_[name] = add_function(builder_.getUnknownLoc(), name, type);
  }
  if (op.getFunctionType() != type)
    throw Unsupported("declaring `" + name.str() + "` with two different signatures");
  return op;
}

FuncOp Importer::linked(llvm::StringRef symbol, mlir::LLVM::LLVMFunctionType type, Node span) {
  FuncOp op = linked_.lookup(symbol);
  if (!op) {
    if (names_.contains(symbol)) throw Unsupported("a kernel named like the external `" + symbol.str() + "`");
    op = add_function(location(span), unique_name("external_" + symbol.str()), type_in_mir(type));
    mark_linked(op, symbol, type);
    linked_[symbol] = op;
  }
  if (linked_type(op) != type)
    throw Unsupported("declaring `" + symbol.str() + "` with two different signatures");
  return op;
}

mlir::FlatSymbolRefAttr Importer::function_pointer(Node function_index) {
  const Node node = program_.function(function_index);
  if (node.kind() == "body") return mlir::FlatSymbolRefAttr::get(function(function_index));
  return unsupported_symbol(location(node["span"]),
                            node.kind() == "unsupported"
                                ? Unsupported(node)
                                : Unsupported("a pointer to `" + std::string(node["name"].text()) + "`"));
}

// Stands where an address is needed, and is an error only if a kernel still reaches it in the end.
mlir::FlatSymbolRefAttr Importer::unsupported_symbol(mlir::Location location, const Unsupported& refusal) {
  FuncOp op = add_function(location, unique_name("unsupported"), builder_.getFunctionType({}, {}));
  Builder b(location, op.addEntryBlock());
  UnsupportedOp::create(b, refusal.what(), refusal.help);
  return mlir::FlatSymbolRefAttr::get(op);
}

}  // namespace oxide::mir
