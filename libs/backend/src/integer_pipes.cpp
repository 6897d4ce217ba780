// One unit shifts, does logic and adds, and another multiplies. Each takes an instruction every other cycle,
// so a hash keeps the first busy and leaves the second idle. ptxas moves lone additions across, but first
// joins pairs of them into one instruction that cannot move. `a * 1 + b` stays apart if ptxas cannot see
// the 1.
#include "integer_pipes.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include "oxide/backend/module.hpp"
#include "oxide/backend/opaque.hpp"

namespace oxide::backend {
namespace {

namespace pattern = llvm::PatternMatch;
using Builder = llvm::IRBuilder<>;
using llvm::Instruction;
using llvm::Value;

// A shorter run is not what its kernel waits for.
constexpr unsigned least_bit_work = 64;
// Later GPUs divide the work in other ways.
constexpr int last_level = 90;

bool is_word(const Value* value, unsigned opcode) {
  const auto* instruction = llvm::dyn_cast<Instruction>(value);
  return instruction != nullptr && instruction->getOpcode() == opcode && value->getType()->isIntegerTy(32);
}

bool moves_bits(const Value* value) {
  return is_word(value, Instruction::LShr) || is_word(value, Instruction::AShr) ||
         (value->getType()->isIntegerTy(32) &&
          (pattern::match(value, pattern::m_Intrinsic<llvm::Intrinsic::fshl>()) ||
           pattern::match(value, pattern::m_Intrinsic<llvm::Intrinsic::fshr>())));
}

bool is_inner_sum(const Value* value) {
  return is_word(value, Instruction::Add) && value->hasOneUse() &&
         is_word(*value->user_begin(), Instruction::Add);
}

// One that takes in a shift or a product is free as it is. Beside a constant, the 1 could not be in a uniform
// register, and reading three ordinary ones costs all that is gained.
bool is_worth_moving(const Instruction& sum) {
  const auto is_absorbed = [](const Value* term) {
    return llvm::isa<llvm::Constant>(term) ||
           (term->hasOneUse() &&
            (moves_bits(term) || is_word(term, Instruction::Shl) || is_word(term, Instruction::Mul)));
  };
  return is_word(&sum, Instruction::Add) && llvm::none_of(sum.operand_values(), is_absorbed) &&
         (is_inner_sum(&sum) || llvm::any_of(sum.operand_values(), is_inner_sum));
}

// Whether the first unit would be the limit even if it added nothing.
bool waits_for_bit_work(const llvm::BasicBlock& block) {
  unsigned shifts = 0;
  unsigned logic = 0;
  unsigned others = 0;
  for (const Instruction& instruction : block) {
    if (moves_bits(&instruction)) {
      ++shifts;
    } else if (instruction.isBitwiseLogicOp()) {
      ++logic;
    } else if (!llvm::isa<llvm::PHINode, llvm::GetElementPtrInst, llvm::ExtractElementInst>(instruction)) {
      ++others;
    }
  }
  // One instruction does two steps of logic, or so.
  const unsigned bit_work = shifts + logic / 2;
  return bit_work >= std::max(least_bit_work, others);
}

// No grid has 2^31 blocks in a row.
Value* hidden_one(llvm::Function& function) {
  Builder b(&function.getEntryBlock(), function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  return compute_word(b, "mov.u32 $0, %nctaid.x; shr.u32 $0, $0, 31; xor.b32 $0, $0, 1;", {});
}

}  // namespace

void balance_integer_pipes(llvm::Module& module, const Arch& arch) {
  if (arch.level > last_level) return;
  for (llvm::Function& function : module) {
    std::vector<Instruction*> sums;
    for (llvm::BasicBlock& block : function) {
      if (!waits_for_bit_work(block)) continue;
      for (Instruction& instruction : block) {
        if (is_worth_moving(instruction)) sums.push_back(&instruction);
      }
    }
    if (sums.empty()) continue;
    Value* one = hidden_one(function);
    for (Instruction* sum : sums) {
      Builder b(sum);
      replace(*sum,
              compute_word(b, "mad.lo.u32 $0, $1, $2, $3;", {sum->getOperand(0), one, sum->getOperand(1)}));
    }
  }
}

}  // namespace oxide::backend
