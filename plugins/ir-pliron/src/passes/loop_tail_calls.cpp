// PTX has no tail calls. Functions that make them to one another, and so share a signature, become the arms
// of one loop in a new function, and each of them a call to that. A tail call to any other function stays a
// call: that function makes none, so the stack grows by one frame at most.
#include <llvm/ADT/EquivalenceClasses.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>
#include <mlir/IR/PatternMatch.h>
#include <mlir/Transforms/RegionUtils.h>

#include "dialect/dialect.hpp"
#include "passes/passes.hpp"

namespace oxide::mir {
namespace {

struct TailCall {
  mlir::Operation* op;
  llvm::SmallVector<FuncOp> targets;  ///< What it may call, among the functions that make tail calls.
};
using TailCalls = llvm::MapVector<FuncOp, llvm::SmallVector<TailCall>>;

llvm::SetVector<mlir::StringAttr> names_with_address_taken(mlir::ModuleOp module) {
  llvm::SetVector<mlir::StringAttr> names;
  module.walk([&](mlir::Operation* op) {
    if (auto address = mlir::dyn_cast<AddressOp>(op)) names.insert(address.getTargetAttr().getAttr());
    if (auto global = mlir::dyn_cast<GlobalOp>(op)) {
      for (const RelocationAttr pointer : global.pointers()) names.insert(pointer.getTarget().getAttr());
    }
  });
  return names;
}

TailCalls find_tail_calls(mlir::ModuleOp module) {
  TailCalls found;
  const auto add = [&](auto call) {
    if (call.getTail()) found[call->template getParentOfType<FuncOp>()].push_back({call, {}});
  };
  module.walk(
      [&](mlir::Operation* op) { llvm::TypeSwitch<mlir::Operation*>(op).Case<CallOp, CallIndirectOp>(add); });
  if (found.empty()) return found;

  const auto pointed_to = names_with_address_taken(module);
  for (auto& [caller, calls] : found) {
    for (TailCall& call : calls) {
      auto direct = mlir::dyn_cast<CallOp>(call.op);
      for (FuncOp target : llvm::make_first_range(found)) {
        const bool may_call =
            direct ? direct.getCallee() == target.getSymName() : pointed_to.contains(target.getSymNameAttr());
        if (may_call && target.getFunctionType() == caller.getFunctionType()) call.targets.push_back(target);
      }
    }
  }
  return found;
}

// The new function takes the number of an arm, then the arguments. So does the head of its loop.
class Loop {
 public:
  Loop(llvm::ArrayRef<FuncOp> arms, mlir::SymbolTable& symbols)
      : arms_(arms), b_(arms_[0].getLoc(), arms_[0].getContext()) {
    auto inputs = llvm::to_vector(arms_[0].getArgumentTypes());
    inputs.insert(inputs.begin(), b_.getI32Type());
    function_ = FuncOp::create(b_, (arms_[0].getSymName() + "_loop").str(),
                               b_.getFunctionType(inputs, arms_[0].getResultTypes()));
    function_.setPrivate();
    symbols.insert(function_);
    mlir::Block* entry = function_.addEntryBlock();
    head_ = function_.addBlock();
    for (const mlir::Type type : inputs) head_->addArgument(type, b_.getLoc());
    b_.setInsertionPointToEnd(entry);
    GotoOp::create(b_, entry->getArguments(), head_);

    llvm::SmallVector<mlir::Attribute> numbers;
    llvm::SmallVector<mlir::Block*> starts;
    for (FuncOp arm : arms_) {
      numbers.push_back(number_of(arm));
      starts.push_back(take_body(arm));
      forward(arm);
    }
    numbers.pop_back();
    mlir::Block* last = starts.pop_back_val();
    b_.setInsertionPointToEnd(head_);
    SwitchOp::create(b_, head_->getArgument(0), b_.getArrayAttr(numbers), last, starts);
  }

