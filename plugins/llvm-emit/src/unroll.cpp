#include "unroll.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>

#include <filesystem>
#include <map>
#include <oxide/backend/module.hpp>
#include <oxide/support/text.hpp>

#include "marked_loops.hpp"

namespace oxide::llvm_emit {
namespace {

constexpr llvm::StringLiteral request_name = "cuda_oxide_unroll";
constexpr llvm::StringLiteral body_name = "cuda_oxide_unroll_body";

constexpr std::uint64_t most_instructions = 100'000;
// Of a loop whose trip count is only bounded. Each copy of its body keeps a test.
constexpr unsigned most_guarded_turns = 256;

std::vector<llvm::CallInst*> calls_of(llvm::Module& module, llvm::StringRef name) {
  const llvm::Function* callee = module.getFunction(name);
  if (callee == nullptr) return {};
  std::vector<llvm::CallInst*> calls = backend::instructions_of<llvm::CallInst>(module);
  std::erase_if(calls, [&](const llvm::CallInst* call) { return call->getCalledOperand() != callee; });
  return calls;
}

// It stays where it is, and hides nothing about memory from the optimizer.
void add_marker(llvm::Instruction& at, llvm::StringRef name, std::size_t request) {
  llvm::IRBuilder<> builder(&at);
  auto* marker = llvm::cast<llvm::Function>(
      at.getModule()->getOrInsertFunction(name, builder.getVoidTy(), builder.getInt32Ty()).getCallee());
  marker->setOnlyAccessesInaccessibleMemory();
  for (const auto kind : {llvm::Attribute::NoUnwind, llvm::Attribute::WillReturn, llvm::Attribute::NoSync,
                          llvm::Attribute::NoFree, llvm::Attribute::NoCallback, llvm::Attribute::NoMerge}) {
    marker->addFnAttr(kind);
  }
  builder.CreateCall(marker, builder.getInt32(request));
}

std::string place_of(const llvm::Instruction& instruction) {
  const llvm::DILocation* at = instruction.getDebugLoc();
  if (at == nullptr) return backend::source_name(instruction.getFunction()->getName());
  const auto file = std::filesystem::path(at->getDirectory().str()) / at->getFilename().str();
  return concat(file.string(), ":", at->getLine(), ":", at->getColumn());
}

llvm::StringSet<> functions_without_markers(llvm::Module& module) {
  llvm::StringSet<> names;
  for (const llvm::Function& function : module) names.insert(function.getName());
  for (const llvm::CallInst* call : calls_of(module, in_loop)) names.erase(call->getFunction()->getName());
  return names;
}

// A `#[device]` function is exported whether or not it makes sense without its callers' constants.
bool is_exported_copy(const llvm::Function& function) {
  return function.use_empty() && !backend::is_kernel(function) &&
         llvm::any_of(*function.getParent(), backend::is_kernel);
}

std::uint64_t size_of(const llvm::Loop& loop) {
  std::uint64_t size = 0;
  for (const llvm::BasicBlock* block : loop.blocks()) size += block->size();
  return size;
}

class Unroller {
 public:
  Unroller(llvm::Module& module, const std::vector<Unrolling::Request>& requests)
      : module_(module), requests_(requests) {}

  std::vector<std::string> run(const Arch& arch, const backend::Extension& extend) && {
    each_loop([&](MarkedLoops&, const Marked& marked) {
      if (count_of(marked) != 0) MarkedLoops::keep_rolled(marked);
      return false;
    });
    backend::simplify(module_, arch, {}, extend);
    // Unrolling a loop may fix the trip count of one inside it, or after it.
    while (unroll_counted() || peel_guessed() || unroll_bounded()) {
      if (calls_of(module_, in_loop).empty()) break;
      backend::simplify(module_, arch, functions_without_markers(module_), extend);
    }
    each_loop([&](MarkedLoops& loops, const Marked& marked) {
      if (count_of(marked) != 0) return unroll(loops, marked, count_of(marked));
      if (!is_exported_copy(*marked.loop->getHeader()->getParent()))
        warn(marked, "its trip count is not known at compile time; `#[unroll(N)]` needs none");
      return false;
    });
    std::vector<std::string> warnings;
    warnings.reserve(failures_.size());
    for (const auto& [place, reason] : failures_)
      warnings.push_back(concat(place, ": this loop is not unrolled, because ", reason));
    return warnings;
  }

