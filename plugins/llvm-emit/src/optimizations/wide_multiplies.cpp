// ptxas makes one instruction of `mul.wide` and an addition, but two or three of a 64-bit product. Neither
// backend sees that a value has 32 bits if it was extended in another block.
#include "optimizations/wide_multiplies.hpp"

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {
namespace {

// The 32 bits of an operand that has no more, or null.
llvm::Value* narrow_form(llvm::Value* operand) {
  llvm::Type* narrow = llvm::Type::getInt32Ty(operand->getContext());
  if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(operand))
    return constant->getValue().isIntN(32) ? llvm::ConstantInt::get(narrow, constant->getZExtValue())
                                           : nullptr;
  const auto* extension = llvm::dyn_cast<llvm::ZExtInst>(operand);
  return extension != nullptr && extension->getSrcTy() == narrow ? extension->getOperand(0) : nullptr;
}

struct WideMultiplies : llvm::PassInfoMixin<WideMultiplies> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    llvm::SmallVector<llvm::Instruction*> products;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (instruction.getOpcode() != llvm::Instruction::Mul || !instruction.getType()->isIntegerTy(64) ||
          !llvm::all_of(instruction.operand_values(), narrow_form))
        continue;
      // The backends turn a multiple of a loop's counter into a counter.
      llvm::ScalarEvolution& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
      if (!evolution.containsAddRecurrence(evolution.getSCEV(&instruction))) products.push_back(&instruction);
    }
    for (llvm::Instruction* product : products) {
      llvm::IRBuilder<> builder(product);
      auto* type =
          llvm::FunctionType::get(product->getType(), {builder.getInt32Ty(), builder.getInt32Ty()}, false);
      llvm::CallInst* wide =
          builder.CreateCall(llvm::InlineAsm::get(type, "mul.wide.u32 $0, $1, $2;", "=l,r,r", false),
                             {narrow_form(product->getOperand(0)), narrow_form(product->getOperand(1))});
      wide->setDoesNotAccessMemory();
      wide->setDoesNotThrow();
      wide->addFnAttr(llvm::Attribute::WillReturn);
      product->replaceAllUsesWith(wide);
      llvm::RecursivelyDeleteTriviallyDeadInstructions(product);
    }
    return products.empty() ? llvm::PreservedAnalyses::all()
                            : llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
  }
};

}  // namespace

void schedule_wide_multiplies(llvm::PassBuilder& builder) {
  name_pass<WideMultiplies>(builder, "wide-multiplies");
  // No pass that follows can see through it.
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& last, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase phase) {
        if (phase == llvm::ThinOrFullLTOPhase::None)
          last.addPass(llvm::createModuleToFunctionPassAdaptor(WideMultiplies()));
      });
}

}  // namespace oxide::llvm_emit
