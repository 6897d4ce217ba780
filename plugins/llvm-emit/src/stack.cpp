// ptxas gives up on the size of a stack as soon as the calls might form a cycle, and those of any formatting
// code might. A launcher's fixed allowance covers spills and some recursion, but not local arrays.
#include "stack.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace oxide::llvm_emit {
namespace {

// All that pointers reach may be one cycle, with thousands of frames of which few are ever live together.
constexpr std::uint64_t least_counted_on_cycle = 2048;

std::uint64_t frame_size(const llvm::Function* function) {
  if (function == nullptr) return 0;
  std::uint64_t bytes = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(*function)) {
    const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (local == nullptr) continue;
    bytes += local->getAllocationSize(function->getDataLayout()).value_or(llvm::TypeSize::getZero());
  }
  // A kernel may copy its parameters to its stack.
  for (const llvm::Argument& parameter : function->args()) {
    bytes += parameter.getPassPointeeByValueCopySize(function->getDataLayout());
  }
  return bytes;
}

// The deepest stack below each function, if no function is entered twice.
llvm::DenseMap<const llvm::Function*, std::uint64_t> deepest_stacks(llvm::Module& module) {
  llvm::CallGraph graph(module);
  for (const llvm::Function& function : module) {
    if (function.isDeclaration()) {
      graph[&function]->removeAllCalledFunctions();
    } else if (function.hasAddressTaken()) {
      graph.getCallsExternalNode()->addCalledFunction(nullptr, graph[&function]);
    }
  }
  llvm::DenseMap<const llvm::Function*, std::uint64_t> depths;  // Null stands for a call through a pointer.
  for (auto component = llvm::scc_begin(&graph); !component.isAtEnd(); ++component) {
    std::uint64_t own = 0;
    std::uint64_t below = 0;
    for (const llvm::CallGraphNode* node : *component) {
      const std::uint64_t frame = frame_size(node->getFunction());
      if (frame >= least_counted_on_cycle || !component.hasCycle()) own += frame;
      for (const auto& call : *node) below = std::max(below, depths.lookup(call.second->getFunction()));
    }
    for (const llvm::CallGraphNode* node : *component) depths[node->getFunction()] = own + below;
  }
  return depths;
}

// The functions that may recurse or call through a pointer, or that call one that may.
llvm::DenseSet<const llvm::Function*> with_dynamic_stacks(llvm::Module& module) {
  llvm::CallGraph graph(module);
  llvm::DenseSet<const llvm::Function*> found;
  for (auto component = llvm::scc_begin(&graph); !component.isAtEnd(); ++component) {
    for (const llvm::CallGraphNode* node : *component) {
      const llvm::Function* function = node->getFunction();
      const auto is_unbounded = [&](const llvm::Instruction& instruction) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        return call != nullptr && (call->isIndirectCall() || found.contains(call->getCalledFunction()));
      };
      if (function != nullptr &&
          (component.hasCycle() || llvm::any_of(llvm::instructions(*function), is_unbounded)))
        found.insert(function);
    }
  }
  return found;
}

}  // namespace

void record_frames(llvm::Module& module, manifest::Manifest& described) {
  const auto depths = deepest_stacks(module);
  const auto dynamic = with_dynamic_stacks(module);
  for (manifest::Kernel& kernel : described.kernels) {
    const llvm::Function* entry = module.getFunction(kernel.name);
    kernel.dynamic_stack = kernel.dynamic_stack || dynamic.contains(entry);
    if (kernel.dynamic_stack && entry != nullptr) kernel.frame_bytes = depths.lookup(entry);
  }
}

}  // namespace oxide::llvm_emit