 private:
  using Marked = MarkedLoops::Marked;

  unsigned count_of(const Marked& marked) const { return requests_.at(marked.request).count; }

  void warn(const Marked& marked, const std::string& reason) {
    failures_.try_emplace(requests_.at(marked.request).place, reason);
  }

  /// `visit` says whether it changed the function, which it may do once for each loop.
  bool each_loop(llvm::function_ref<bool(MarkedLoops&, const Marked&)> visit) {
    const llvm::StringSet<> unmarked = functions_without_markers(module_);
    bool changed = false;
    for (llvm::Function& function : module_) {
      for (bool again = !function.isDeclaration() && !unmarked.contains(function.getName()); again;) {
        MarkedLoops loops(function);
        again = llvm::any_of(loops.all(), [&](const Marked& marked) { return visit(loops, marked); });
        changed = changed || again;
      }
    }
    return changed;
  }

  bool unroll_counted() {
    return each_loop([&](MarkedLoops& loops, const Marked& marked) {
      const auto [most, exact] = loops.turns(marked);
      return count_of(marked) == 0 && exact && unroll(loops, marked, most);
    });
  }

  bool peel_guessed() {
    return each_loop([&](MarkedLoops& loops, const Marked& marked) {
      const unsigned turns = count_of(marked) == 0 ? loops.guessed_turns(marked) : 0;
      if (turns == 0 || !fits(marked, turns)) return false;
      loops.peel(marked, turns);
      return true;
    });
  }

  bool unroll_bounded() {
    return each_loop([&](MarkedLoops& loops, const Marked& marked) {
      const unsigned most = loops.turns(marked).most;
      return count_of(marked) == 0 && most != 0 && most <= most_guarded_turns && unroll(loops, marked, most);
    });
  }

  bool fits(const Marked& marked, unsigned count) {
    if (count * size_of(*marked.loop) <= most_instructions) return true;
    warn(marked, concat(count, " copies of it would be over ", most_instructions, " instructions"));
    return false;
  }

  bool unroll(MarkedLoops& loops, const Marked& marked, unsigned count) {
    if (!fits(marked, count)) return false;
    if (!loops.unroll(marked, count)) warn(marked, "of the way it branches");
    return true;
  }

  llvm::Module& module_;
  const std::vector<Unrolling::Request>& requests_;
  std::map<std::string, std::string> failures_;  ///< By place, since a generic function has many copies.
};

}  // namespace

Unrolling::Unrolling(llvm::Module& module) : module_(module) {
  llvm::DenseMap<const llvm::Value*, std::size_t> numbers;
  const std::vector<llvm::CallInst*> requests = calls_of(module, request_name);
  for (llvm::CallInst* call : requests) {
    const auto* count =
        call->arg_empty() ? nullptr : llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0));
    if (count == nullptr) backend::reject(*call, "the count of `#[unroll]` must be a constant");
    numbers[call] = requests_.size();
    add_marker(*call, before_loop, requests_.size());
    requests_.push_back({static_cast<unsigned>(count->getZExtValue()), place_of(*call)});
  }
  for (llvm::CallInst* call : calls_of(module, body_name)) {
    // In a loop that awaits, the token has passed through memory.
    if (const auto number = numbers.find(call->getOperand(0)); number != numbers.end())
      add_marker(*call, in_loop, number->second);
    call->eraseFromParent();
  }
  for (llvm::CallInst* call : requests) backend::replace(*call, call->getArgOperand(0));
}

std::vector<std::string> Unrolling::apply(const Arch& arch, const backend::Extension& extend) const {
  return requests_.empty() ? std::vector<std::string>() : Unroller(module_, requests_).run(arch, extend);
}

void Unrolling::remove_markers() const {
  for (const llvm::StringRef name : {before_loop, in_loop}) {
    for (llvm::CallInst* call : calls_of(module_, name)) call->eraseFromParent();
  }
}

}  // namespace oxide::llvm_emit
