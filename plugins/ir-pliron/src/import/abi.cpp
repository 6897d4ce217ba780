#include "import/abi.hpp"

#include "import/projection.hpp"

namespace oxide::mir {
namespace {

using mlir::LLVM::LLVMDialect;

llvm::SmallVector<mlir::Type> parameter_types(const Layout& layout, mlir::MLIRContext* context) {
  if (!layout.lives_in_memory()) return scalar_types(layout, context);
  const mlir::Type pointer = mlir::LLVM::LLVMPointerType::get(context);
  if (layout.tail().kind == Layout::Kind::dyn) return {pointer, pointer};
  if (layout.tail().kind == Layout::Kind::slice) return {pointer, mlir::IntegerType::get(context, 64)};
  return {pointer};
}

}  // namespace

llvm::SmallVector<mlir::Type> scalar_types(const Layout& layout, mlir::MLIRContext* context) {
  return llvm::map_to_vector(layout.scalars, [&](const Scalar& scalar) { return type_of(scalar, context); });
}

Signature signature_of(const Program& program, Node function) {
  const auto local = [&](std::uint64_t i) { return &program.layout(function["locals"].at(i)["type"]); };
  Signature signature{local(0), {}, function.flag("track_caller")};
  if (signature.result->unsized)
    throw Malformed("a function returns the unsized `" + std::string(signature.result->name) + "`");
  for (std::uint64_t i = 1; i <= function["arg_count"].number(); ++i) {
    if (function.has("spread_arg") && function["spread_arg"].number() == i) {
      for (const Field& part : local(i)->fields) signature.arguments.push_back(part.layout);
    } else {
      signature.arguments.push_back(local(i));
    }
  }
  return signature;
}

mlir::FunctionType Signature::type(mlir::MLIRContext* context) const {
  const mlir::Type pointer = mlir::LLVM::LLVMPointerType::get(context);
  llvm::SmallVector<mlir::Type> inputs;
  if (result->lives_in_memory()) inputs.push_back(pointer);
  for (const Layout* argument : arguments) llvm::append_range(inputs, parameter_types(*argument, context));
  if (tracks_caller) inputs.push_back(pointer);
  return mlir::FunctionType::get(context, inputs, scalar_types(*result, context));
}

// A reference is never `noalias`: other threads write through their own, and loads would cross barriers.
void Signature::describe_parameters(FuncOp function) const {
  const auto yes = mlir::UnitAttr::get(function.getContext());
  unsigned next = result->lives_in_memory() ? 1 : 0;
  for (const Layout* argument : arguments) {
    for (const auto [i, scalar] : llvm::enumerate(argument->scalars)) {
      if (scalar.kind == Scalar::Kind::pointer && scalar.never_zero) {
        function.setArgAttr(next + i, LLVMDialect::getNonNullAttrName(), yes);
      }
    }
    next += parameter_types(*argument, function.getContext()).size();
  }
}

void pass_argument(Builder& b, const Operand& argument, Values& passed) {
  if (!argument.memory) {
    llvm::append_range(passed, argument.scalars);
  } else if (argument.layout->unsized ||
             (argument.moved && argument.memory->align >= argument.layout->align)) {
    llvm::append_range(passed, pointer_to(*argument.memory));
  } else {
    passed.push_back(b.copy_of(argument).address);
  }
}

Operand take_argument(const Layout& layout, mlir::ValueRange& parameters) {
  if (layout.is_zero_sized()) return {&layout};
  const std::size_t count =
      parameters.empty() ? 1 : parameter_types(layout, parameters[0].getContext()).size();
  if (count > parameters.size()) throw Malformed("a tail call passes more than its caller took");
  const Values taken = parameters.take_front(count);
  parameters = parameters.drop_front(count);
  if (!layout.lives_in_memory()) return {&layout, taken};
  return {&layout, {}, Place{&layout, taken[0], layout.align, count > 1 ? taken[1] : nullptr}};
}

}  // namespace oxide::mir