  void redirect(const TailCall& call) {
    b_.setLoc(call.op->getLoc());
    mlir::Block* before = call.op->getBlock();
    mlir::Block* plain_call = before->splitBlock(call.op);
    b_.setInsertionPointToEnd(before);
    if (auto direct = mlir::dyn_cast<CallOp>(call.op)) {
      GotoOp::create(b_, with_number(constant(number_of(call.targets[0])), direct.getArgs()), head_);
      return;
    }
    auto indirect = mlir::cast<CallIndirectOp>(call.op);
    const mlir::IntegerAttr no_arm = b_.getI32IntegerAttr(-1);
    mlir::Value number = constant(no_arm);
    for (FuncOp target : call.targets) {
      const mlir::Value pointer = indirect.getCallee();
      const mlir::Value address =
          AddressOp::create(b_, pointer.getType(), mlir::FlatSymbolRefAttr::get(target));
      const mlir::Value same = CompareOp::create(b_, b_.getI1Type(), Relation::eq, pointer, address, false);
      number = SelectOp::create(b_, b_.getI32Type(), same, constant(number_of(target)), number);
    }
    mlir::Block* again = &function_.getBody().emplaceBlock();
    SwitchOp::create(b_, number, b_.getArrayAttr(no_arm), again, plain_call);
    b_.setInsertionPointToEnd(again);
    GotoOp::create(b_, with_number(number, indirect.getArgs()), head_);
  }

  void finish() {
    mlir::IRRewriter rewriter(b_.getContext());
    std::ignore = mlir::eraseUnreachableBlocks(rewriter, function_.getBody());
  }

 private:
  mlir::IntegerAttr number_of(FuncOp arm) {
    return b_.getI32IntegerAttr(static_cast<std::int32_t>(llvm::find(arms_, arm) - arms_.begin()));
  }
  mlir::Value constant(mlir::IntegerAttr value) { return ConstantOp::create(b_, value); }

  static llvm::SmallVector<mlir::Value> with_number(mlir::Value number, mlir::ValueRange args) {
    llvm::SmallVector<mlir::Value> all{number};
    llvm::append_range(all, args);
    return all;
  }

  mlir::Block* take_body(FuncOp arm) {
    mlir::Block* start = &arm.front();
    for (const LocalOp local : llvm::to_vector(arm.getOps<LocalOp>()))
      local->moveBefore(function_.front().getTerminator());
    for (auto [old, now] : llvm::zip_equal(start->getArguments(), head_->getArguments().drop_front()))
      old.replaceAllUsesWith(now);
    start->eraseArguments(0, start->getNumArguments());
    function_.getBlocks().splice(function_.end(), arm.getBlocks());
    return start;
  }

  void forward(FuncOp arm) {
    b_.setLoc(arm.getLoc());
    b_.setInsertionPointToEnd(arm.addEntryBlock());
    const auto args = with_number(constant(number_of(arm)), arm.getArguments());
    ReturnOp::create(b_, CallOp::create(b_, arm.getResultTypes(), function_.getSymName(), args).getResults());
  }

  llvm::SmallVector<FuncOp> arms_;
  mlir::ImplicitLocOpBuilder b_;
  FuncOp function_;
  mlir::Block* head_;
};

struct LoopTailCalls : mlir::PassWrapper<LoopTailCalls, mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LoopTailCalls)

  llvm::StringRef getArgument() const override { return "mir-loop-tail-calls"; }
  llvm::StringRef getDescription() const override { return "Turn chains of tail calls into loops"; }

  void runOnOperation() override {
    TailCalls calls = find_tail_calls(getOperation());
    llvm::EquivalenceClasses<mlir::Operation*> linked;
    for (const auto& [caller, made] : calls) {
      for (const TailCall& call : made) {
        for (const FuncOp target : call.targets) linked.unionSets(caller, target);
      }
    }
    llvm::MapVector<mlir::Operation*, llvm::SmallVector<FuncOp>> groups;
    for (const FuncOp function : llvm::make_first_range(calls)) {
      if (linked.contains(function)) groups[linked.getLeaderValue(function)].push_back(function);
    }
    mlir::SymbolTable symbols(getOperation());
    for (const auto& arms : llvm::make_second_range(groups)) {
      Loop loop(arms, symbols);
      for (const FuncOp arm : arms) {
        for (const TailCall& call : calls[arm]) {
          if (!call.targets.empty()) loop.redirect(call);
        }
      }
      loop.finish();
    }
  }
};

}  // namespace

std::unique_ptr<mlir::Pass> create_loop_tail_calls() {
  return std::make_unique<LoopTailCalls>();
}

}  // namespace oxide::mir
