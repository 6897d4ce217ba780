#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/LoopRotation.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <bit>

#include "optimizations/optimizations.hpp"
#include "optimizations/turn_gauge.hpp"
#include "optimizations/unrolling.hpp"

namespace oxide::llvm_emit {
namespace {

using llvm::BasicBlock;
using llvm::Value;

constexpr unsigned most_turns = 8;
// When each load is beside the last turn's, more of them only queue for the same sectors.
constexpr unsigned most_adjacent_turns = 4;
constexpr unsigned sector_bytes = 32;
// Of the registers that a batch's loads fill.
constexpr unsigned most_words = 32;
// In instructions of the GPU, roughly.
constexpr unsigned largest_batch = 256;
constexpr unsigned long_operation = 10;
constexpr unsigned most_growth = 3000;
// LLVM unrolls a loop whole if that gives no more than this.
constexpr unsigned unrolled_anyway = 300;

struct Body {
  unsigned size = 0;
  unsigned words = 0;
  bool reads_adjacent = true;
};

bool creeps(llvm::LoadInst& load, llvm::ScalarEvolution& evolution) {
  const auto* address = llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution.getSCEV(load.getPointerOperand()));
  const auto* step =
      address != nullptr ? llvm::dyn_cast<llvm::SCEVConstant>(address->getOperand(1)) : nullptr;
  return step != nullptr && step->getAPInt().abs().ult(sector_bytes);
}

// Nothing, if the loop must not be copied or a call would dwarf the gain.
std::optional<Body> measure(const llvm::Loop& loop, llvm::ScalarEvolution& evolution) {
  Body body;
  for (BasicBlock* block : loop.blocks()) {
    for (llvm::Instruction& instruction : *block) {
      bool is_long = instruction.isIntDivRem() || instruction.getOpcode() == llvm::Instruction::FDiv;
      if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        const llvm::Function* callee = call->getCalledFunction();
        // Threads whose loops differ in length would wait at different copies of a barrier or shuffle.
        if (call->isConvergent() || call->cannotDuplicate() || llvm::isa<llvm::MemIntrinsic>(call))
          return std::nullopt;
        if (!call->isInlineAsm() && (callee == nullptr || !callee->isDeclaration())) return std::nullopt;
        is_long = callee != nullptr &&
                  (!callee->isIntrinsic() || callee->getIntrinsicID() == llvm::Intrinsic::sqrt);
      }
      if (is_long)
        body.size += long_operation;
      else if (!llvm::isa<llvm::PHINode, llvm::CastInst, llvm::GetElementPtrInst>(instruction))
        ++body.size;
      auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
      if (load != nullptr && load->isSimple() && !loop.isLoopInvariant(load->getPointerOperand()) &&
          !llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(load->getPointerOperand()))) {
        body.words += llvm::divideCeil(load->getDataLayout().getTypeStoreSize(load->getType()), 4);
        body.reads_adjacent = body.reads_adjacent && creeps(*load, evolution);
      }
    }
  }
  return body;
}

unsigned turns_in_a_batch(const llvm::Loop& loop, const Body& body, llvm::ScalarEvolution& evolution) {
  if (body.words == 0) return 1;
  unsigned turns = std::min({body.reads_adjacent ? most_adjacent_turns : most_turns, most_words / body.words,
                             largest_batch / body.size});
  if (const std::uint64_t most = evolution.getSmallConstantMaxTripCount(&loop); most != 0) {
    if (most * body.size <= unrolled_anyway && evolution.getSmallConstantTripCount(&loop) != 0) return 1;
    turns = std::min<std::uint64_t>(turns, most);
  }
  return std::bit_floor(turns);
}

// Puts batches of turns before a loop in LCSSA form, which stays to do whatever they leave.
class Batcher {
 public:
  Batcher(llvm::Loop& loop, const TurnGauge& gauge)
      : loop_(loop),
        gauge_(gauge),
        header_(*loop.getHeader()),
        latch_(*loop.getLoopLatch()),
        entry_(loop.getLoopPreheader()),
        builder_(entry_->getTerminator()) {}

