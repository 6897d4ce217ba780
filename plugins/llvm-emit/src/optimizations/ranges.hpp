// The values that an integer may have at an instruction.
#pragma once

#include <llvm/Analysis/LazyValueInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>

namespace oxide::llvm_emit {

class Ranges {
 public:
  Ranges(llvm::Function& function, llvm::FunctionAnalysisManager& analyses)
      : function_(function), analyses_(analyses) {}

  /// `value` dominates `place`. The range says nothing if it is poison.
  llvm::ConstantRange at(llvm::Value* value, llvm::Instruction* place, unsigned depth = 4);

 private:
  llvm::Function& function_;
  llvm::FunctionAnalysisManager& analyses_;
};

}  // namespace oxide::llvm_emit
