#include "import/abi.hpp"
#include "import/body.hpp"
#include "import/builtins.hpp"
#include "import/kernel_attributes.hpp"
#include "import/variadic.hpp"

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
  if (!target.function && !target.pointer) throw Malformed("a virtual call has no receiver");
  if (caller_location) passed.push_back(caller_location);

  const auto types = scalar_types(result, b.getContext());
  if (target.function &&
      target.function.getFunctionType() != b.getFunctionType(mlir::ValueRange(passed).getTypes(), types)) {
    throw Unsupported(
        "declaring `" + target.function.getRustNameAttr().str() + "` with another signature than its own",
        "give the `extern` declaration the parameters and the result of the definition");
  }
  mlir::Operation* op =
      target.function
          ? CallOp::create(b, types, target.function.getSymName(), passed, call.tail).getOperation()
          : CallIndirectOp::create(b, types, target.pointer, passed, call.tail);
  if (via_copy) b.write(call.destination, b.read(destination));
  if (!result.lives_in_memory()) b.write(destination, Values(op->getResults()));
}

Node fallback_of(const Program& program, Node function) {
  if (program.function(function["fallback"]).has("fallback"))
    throw Malformed("the fallback of `" + std::string(function["name"].text()) + "` has a fallback itself");
  return function["fallback"];
}

}  // namespace

std::vector<Operand> Body::arguments(Node call) {
  std::vector<Operand> all;
  for (const Node node : call.list("args")) all.push_back(operand(node));
  if (call.has("variadic")) {
    const std::size_t fixed = std::min<std::size_t>(call["variadic"]["fixed"].number(), all.size());
    const Operand list =
        pack_variadic(b_, program_.layout(call["variadic"]["type"]), llvm::ArrayRef(all).drop_front(fixed));
    all.resize(fixed);
    all.push_back(list);
  }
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

// A tail call outlives this function's locals. It has the same signature, so what it passes in memory fits
// where this function's own arguments came.
void Body::move_to_parameters(std::vector<Operand>& arguments) {
  for (Operand& argument : arguments) {
    if (argument.memory) argument = b_.read(b_.copy_of(argument));
  }
  mlir::ValueRange parameters =
      function_.getArguments().drop_front(locals_[0].layout->lives_in_memory() ? 1 : 0);
  for (Operand& argument : arguments) {
    const Operand own = take_argument(*argument.layout, parameters);
    if (!own.memory) continue;
    b_.write(*own.memory, argument);
    argument = own;
    argument.moved = true;
  }
}

mlir::Value Body::caller_location(Node call) {
  return caller_location_ ? caller_location_ : operand(call["location"]).first();
}

void Body::call(Node node) {
  const Node callee = node["callee"];
  const auto function =
      callee.has("function") ? std::optional(program_.function(callee["function"])) : std::nullopt;
  if (function && traps(*function)) {
    PanicOp::create(b_);
    return;
  }
  if (function && function->kind() == "device" && (*function)["item"].text() == "ptx") {
    ptx(node);
  } else {
    call_with_arguments(node);
  }
  if (node.has("target")) {
    jump(node["target"]);
  } else {
    UnreachableOp::create(b_);
  }
}

void Body::call_with_arguments(Node node) {
  const Node callee = node["callee"];
  const mlir::Value pointer = callee.has("pointer") ? operand(callee["pointer"]).first() : nullptr;
  // A method in a vtable has another receiver, so no chain of tail calls leads back from it.
  Call call{arguments(node), place(node["destination"]), node.flag("tail") && !callee.has("virtual")};
  if (call.tail) move_to_parameters(call.arguments);
  if (callee.has("function")) {
    call_function(callee["function"], call, node);
  } else if (pointer) {
    emit_call(b_, {.pointer = pointer}, call, nullptr);
  } else {
    emit_call(b_, {.vtable_slot = callee["virtual"].number()}, call,
              node.has("location") ? caller_location(node) : nullptr);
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
    const Bounds bounds =
        bounds_ == Bounds::checked ? bounds_ : bounds_in_callee(program_, node_, node, function);
    emit_call(b_, {.function = importer_.function(index, bounds)}, call,
              function.flag("track_caller") ? caller_location(node) : nullptr);
  } else if (kind == "intrinsic") {
    if (function["item"].text() == "caller_location") {
      b_.write(call.destination, {caller_location(node)});
    } else if (!call_intrinsic(builtin) && !call_variadic_intrinsic(builtin)) {
      if (!function.has("fallback"))
        throw Unsupported("the intrinsic `" + std::string(function["item"].text()) + "`");
      call_function(fallback_of(program_, function), call, node);
    }
  } else if (kind == "device") {
    if (!is_kernel_marker(function)) call_device(builtin);
  } else if (kind == "foreign" && function.has("fallback")) {
    call_function(fallback_of(program_, function), call, node);
  } else if (kind == "foreign") {
    call_foreign(builtin);
  } else if (kind == "unsupported") {
    throw Unsupported(function);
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
