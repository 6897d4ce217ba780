// Reading, writing and asking about an NVPTX module.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace oxide::backend {

namespace space {
constexpr unsigned generic = 0;
constexpr unsigned global = 1;
constexpr unsigned shared = 3;
constexpr unsigned constant = 4;
constexpr unsigned local = 5;
}  // namespace space

/// Reads text or bitcode, and verifies it. Throws if it is for another target.
std::unique_ptr<llvm::Module> read_module(const std::filesystem::path& path, llvm::LLVMContext& context);

/// Sets the triple and the data layout.
void set_target(llvm::Module& module);

/// Throws with LLVM's findings. `what` names the module in the message.
void verify(const llvm::Module& module, const std::string& what);

bool is_kernel(const llvm::Function& function);

/// Whether another module may call it, or defines it. Its name and signature are then fixed.
bool is_linked(const llvm::Function& function);

bool only_traps(const llvm::BasicBlock* block);

/// A symbol as its author wrote it: demangled, and without Rust's hash.
std::string source_name(llvm::StringRef symbol);

/// Throws `problem`, naming the function, and the line if the module has line tables.
[[noreturn]] void reject(const llvm::Instruction& at, const std::string& problem,
                         const std::string& fix = {});

template <class Printable>
std::string to_text(const Printable& printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return text;
}

/// A snapshot, so that the caller may change the module as it goes.
template <class Kind = llvm::Instruction>
std::vector<Kind*> instructions_of(llvm::Module& module) {
  std::vector<Kind*> found;
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* match = llvm::dyn_cast<Kind>(&instruction)) found.push_back(match);
    }
  }
  return found;
}

/// Erases `instruction`. `value` takes over its uses, and may be null if it has none.
void replace(llvm::Instruction& instruction, llvm::Value* value);

}  // namespace oxide::backend