  void run(unsigned turns) && {
    loop_.setLoopAlreadyUnrolled();
    hints_ = loop_.getLoopID();
    add_batch(turns, /*repeats=*/true);
    for (turns /= 2; turns >= 2; turns /= 2) add_batch(turns, /*repeats=*/false);
    // At most one turn is left.
    if (gauge_.is_exact) gauge_.last_test->setCondition(builder_.getInt1(!stays_if_true()));
  }

 private:
  /// The values of the header's phis.
  using State = llvm::SmallVector<Value*>;

  BasicBlock* new_block() {
    return BasicBlock::Create(header_.getContext(), "", header_.getParent(), &header_);
  }

  bool stays_if_true() const { return loop_.contains(gauge_.last_test->getSuccessor(0)); }

  Value* copy_of(Value* value) {
    Value* copy = copies_.lookup(value);
    return copy != nullptr ? copy : value;
  }

  // Continues the builder's block with one turn, less its tests.
  void add_turn(State& state) {
    copies_.clear();
    llvm::SmallVector<BasicBlock*> blocks;
    for (BasicBlock* block : loop_.blocks()) {
      blocks.push_back(llvm::CloneBasicBlock(block, copies_, "", header_.getParent()));
      blocks.back()->moveBefore(&header_);
      copies_[block] = blocks.back();
    }
    for (auto [phi, value] : llvm::zip(header_.phis(), state)) {
      auto* unused = llvm::cast<llvm::PHINode>(copy_of(&phi));
      copies_[&phi] = value;
      unused->eraseFromParent();
    }
    llvm::remapInstructionsInBlocks(blocks, copies_);
    // What does not alias within a turn may alias from one to the next.
    llvm::SmallVector<llvm::MDNode*> scopes;
    llvm::identifyNoAliasScopesToClone(loop_.getBlocks(), scopes);
    llvm::cloneAndAdaptNoAliasScopes(scopes, blocks, header_.getContext(), "turn");

    builder_.CreateBr(blocks.front());
    BasicBlock* after = new_block();
    for (auto [block, copy] : llvm::zip(loop_.blocks(), blocks)) {
      if (block != &latch_ && !loop_.isLoopExiting(block)) continue;
      llvm::Instruction* test = copy->getTerminator();
      BasicBlock* inside =
          test->getSuccessor(loop_.contains(block->getTerminator()->getSuccessor(0)) ? 0 : 1);
      llvm::IRBuilder<>(test).CreateBr(block == &latch_ ? after : inside);
      test->eraseFromParent();
    }
    builder_.SetInsertPoint(after);
    for (auto [phi, value] : llvm::zip(header_.phis(), state))
      value = copy_of(phi.getIncomingValueForBlock(&latch_));
  }

  // Ends the builder's block with the last test of the turn just added.
  void add_last_test(Value* level, BasicBlock* next) {
    const llvm::BranchInst& test = *gauge_.last_test;
    BasicBlock* exit = test.getSuccessor(stays_if_true() ? 1 : 0);
    for (llvm::PHINode& phi : exit->phis())
      phi.addIncoming(copy_of(phi.getIncomingValueForBlock(test.getParent())), builder_.GetInsertBlock());
    Value* stays =
        gauge_.is_exact ? builder_.CreateICmpUGT(level, gauge_.step) : copy_of(test.getCondition());
    builder_.CreateCondBr(gauge_.is_exact || stays_if_true() ? stays : builder_.CreateNot(stays), next, exit);
  }

  llvm::PHINode* join(Value* first, BasicBlock* from) {
    llvm::PHINode* phi = builder_.CreatePHI(first->getType(), 2);
    phi->addIncoming(first, from);
    return phi;
  }

