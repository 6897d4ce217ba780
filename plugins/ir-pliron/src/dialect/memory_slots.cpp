// What MLIR's mem2reg needs to know about locals, loads and stores.
#include "dialect/dialect.hpp"

namespace oxide::mir {

using mlir::MemorySlot;
using Uses = llvm::SmallPtrSetImpl<mlir::OpOperand*>;

llvm::SmallVector<MemorySlot> LocalOp::getPromotableSlots() {
  if (!getHoldsAttr()) return {};
  return {{getResult(), getHoldsAttr().getValue()}};
}

mlir::Value LocalOp::getDefaultValue(const MemorySlot& slot, mlir::OpBuilder& builder) {
  return UninitOp::create(builder, getLoc(), slot.elemType);
}

void LocalOp::handleBlockArgument(const MemorySlot& /*slot*/, mlir::BlockArgument /*argument*/,
                                  mlir::OpBuilder& /*builder*/) {}

std::optional<mlir::PromotableAllocationOpInterface> LocalOp::handlePromotionComplete(
    const MemorySlot& /*slot*/, mlir::Value defaultValue, mlir::OpBuilder& /*builder*/) {
  if (defaultValue && defaultValue.use_empty()) defaultValue.getDefiningOp()->erase();
  erase();
  return std::nullopt;
}

bool LoadOp::loadsFrom(const MemorySlot& slot) {
  return getPlace() == slot.ptr;
}

bool LoadOp::storesTo(const MemorySlot& /*slot*/) {
  return false;
}

mlir::Value LoadOp::getStored(const MemorySlot& /*slot*/, mlir::OpBuilder& /*builder*/,
                              mlir::Value /*reachingDef*/, const mlir::DataLayout& /*dataLayout*/) {
  llvm_unreachable("a load stores nothing");
}

bool LoadOp::canUsesBeRemoved(const MemorySlot& slot, const Uses& /*blockingUses*/,
                              llvm::SmallVectorImpl<mlir::OpOperand*>& /*newBlockingUses*/,
                              const mlir::DataLayout& /*dataLayout*/) {
  return loadsFrom(slot) && getType() == slot.elemType && !getIsVolatile();
}

mlir::DeletionKind LoadOp::removeBlockingUses(const MemorySlot& /*slot*/, const Uses& /*blockingUses*/,
                                              mlir::OpBuilder& /*builder*/, mlir::Value reachingDefinition,
                                              const mlir::DataLayout& /*dataLayout*/) {
  getResult().replaceAllUsesWith(reachingDefinition);
  return mlir::DeletionKind::Delete;
}

bool StoreOp::loadsFrom(const MemorySlot& /*slot*/) {
  return false;
}

bool StoreOp::storesTo(const MemorySlot& slot) {
  return getPlace() == slot.ptr;
}

mlir::Value StoreOp::getStored(const MemorySlot& /*slot*/, mlir::OpBuilder& /*builder*/,
                               mlir::Value /*reachingDef*/, const mlir::DataLayout& /*dataLayout*/) {
  return getValue();
}

bool StoreOp::canUsesBeRemoved(const MemorySlot& slot, const Uses& /*blockingUses*/,
                               llvm::SmallVectorImpl<mlir::OpOperand*>& /*newBlockingUses*/,
                               const mlir::DataLayout& /*dataLayout*/) {
  return storesTo(slot) && getValue() != slot.ptr && getValue().getType() == slot.elemType &&
         !getIsVolatile();
}

mlir::DeletionKind StoreOp::removeBlockingUses(const MemorySlot& /*slot*/, const Uses& /*blockingUses*/,
                                               mlir::OpBuilder& /*builder*/,
                                               mlir::Value /*reachingDefinition*/,
                                               const mlir::DataLayout& /*dataLayout*/) {
  return mlir::DeletionKind::Delete;
}

}  // namespace oxide::mir
