#include <llvm/ADT/StringSwitch.h>

#include "dialect/device_operations.hpp"
#include "dialect/dialect.hpp"

namespace oxide::mir {
namespace {

using mlir::LogicalResult;
using mlir::success;

bool is_float(mlir::Type type) {
  return mlir::isa<mlir::FloatType>(type);
}

LogicalResult verify_addressable(mlir::Operation* op, mlir::FlatSymbolRefAttr name,
                                 mlir::SymbolTableCollection& symbols) {
  if (mlir::isa_and_present<GlobalOp, FuncOp>(symbols.lookupNearestSymbolFrom(op, name))) return success();
  return op->emitOpError("names ") << name << ", which is not a global or a function";
}

LogicalResult verify_reads(mlir::Operation* op, Ordering ordering) {
  if (ordering != Ordering::release && ordering != Ordering::acqrel) return success();
  return op->emitOpError("cannot read with ordering ") << stringifyOrdering(ordering);
}

}  // namespace

LogicalResult FuncOp::verify() {
  if (getKernel() && (getNumResults() != 0 || isExternal())) {
    return emitOpError("is a kernel, so it needs a body and no results");
  }
  return success();
}

LogicalResult CallOp::verifySymbolUses(mlir::SymbolTableCollection& symbolTable) {
  auto callee = symbolTable.lookupNearestSymbolFrom<FuncOp>(*this, getCalleeAttr());
  if (!callee) return emitOpError("names ") << getCalleeAttr() << ", which is not a function";
  if (callee.getKernel()) return emitOpError("calls a kernel entry");
  if (!llvm::equal(getArgs().getTypes(), callee.getArgumentTypes()) ||
      !llvm::equal(getResultTypes(), callee.getResultTypes())) {
    return emitOpError("does not match its callee's type, ") << callee.getFunctionType();
  }
  return success();
}

LogicalResult ReturnOp::verify() {
  if (llvm::equal(getValues().getTypes(), getParentOp().getResultTypes())) return success();
  return emitOpError("does not match its function's results");
}

LogicalResult SwitchOp::verify() {
  if (getCases().size() != getTargets().size()) return emitOpError("needs one target for each case");
  llvm::SmallPtrSet<mlir::Attribute, 8> seen;
  for (auto value : getCases().getAsRange<mlir::IntegerAttr>()) {
    if (value.getType() != getValue().getType()) return emitOpError("has a case of another type: ") << value;
    if (!seen.insert(value).second) return emitOpError("repeats the case ") << value;
  }
  for (mlir::Block* target : (*this)->getSuccessors()) {
    if (target->getNumArguments() != 0) return emitOpError("has a target that takes arguments");
  }
  return success();
}

LogicalResult GlobalOp::verify() {
  const mlir::StringAttr bytes = getBytesAttr();
  if (getSize() == 0) return emitOpError("is empty");
  if (bytes && bytes.size() != getSize())
    return emitOpError("has ") << bytes.size() << " bytes, not its size";
  if (bytes && getSpace() == Space::shared) return emitOpError("is shared, so it cannot have an initializer");
  if (getWritable() && getSpace() == Space::constant) return emitOpError("is mutable but in constant memory");
  std::uint64_t end = 0;
  for (const RelocationAttr pointer : pointers()) {
    if (!bytes || pointer.getOffset() < end || pointer.getOffset() > getSize() ||
        getSize() - pointer.getOffset() < pointer_bytes) {
      return emitOpError("has a relocation out of order or outside its bytes: ") << pointer;
    }
    end = pointer.getOffset() + pointer_bytes;
  }
  return success();
}

LogicalResult GlobalOp::verifySymbolUses(mlir::SymbolTableCollection& symbolTable) {
  return success(llvm::all_of(pointers(), [&](RelocationAttr pointer) {
    return verify_addressable(*this, pointer.getTarget(), symbolTable).succeeded();
  }));
}

LogicalResult AddressOp::verifySymbolUses(mlir::SymbolTableCollection& symbolTable) {
  return verify_addressable(*this, getTargetAttr(), symbolTable);
}

LogicalResult LocalOp::verify() {
  if (!(*this)->getBlock()->isEntryBlock()) return emitOpError("must be in the entry block");
  if (getHoldsAttr() && bits_of(getHoldsAttr().getValue()) > getSize() * 8) {
    return emitOpError("is too small for what it holds");
  }
  return success();
}

LogicalResult BinaryOp::verify() {
  if (is_float(getType()) && (getOp() > Operator::rem || getIsSigned() || getUnchecked())) {
    return emitOpError("needs integers");
  }
  return success();
}

LogicalResult OverflowingOp::verify() {
  return getOp() <= Operator::mul ? success() : emitOpError("must be add, sub or mul");
}

LogicalResult TransmuteOp::verify() {
  return bits_of(getValue().getType()) == bits_of(getType()) ? success() : emitOpError("changes the size");
}

LogicalResult DiscriminantOp::verify() {
  const NicheAttr niche = getNicheAttr();
  if (!niche) return success();
  if (niche.getStart().getType() != getTag().getType())
    return emitOpError("has a niche of another type than its tag");
  if (niche.getFirst() > niche.getLast()) return emitOpError("has a niche with no variants");
  return success();
}

LogicalResult MathOp::verify() {
  const std::size_t arity =
      is_float(getType()) ? llvm::StringSwitch<std::size_t>(getFunction())
                                .Cases({"sqrt", "fabs", "floor", "ceil", "trunc", "round", "roundeven"}, 1)
                                .Cases({"copysign", "minnum", "maxnum", "minimumnum", "maximumnum"}, 2)
                                .Cases({"fma", "fmuladd"}, 3)
                                .Default(0)
                          : llvm::StringSwitch<std::size_t>(getFunction())
                                .Cases({"ctpop", "ctlz", "cttz", "bswap", "bitreverse"}, 1)
                                .Cases({"uadd.sat", "sadd.sat", "usub.sat", "ssub.sat"}, 2)
                                .Cases({"fshl", "fshr"}, 3)
                                .Default(0);
  if (arity == 0) return emitOpError("has no function ") << getFunctionAttr() << " for " << getType();
  return arity == getArgs().size() ? success() : emitOpError("needs ") << arity << " operands";
}

LogicalResult DeviceOp::verify() {
  const DeviceOperation* operation = find_device_operation(getItem());
  if (operation == nullptr) return emitOpError("names no device operation");
  if (operation->accepts(getArgs().getTypes(), getResultTypes())) return success();
  return emitOpError("does not fit the registers ") << operation->results << " <- " << operation->operands;
}

LogicalResult AtomicLoadOp::verify() {
  return verify_reads(*this, getOrdering());
}

LogicalResult AtomicStoreOp::verify() {
  if (getOrdering() != Ordering::acquire && getOrdering() != Ordering::acqrel) return success();
  return emitOpError("cannot write with ordering ") << stringifyOrdering(getOrdering());
}

LogicalResult AtomicUpdateOp::verify() {
  return is_float(getType()) && getUpdate() > Update::sub ? emitOpError("needs an integer") : success();
}

LogicalResult CompareExchangeOp::verify() {
  return verify_reads(*this, getFailure());
}

LogicalResult FenceOp::verify() {
  return getOrdering() == Ordering::relaxed ? emitOpError("cannot be relaxed") : success();
}

}  // namespace oxide::mir
