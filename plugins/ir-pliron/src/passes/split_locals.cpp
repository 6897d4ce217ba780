// Gives each scalar in a local a local of its own, which mem2reg can then promote. A local whose address
// escapes, or whose bytes are read as different types, is left for LLVM.
#include <mlir/IR/Dominance.h>

#include <map>

#include "dialect/dialect.hpp"
#include "passes/passes.hpp"

namespace oxide::mir {
namespace {

class Splitter {
 public:
  explicit Splitter(const mlir::DominanceInfo& dominance) : dominance_(dominance) {}

  void split(LocalOp local) {
    if (!collect(local, 0) || !parts_are_apart(local.getSize())) return;
    mlir::OpBuilder builder(local);
    for (const auto& [offset, part] : parts_) {
      if (forward_only_store(part)) continue;
      const mlir::Value own =
          LocalOp::create(builder, local.getLoc(), size_of(part), llvm::MinAlign(local.getAlign(), offset),
                          mlir::TypeAttr::get(part.type));
      for (mlir::OpOperand* use : part.uses) use->set(own);
    }
    for (FieldOp field : llvm::reverse(fields_)) field.erase();
    local.erase();
  }

 private:
  struct Part {
    mlir::Type type;
    llvm::SmallVector<mlir::OpOperand*> uses;
  };

  static std::uint64_t size_of(const Part& part) { return llvm::divideCeil(bits_of(part.type), 8U); }

  // The scalar that `use` reads or writes through its pointer, or null if it does anything else with it.
  static mlir::Type accessed_type(mlir::OpOperand& use) {
    if (auto load = mlir::dyn_cast<LoadOp>(use.getOwner()); load && !load.getIsVolatile())
      return load.getType();
    auto store = mlir::dyn_cast<StoreOp>(use.getOwner());
    if (store && !store.getIsVolatile() && &use == &store.getPlaceMutable())
      return store.getValue().getType();
    return {};
  }

  bool collect(mlir::Value place, std::uint64_t offset) {
    for (mlir::OpOperand& use : place.getUses()) {
      if (auto field = mlir::dyn_cast<FieldOp>(use.getOwner())) {
        fields_.push_back(field);
        if (!collect(field, offset + field.getOffset())) return false;
        continue;
      }
      const mlir::Type type = accessed_type(use);
      Part& part = parts_.try_emplace(offset, Part{type, {}}).first->second;
      if (!type || type != part.type) return false;
      part.uses.push_back(&use);
    }
    return true;
  }

  // mem2reg walks the whole function for each local, and most of MIR's are written once, before any read.
  bool forward_only_store(const Part& part) const {
    llvm::SmallVector<StoreOp> stores;
    llvm::SmallVector<mlir::Operation*> loads;
    for (const mlir::OpOperand* use : part.uses) {
      if (auto store = mlir::dyn_cast<StoreOp>(use->getOwner())) {
        stores.push_back(store);
      } else {
        loads.push_back(use->getOwner());
      }
    }
    const auto sees_store = [&](mlir::Operation* load) {
      return dominance_.isReachableFromEntry(load->getBlock()) &&
             dominance_.properlyDominates(stores[0], load);
    };
    if (!loads.empty() && (stores.size() != 1 || !llvm::all_of(loads, sees_store))) return false;
    for (mlir::Operation* load : loads) {
      load->getResult(0).replaceAllUsesWith(stores[0].getValue());
      load->erase();
    }
    for (StoreOp store : stores) store.erase();
    return true;
  }

  bool parts_are_apart(std::uint64_t size) const {
    std::uint64_t end = 0;
    for (const auto& [offset, part] : parts_) {
      if (offset < end || offset > size) return false;
      end = offset + size_of(part);
    }
    return end <= size;
  }

  const mlir::DominanceInfo& dominance_;
  std::map<std::uint64_t, Part> parts_;
  llvm::SmallVector<FieldOp> fields_;
};

struct SplitLocals : mlir::PassWrapper<SplitLocals, mlir::OperationPass<FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SplitLocals)

  llvm::StringRef getArgument() const override { return "mir-split-locals"; }
  llvm::StringRef getDescription() const override { return "Split locals into their scalars, for mem2reg"; }

  void runOnOperation() override {
    const auto& dominance = getAnalysis<mlir::DominanceInfo>();
    for (const LocalOp local : llvm::to_vector(getOperation().getOps<LocalOp>())) {
      Splitter(dominance).split(local);
    }
  }
};

}  // namespace

std::unique_ptr<mlir::Pass> create_split_locals() {
  return std::make_unique<SplitLocals>();
}

}  // namespace oxide::mir
