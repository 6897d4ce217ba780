#include "import/variadic.hpp"

namespace oxide::mir {
namespace {

constexpr Scalar cursor{.kind = Scalar::Kind::pointer, .bits = 64};

}  // namespace

Operand pack_variadic(Builder& b, const Layout& list, llvm::ArrayRef<Operand> extra) {
  Layout buffer{.kind = Layout::Kind::structure};
  for (const Operand& argument : extra) {
    const std::uint64_t offset = llvm::alignTo(buffer.size, argument.layout->align);
    buffer.fields.push_back({"", argument.layout, offset});
    buffer.size = offset + argument.layout->size;
    buffer.align = std::max(buffer.align, argument.layout->align);
  }
  const Place packed = b.local(buffer);
  for (const auto [index, argument] : llvm::enumerate(extra)) b.write(field(b, packed, index), argument);
  const Place result = b.local(list);
  b.store(result, cursor, packed.address);
  return b.read(result);
}

bool call_variadic_intrinsic(const Builtin& call) {
  if (call.item() != "va_arg") return false;
  Builder& b = call.b;
  const Layout& layout = call.result();
  const Place list = deref(call.argument(0));
  const mlir::Value next = b.load(list, cursor);
  const mlir::Value negated = b.binary(Operator::sub, b.usize(0), b.transmute(next, b.getI64Type()));
  const mlir::Value address = b.index(next, b.binary(Operator::and_, negated, b.usize(layout.align - 1)), 1);
  b.store(list, cursor, b.offset(address, layout.size));
  b.write(call.call.destination, b.read({&layout, address, layout.align}));
  return true;
}

void call_printf(const Builtin& call) {
  const std::vector<Operand>& arguments = call.call.arguments;
  if (arguments.size() != 2 || call.argument(0).layout->size != pointer_bytes || call.result().size != 4)
    throw Unsupported("`printf` with another signature than C's");
  const mlir::Value extra = call.b.load(call.b.in_memory(arguments[1]), cursor);
  call.give(call.call_external("vprintf", {call.scalar(0), extra}, call.b.getI32Type()));
}

}  // namespace oxide::mir
