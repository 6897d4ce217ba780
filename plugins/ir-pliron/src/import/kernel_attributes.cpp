#include "import/kernel_attributes.hpp"

#include "import/constant_value.hpp"

namespace oxide::mir {
namespace {

constexpr std::string_view rules_marker = "launch_rules";
constexpr std::string_view unchecked_marker = "unchecked_indexing";
constexpr std::string_view generic_marker = "generic_kernel";

std::optional<Node> find_call(const Program& program, Node function, std::string_view marker) {
  for (const Node block : function.list("blocks")) {
    const Node end = block["terminator"];
    if (end.kind() != "call" || !end["callee"].has("function")) continue;
    const Node callee = program.function(end["callee"]["function"]);
    if (callee.kind() == "device" && callee["item"].text() == marker) return end;
  }
  return std::nullopt;
}

std::uint32_t number(const ConstantValue& value) {
  const llvm::APSInt integer = value.integer();
  if (!integer.isIntN(32)) throw Malformed("a launch rule has more than 32 bits");
  return integer.getZExtValue();
}

std::optional<manifest::Dim3> shape(const ConstantValue& value) {
  if (number(value["0"]) == 0) return std::nullopt;
  return manifest::Dim3{number(value["0"]), number(value["1"]), number(value["2"])};
}

manifest::Contract decode_contract(const ConstantValue& value) {
  manifest::Contract contract{number(value["domain"]),
                              shape(value["block"]),
                              number(value["u32_coordinates"]) != 0,
                              number(value["min_shared_bytes"]),
                              number(value["max_shared_bytes"]),
                              number(value["min_compute_capability"])};
  for (const ConstantValue& each : value["requires"].elements()) contract.requirements.push_back(each.text());
  return contract;
}

}  // namespace

bool is_kernel_marker(Node device_function) {
  return llvm::is_contained({rules_marker, unchecked_marker, generic_marker}, device_function["item"].text());
}

manifest::LaunchRules launch_rules(const Program& program, Node kernel) {
  const std::optional<Node> call = find_call(program, program.function(kernel["function"]), rules_marker);
  if (!call) return {};
  const ConstantValue value(program, (*call)["args"].at(0));
  manifest::LaunchRules rules{number(value["max_threads"]), number(value["min_blocks"]),
                              shape(value["cluster"]), number(value["cooperative"]) != 0};
  if (number(value["domain"]) != 0) rules.contract = decode_contract(value);
  return rules;
}

void declare_launch_rules(FuncOp entry, const manifest::LaunchRules& rules) {
  mlir::Builder b(entry.getContext());
  const auto declare = [&](llvm::StringRef name, const manifest::Dim3& extents) {
    entry->setAttr(name,
                   b.getDenseI32ArrayAttr(llvm::SmallVector<std::int32_t>(extents.begin(), extents.end())));
  };
  // PTX does not allow both.
  if (rules.contract && rules.contract->block) {
    declare("nvvm.reqntid", *rules.contract->block);
  } else if (rules.max_threads != 0) {
    declare("nvvm.maxntid", {rules.max_threads, 1, 1});
  }
  if (rules.min_blocks != 0)
    entry->setAttr("nvvm.minctasm", b.getI32IntegerAttr(static_cast<std::int32_t>(rules.min_blocks)));
  if (rules.cluster) declare("nvvm.cluster_dim", *rules.cluster);
}

bool is_generic_kernel(const Program& program, Node function) {
  return function.text_or_empty("inline") == "never" && find_call(program, function, generic_marker);
}

Bounds bounds_in_entry(const Program& program, Node kernel) {
  return find_call(program, program.function(kernel["function"]), unchecked_marker) ? Bounds::unchecked
                                                                                    : Bounds::checked;
}

Bounds bounds_in_callee(const Program& program, Node caller, Node call, Node callee) {
  // The code that reports a panic is large, and gains nothing from a second copy.
  if (!call.has("target")) return Bounds::checked;
  const bool by_own_entry =
      caller["item"].text() == "cuda_oxide_kernel_" + std::string(callee["item"].text());
  return is_generic_kernel(program, callee) && !by_own_entry ? Bounds::checked : Bounds::unchecked;
}

}  // namespace oxide::mir
