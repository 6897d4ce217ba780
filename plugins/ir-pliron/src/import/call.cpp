#include "import/abi.hpp"
#include "import/body.hpp"
#include "import/builtins.hpp"

namespace oxide::mir {
namespace {

// Where a call goes: one of these is set.
struct Target {
  FuncOp function;
  mlir::Value pointer;
  std::optional<std::uint64_t> vtable_slot;
};

void emit_call(Builder& b, Target target, const Call& call, mlir::Value caller_location) {
  const Layout& result = *call.destination.layout;
  // The callee assumes full alignment, which a field of a packed struct lacks.
  const bool via_copy = result.lives_in_memory() && call.destination.align < result.align;
  const Place destination = via_copy ? b.local(result) : call.destination;

  Values passed;
  if (result.lives_in_memory()) passed.push_back(destination.address);
  for (const Operand& argument : call.arguments) {
    pass_argument(b, argument, passed);
    // The method takes the receiver without its vtable.
    if (target.vtable_slot && !target.pointer) {
      if (passed.size() < 2) throw Malformed("a virtual call's receiver has no vtable");
      target.pointer = vtable_entry(b, passed.pop_back_val(), *target.vtable_slot, b.pointer_type());
    }
  }
  if (caller_location) passed.push_back(caller_location);

  const auto types = scalar_types(result, b.getContext());
  if (target.function &&
      target.function.getFunctionType() != b.getFunctionType(mlir::ValueRange(passed).getTypes(), types)) {
    throw Unsupported("declaring `" + target.function.getRustNameAttr().str() +
                      "` with another signature than its own");
  }
  mlir::Operation* op = target.function
                            ? CallOp::create(b, types, target.function.getSymName(), passed).getOperation()
                            : CallIndirectOp::create(b, types, target.pointer, passed);
  if (via_copy) b.write(call.destination, b.read(destination));
  if (!result.lives_in_memory()) b.write(destination, Values(op->getResults()));
}

}  // namespace

std::vector<Operand> Body::arguments(Node call) {
  std::vector<Operand> all;
  for (const Node node : call.list("args")) all.push_back(operand(node));
  if (!call.flag("untuple") || all.empty()) return all;
  const Place tuple = b_.in_memory(all.back());
  const bool moved = all.back().moved;
  all.pop_back();
  for (std::size_t i = 0; i < tuple.layout->fields.size(); ++i) {
    all.push_back(b_.read(field(b_, tuple, i)));
    all.back().moved = moved;
  }
  return all;
}

mlir::Value Body::caller_location(Node call) {
  return caller_location_ ? caller_location_ : operand(call["location"]).first();
}

void Body::call(Node node) {
  const Node callee = node["callee"];
  if (callee.has("function") && traps(program_.function(callee["function"]))) {
    PanicOp::create(b_);
    return;
  }
  const Call call{arguments(node), place(node["destination"])};
  if (callee.has("function")) {
    call_function(callee["function"], call, node);
  } else if (callee.has("pointer")) {
    emit_call(b_, {.pointer = operand(callee["pointer"]).first()}, call, nullptr);
  } else {
    emit_call(b_, {.vtable_slot = callee["virtual"].number()}, call,
              node.has("location") ? caller_location(node) : nullptr);
  }
  if (node.has("target")) {
    jump(node["target"]);
  } else {
    UnreachableOp::create(b_);
  }
}

void Body::call_function(Node index, const Call& call, Node node) {
  const Node function = program_.function(index);
  const std::string_view kind = function.kind();
  const Builtin builtin{importer_, b_, function, call};
  if (kind == "body") {
    if (importer_.options().override_libm && function["crate"].text() == "libm" &&
        call_libm(builtin, function["item"].text()))
      return;
    emit_call(b_, {.function = importer_.function(index)}, call,
              function.flag("track_caller") ? caller_location(node) : nullptr);
  } else if (kind == "intrinsic") {
    if (function["item"].text() == "caller_location") {
      b_.write(call.destination, {caller_location(node)});
    } else if (!call_intrinsic(builtin)) {
      if (!function.has("fallback"))
        throw Unsupported("the intrinsic `" + std::string(function["item"].text()) + "`");
      call_function(function["fallback"], call, node);
    }
  } else if (kind == "device") {
    call_device(builtin);
  } else if (kind == "foreign" && function.has("fallback")) {
    call_function(function["fallback"], call, node);
  } else if (kind == "foreign") {
    call_foreign(builtin);
  } else if (kind == "unsupported") {
    throw Unsupported(std::string(function["what"].text()));
  } else {
    unknown("kind of function", kind);
  }
}

void Body::drop(Node node) {
  const Place victim = place(node["place"]);
  if (node.has("function")) {
    CallOp::create(b_, mlir::TypeRange(), importer_.function(node["function"]).getSymName(),
                   pointer_to(victim));
    return;
  }
  if (!victim.metadata) throw Malformed("a drop has neither a function nor a vtable");
  // The entry is null for a type with nothing to drop.
  const mlir::Value glue = vtable_entry(b_, victim.metadata, drop_slot, b_.pointer_type());
  b_.when(b_.compare(Relation::ne, b_.transmute(glue, b_.getI64Type()), b_.usize(0)),
          [&] { CallIndirectOp::create(b_, mlir::TypeRange(), glue, victim.address); });
}

}  // namespace oxide::mir
