// A panic fails the launch, and the device's memory is lost with it. So once a panic is certain, the plain
// computation before it (building the message, above all) cannot be observed, and is cut.
#include <mlir/IR/PatternMatch.h>
#include <mlir/Transforms/RegionUtils.h>

#include "dialect/dialect.hpp"
#include "passes/passes.hpp"

namespace oxide::mir {
namespace {

// Each way out of a switch starts with a jump of its own.
bool is_impossible(mlir::Block* block) {
  if (auto jump = mlir::dyn_cast<GotoOp>(block->front())) block = jump.getTarget();
  return mlir::isa<UnreachableOp>(block->front());
}

class PanicAnalysis {
 public:
  explicit PanicAnalysis(mlir::ModuleOp module) : symbols_(module) {
    const auto functions = llvm::to_vector(module.getOps<FuncOp>());
    // Callees mostly follow their callers, so backwards takes few rounds.
    for (bool changed = true; changed;) {
      changed = false;
      for (FuncOp function : llvm::reverse(functions)) {
        if (!observable_.contains(function) && has_observable_op(function)) {
          changed = observable_.insert(function).second;
        }
      }
    }
    for (bool changed = true; changed;) {
      changed = false;
      for (FuncOp function : llvm::reverse(functions)) {
        for (mlir::Block& block : llvm::reverse(function.getBody())) {
          if (!doomed_.contains(&block) && first_needless_op(block) == &block.front()) {
            changed = doomed_.insert(&block).second;
          }
        }
      }
    }
  }

  /// The op from which the block can only panic, with nothing observable on the way; or null.
  mlir::Operation* first_needless_op(mlir::Block& block) const {
    mlir::Operation* first = fatal_op(block);
    while (first != nullptr && first->getPrevNode() != nullptr && !is_observable(first->getPrevNode())) {
      first = first->getPrevNode();
    }
    return first;
  }

  mlir::Operation* fatal_op(mlir::Block& block) const {
    for (CallOp call : block.getOps<CallOp>()) {
      FuncOp function = callee(call);
      if (!function.isExternal() && doomed_.contains(&function.front())) return call;
    }
    mlir::Operation* last = block.getTerminator();
    const auto is_doomed = [&](mlir::Block* target) { return doomed_.contains(target); };
    const auto may_go_on = [&](mlir::Block* target) { return !is_doomed(target) && !is_impossible(target); };
    const bool leads_to_panic =
        llvm::any_of(last->getSuccessors(), is_doomed) && llvm::none_of(last->getSuccessors(), may_go_on);
    return mlir::isa<PanicOp>(last) || leads_to_panic ? last : nullptr;
  }

 private:
  FuncOp callee(CallOp call) const { return symbols_.lookup<FuncOp>(call.getCalleeAttr().getAttr()); }

  bool has_observable_op(FuncOp function) const {
    return function.isExternal() ||
           llvm::any_of(function.getOps(), [&](mlir::Operation& op) { return is_observable(&op); });
  }

  bool is_observable(mlir::Operation* op) const {
    return llvm::TypeSwitch<mlir::Operation*, bool>(op)
        .Case([&](CallOp call) { return observable_.contains(callee(call)); })
        .Case<LoadOp, StoreOp, CopyOp, FillOp>([](auto access) { return access.getIsVolatile(); })
        .Case<LocalOp, CheckOp, AssumeOp, GotoOp, SwitchOp, ReturnOp, PanicOp, UnreachableOp>(
            [](auto) { return false; })
        .Default([](mlir::Operation* other) { return !mlir::isMemoryEffectFree(other); });
  }

  mlir::SymbolTable symbols_;
  llvm::DenseSet<mlir::Operation*> observable_;
  llvm::DenseSet<mlir::Block*> doomed_;
};

struct FoldPanics : mlir::PassWrapper<FoldPanics, mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FoldPanics)

  llvm::StringRef getArgument() const override { return "mir-fold-panics"; }
  llvm::StringRef getDescription() const override { return "Replace code that can only panic by the panic"; }

  void runOnOperation() override {
    const PanicAnalysis analysis(getOperation());
    llvm::SmallVector<std::pair<mlir::Operation*, mlir::Location>> cuts;
    for (FuncOp function : getOperation().getOps<FuncOp>()) {
      for (mlir::Block& block : function.getBody()) {
        if (mlir::Operation* first = analysis.first_needless_op(block)) {
          cuts.emplace_back(first, analysis.fatal_op(block)->getLoc());
        }
      }
    }
    mlir::IRRewriter rewriter(&getContext());
    for (const auto& [first, location] : cuts) {
      mlir::Block* block = first->getBlock();
      block->splitBlock(first);
      rewriter.setInsertionPointToEnd(block);
      PanicOp::create(rewriter, location);
    }
    for (FuncOp function : getOperation().getOps<FuncOp>()) {
      if (!function.isExternal()) std::ignore = mlir::eraseUnreachableBlocks(rewriter, function.getBody());
    }
  }
};

}  // namespace

std::unique_ptr<mlir::Pass> create_fold_panics() {
  return std::make_unique<FoldPanics>();
}

}  // namespace oxide::mir