  void add_batch(unsigned turns, bool repeats) {
    BasicBlock* batch = new_block();
    BasicBlock* rest = new_block();
    entry_->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(entry_);
    Value* needed = builder_.CreateMul(gauge_.step, llvm::ConstantInt::get(gauge_.step->getType(), turns));
    builder_.CreateCondBr(builder_.CreateICmpUGT(gauge_.level, needed), batch, rest);

    // The level rides along as the last of the state.
    State before;
    for (const llvm::PHINode& phi : header_.phis()) before.push_back(phi.getIncomingValueForBlock(entry_));
    before.push_back(gauge_.level);
    builder_.SetInsertPoint(batch);
    State state;
    for (Value* value : before) state.push_back(join(value, entry_));
    for (unsigned turn = 0; turn < turns; ++turn) add_turn(state);
    state.back() = builder_.CreateNUWSub(state.back(), needed);
    if (repeats) {
      for (auto [phi, value] : llvm::zip(batch->phis(), state))
        phi.addIncoming(value, builder_.GetInsertBlock());
      BasicBlock* after = new_block();
      builder_.CreateCondBr(builder_.CreateICmpUGT(state.back(), needed), batch, after)
          ->setMetadata(llvm::LLVMContext::MD_loop,
                        llvm::makePostTransformationMetadata(header_.getContext(), hints_, {}, {}));
      builder_.SetInsertPoint(after);
    }
    add_last_test(state.back(), rest);

    BasicBlock* done = builder_.GetInsertBlock();
    builder_.SetInsertPoint(rest);
    for (auto [old, value] : llvm::zip(before, state)) {
      llvm::PHINode* phi = join(old, entry_);
      phi->addIncoming(value, done);
      value = phi;
    }
    builder_.CreateBr(&header_);
    header_.replacePhiUsesWith(entry_, rest);
    for (auto [phi, value] : llvm::zip(header_.phis(), state)) phi.setIncomingValueForBlock(rest, value);
    gauge_.level = state.back();
    entry_ = rest;
  }

  llvm::Loop& loop_;
  TurnGauge gauge_;
  BasicBlock& header_;
  BasicBlock& latch_;
  BasicBlock* entry_;  ///< What now leads to the header from outside.
  llvm::IRBuilder<> builder_;
  llvm::MDNode* hints_ = nullptr;
  llvm::ValueToValueMapTy copies_;  ///< In the turn that was added last.
};

struct BatchTurns : llvm::PassInfoMixin<BatchTurns> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    auto& loops = analyses.getResult<llvm::LoopAnalysis>(function);
    if (loops.empty() || function.hasOptSize()) return llvm::PreservedAnalyses::all();
    auto& dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
    auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);

    struct Plan {
      llvm::Loop* loop;
      TurnGauge gauge;
      unsigned turns;
    };
    llvm::SmallVector<Plan> plans;
    bool changed = false;
    unsigned growth = 0;
    for (llvm::Loop* loop : loops.getLoopsInPreorder()) {
      if (!loop->isInnermost() || loop->getLoopLatch() == nullptr ||
          llvm::hasUnrollTransformation(loop) != llvm::TM_Unspecified)
        continue;
      const std::optional<Body> body = measure(*loop, evolution);
      const unsigned turns = body ? turns_in_a_batch(*loop, *body, evolution) : 1;
      if (turns < 2 || growth > most_growth) continue;
      changed |= llvm::simplifyLoop(loop, &dominators, &loops, &evolution, nullptr, nullptr, false);
      if (!loop->isLoopSimplifyForm()) continue;
      if (const auto gauge = gauge_turns(*loop, evolution, dominators)) {
        plans.push_back({loop, *gauge, turns});
        growth += 2 * turns * body->size;
      }
    }
    if (plans.empty()) return changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();

    for (const Plan& plan : plans) llvm::formLCSSA(*plan.loop, dominators, &loops, &evolution);
    for (const Plan& plan : plans) Batcher(*plan.loop, plan.gauge).run(plan.turns);
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    llvm::FunctionPassManager passes;
    passes.addPass(llvm::SimplifyCFGPass());
    passes.addPass(llvm::EarlyCSEPass());
    passes.addPass(llvm::InstCombinePass());
    passes.run(function, analyses);
    return llvm::PreservedAnalyses::none();
  }
};

}  // namespace

void schedule_batched_turns(llvm::PassBuilder& builder) {
  name_pass<BatchTurns>(builder, "batch-turns");
  builder.registerVectorizerStartEPCallback([](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) {
    // Peeling may have left a loop's test at its top.
    passes.addPass(llvm::createFunctionToLoopPassAdaptor(llvm::LoopRotatePass()));
    passes.addPass(BatchTurns());
  });
}

}  // namespace oxide::llvm_emit
