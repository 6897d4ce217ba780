// `core`'s atomic intrinsics, which have system scope, and cuda-device's, which name theirs.
#include <llvm/ADT/StringSwitch.h>

#include "import/builtins.hpp"

namespace oxide::mir {
namespace {

struct Atomic {
  llvm::StringRef operation;
  llvm::SmallVector<Ordering, 2> orderings;
  Scope scope;
  bool is_signed;
};

// A pointer is updated as its address.
mlir::Value as_number(Builder& b, mlir::Value value) {
  return is_pointer(value.getType()) ? b.transmute(value, b.getI64Type()) : value;
}

bool emit(const Builtin& call, const Atomic& atomic) {
  Builder& b = call.b;
  if (atomic.orderings.empty()) throw Malformed("an atomic operation has no ordering");
  const Ordering ordering = atomic.orderings.front();
  if (atomic.operation == "fence") {
    FenceOp::create(b, ordering, atomic.scope);
    return true;
  }
  const mlir::Value place = call.scalar(0);
  const mlir::Type type = scalar_type(call.argument(0).layout->element(), b.getContext());
  if (bits_of(type) > 64) throw Unsupported("a 128-bit atomic operation");
  if (atomic.operation == "load") {
    call.give({AtomicLoadOp::create(b, type, ordering, atomic.scope, place)});
  } else if (atomic.operation == "store") {
    AtomicStoreOp::create(b, ordering, atomic.scope, place, call.scalar(1));
  } else if (atomic.operation == "compare_exchange") {
    const mlir::Type bits = b.getIntegerType(bits_of(type));
    auto op = CompareExchangeOp::create(b, bits, b.getI1Type(), ordering, atomic.orderings.back(),
                                        atomic.scope, place, b.transmute(call.scalar(1), bits),
                                        b.transmute(call.scalar(2), bits));
    call.give({b.transmute(op.getOld(), type), b.to_bool(op.getWrote())});
  } else if (const std::optional<Update> update = symbolizeUpdate(atomic.operation)) {
    const mlir::Value value = as_number(b, call.scalar(1));
    call.give({b.transmute(AtomicUpdateOp::create(b, value.getType(), *update, ordering, atomic.scope, place,
                                                  value, atomic.is_signed),
                           type)});
  } else {
    return false;
  }
  return true;
}

template <class Enum>
Enum known(std::optional<Enum> value, Node spelling) {
  if (!value) unknown("atomic ordering or scope", spelling.text());
  return *value;
}

}  // namespace

bool call_atomic_intrinsic(const Builtin& call) {
  llvm::StringRef name = call.item();
  if (!name.consume_front("atomic_")) return false;
  Atomic atomic{llvm::StringSwitch<llvm::StringRef>(name)
                    .Cases({"cxchg", "cxchgweak"}, "compare_exchange")
                    .Case("xchg", "swap")
                    .Cases({"xadd", "xsub", "umin", "umax"}, name.substr(1))
                    .Case("singlethreadfence", "fence")
                    .Default(name),
                {},
                name == "singlethreadfence" ? Scope::thread : Scope::system,
                name == "min" || name == "max"};
  for (const Node argument : call.function.list("const_args")) {
    atomic.orderings.push_back(known(symbolizeOrdering(llvm::StringRef(argument.text()).lower()), argument));
  }
  return emit(call, atomic);
}

bool call_atomic_device_operation(const Builtin& call) {
  llvm::StringRef name = call.item();
  const std::vector<Node> constants = call.function.list("const_args");
  if (!name.consume_front("atomic_") || constants.empty()) return false;
  const auto number = [](Node node) {
    return static_cast<std::uint32_t>(read_integer(node).getLimitedValue(UINT32_MAX));
  };
  Atomic atomic{
      name, {}, known(symbolizeScope(number(constants.back())), constants.back()), call.result().is_signed};
  for (const Node argument : llvm::drop_end(constants)) {
    atomic.orderings.push_back(known(symbolizeOrdering(number(argument)), argument));
  }
  return emit(call, atomic);
}

}  // namespace oxide::mir
