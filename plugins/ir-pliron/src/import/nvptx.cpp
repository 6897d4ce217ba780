// The LLVM intrinsics that `core::arch::nvptx` declares as foreign functions.
#include "dialect/device_operations.hpp"
#include "import/abi.hpp"
#include "import/builtins.hpp"

namespace oxide::mir {
namespace {

// Its row in the table of device operations, or "".
std::string device_item(llvm::StringRef symbol) {
  if (symbol == "llvm.nvvm.barrier0") return "sync_threads";
  if (!symbol.consume_front("llvm.nvvm.read.ptx.sreg.")) return "";
  std::string item = symbol.str();
  std::ranges::replace(item, '.', '_');
  return item;
}

bool call_half_pair(const Builtin& call, llvm::StringRef symbol) {
  if (!symbol.consume_front("llvm.") || !symbol.consume_back(".v2f16") ||
      (symbol != "minimum" && symbol != "maximum"))
    return false;
  const auto is_pair = [](const Operand& argument) { return argument.layout->size == 4; };
  if (call.call.arguments.size() != 2 || !llvm::all_of(call.call.arguments, is_pair) ||
      call.result().size != 4)
    return false;
  Builder& b = call.b;
  const Place left = b.in_memory(call.argument(0));
  const Place right = b.in_memory(call.argument(1));
  for (const std::uint64_t offset : {0, 2}) {
    const Scalar lane{.offset = offset, .kind = Scalar::Kind::floating, .bits = 16};
    const mlir::Value x = b.load(left, lane);
    const mlir::Value y = b.load(right, lane);
    // These order the zeros as wanted, but pass over a NaN.
    mlir::Value result = b.math(symbol.str() + "num", {x, y});
    for (const mlir::Value each : {x, y})
      result = b.select(b.compare(Relation::ne, each, each), each, result);
    b.store(call.call.destination, lane, result);
  }
  return true;
}

}  // namespace

bool call_llvm_intrinsic(const Builtin& call, llvm::StringRef symbol) {
  if (call_half_pair(call, symbol)) return true;
  const std::string item = device_item(symbol);
  const DeviceOperation* operation = find_device_operation(item);
  const Values args = call.scalars();
  const auto results = scalar_types(call.result(), call.b.getContext());
  if (operation == nullptr || !operation->accepts(mlir::ValueRange(args).getTypes(), results)) return false;
  call.give(DeviceOp::create(call.b, results, item, args).getResults());
  return true;
}

}  // namespace oxide::mir
