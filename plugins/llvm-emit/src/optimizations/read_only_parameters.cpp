// Rust promises that nothing changes behind a `&T`, but programs do cast one to an atomic and write to it. So
// the type only makes a parameter a candidate, and its uses decide.
#include "optimizations/read_only_parameters.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include <oxide/backend/module.hpp>

#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {
namespace {

using llvm::Instruction;

/// The candidates' indices, such as "0,2".
constexpr llvm::StringLiteral frozen_attribute = "oxide-frozen";

/// From best to worst. Whoever reads by an atomic or a volatile load expects a change, and so watches.
enum class Treatment : std::uint8_t { read, watched, maybe_written };

bool holds_pointer(const llvm::Type* type) {
  return type->isPointerTy() || llvm::any_of(type->subtypes(), holds_pointer);
}

// One that prefetch_streams or prefetch_turns made. Only a pass plugin's changes are checked that late.
bool is_own_prefetch(const llvm::User& user) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&user);
  const auto* assembly =
      call != nullptr ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
  return assembly != nullptr && assembly->getAsmString().contains("@%inside prefetch.global.L2");
}

/// Follows every pointer that is derived from a parameter, also into the functions that it is passed to.
class Uses {
 public:
  Treatment of(const llvm::Argument& parameter) {
    derived_.insert(&parameter);
    Treatment worst = Treatment::read;
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t next = 0; next < derived_.size(); ++next) {
      for (const llvm::Use& use : derived_[next]->uses()) worst = std::max(worst, visit(use));
    }
    const auto hides_pointer = [&](const llvm::User* address) { return !only_measures(*address); };
    return llvm::any_of(addresses_, hides_pointer) ? Treatment::maybe_written : worst;
  }

 private:
  Treatment visit(const llvm::Use& use) {
    const auto& user = llvm::cast<Instruction>(*use.getUser());
    switch (user.getOpcode()) {
      case Instruction::Load:
        return llvm::cast<llvm::LoadInst>(user).isSimple() ? Treatment::read : Treatment::watched;
      case Instruction::ExtractValue:
        if (!holds_pointer(user.getType())) return Treatment::read;
        [[fallthrough]];
      case Instruction::AddrSpaceCast:
      case Instruction::Freeze:
      case Instruction::GetElementPtr:
      case Instruction::InsertValue:
      case Instruction::PHI:
      case Instruction::Select: derived_.insert(&user); return Treatment::read;
      case Instruction::PtrToInt: addresses_.push_back(&user); return Treatment::read;
      case Instruction::ICmp:
      case Instruction::PtrToAddr:
      case Instruction::Ret: return Treatment::read;  // The call's result is followed already.
      case Instruction::Call: return visit(llvm::cast<llvm::CallInst>(user), use);
      default: return Treatment::maybe_written;
    }
  }

  Treatment visit(const llvm::CallInst& call, const llvm::Use& use) {
    if (llvm::isa<llvm::AssumeInst>(call) || is_own_prefetch(call)) return Treatment::read;
    if (const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) {
      if (&use == &copy->getRawDestUse()) return Treatment::maybe_written;
      return copy->isVolatile() ? Treatment::watched : Treatment::read;
    }
    const llvm::Function* callee = call.getCalledFunction();
    if (callee == nullptr || !callee->hasExactDefinition() || use.getOperandNo() >= callee->arg_size())
      return Treatment::maybe_written;
    derived_.insert(callee->getArg(use.getOperandNo()));
    if (holds_pointer(call.getType())) derived_.insert(&call);
    return Treatment::read;
  }

  // Whether an address only gives the length of a part of the slice, or is compared, or tested for alignment.
  bool only_measures(const llvm::User& address) const {
    using namespace llvm::PatternMatch;
    constexpr std::uint64_t page = 4096;
    return llvm::all_of(address.users(), [&](const llvm::User* user) {
      const llvm::Value* end = nullptr;
      const llvm::Value* start = nullptr;
      if (match(user, m_Sub(m_PtrToInt(m_Value(end)), m_PtrToInt(m_Value(start)))))
        return derived_.contains(end) && derived_.contains(start);
      std::uint64_t mask = 0;
      return llvm::isa<llvm::ICmpInst>(user) || is_own_prefetch(*user) ||
             (match(user, m_And(m_Value(), m_ConstantInt(mask))) && mask < page);
    });
  }

  llvm::SetVector<const llvm::Value*> derived_;
  llvm::SmallVector<const llvm::User*> addresses_;
};

struct MarkReadOnly : llvm::PassInfoMixin<MarkReadOnly> {
  static llvm::PreservedAnalyses run(llvm::Function& kernel, llvm::FunctionAnalysisManager&) {
    if (!kernel.hasFnAttribute(frozen_attribute)) return llvm::PreservedAnalyses::all();
    llvm::SmallVector<llvm::Argument*> only_read;
    llvm::SmallVector<llvm::MaybeAlign> written;
    for (const llvm::StringRef text :
         llvm::split(kernel.getFnAttribute(frozen_attribute).getValueAsString(), ',')) {
      unsigned index = 0;
      if (text.getAsInteger(10, index) || index >= kernel.arg_size()) continue;
      llvm::Argument* parameter = kernel.getArg(index);
      if (!parameter->getType()->isPointerTy() || parameter->hasNoAliasAttr()) continue;
      const Treatment treatment = Uses().of(*parameter);
      if (treatment == Treatment::read) only_read.push_back(parameter);
      if (treatment == Treatment::maybe_written) written.push_back(parameter->getParamAlign());
    }
    // Safe host code may pass one buffer for two `&[T]`. Types that differ in alignment cannot be the same.
    llvm::erase_if(only_read, [&](const llvm::Argument* each) {
      return llvm::is_contained(written, each->getParamAlign());
    });
    for (llvm::Argument* parameter : only_read) mark_read_only(*parameter);
    return only_read.empty() ? llvm::PreservedAnalyses::all()
                             : llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
  }
};

bool waits_for_earlier_launch(const llvm::CallInst* call) {
  const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand());
  return (assembly != nullptr ? assembly->getAsmString() : call->getCalledOperand()->getName())
      .contains("griddepcontrol.wait");
}

/// A kernel that starts before the previous one has ended sees its inputs change.
struct ExcludeOverlappingLaunches : llvm::PassInfoMixin<ExcludeOverlappingLaunches> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    if (llvm::any_of(backend::instructions_of<llvm::CallInst>(module), waits_for_earlier_launch)) {
      for (llvm::Function& function : module) function.removeFnAttr(frozen_attribute);
    }
    return llvm::PreservedAnalyses::all();
  }
};

}  // namespace

bool is_only_read(const llvm::Argument& parameter) {
  return Uses().of(parameter) == Treatment::read;
}

void mark_read_only(llvm::Argument& parameter) {
  parameter.addAttr(llvm::Attribute::NoAlias);
  parameter.removeAttr(llvm::Attribute::WriteOnly);
  if (!parameter.onlyReadsMemory()) parameter.addAttr(llvm::Attribute::ReadOnly);
}

void schedule_read_only_parameters(llvm::PassBuilder& builder) {
  name_pass<MarkReadOnly>(builder, "read-only-parameters");
  builder.registerPipelineStartEPCallback([](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
    passes.addPass(ExcludeOverlappingLaunches());
  });
  // Often, since a pointer seems to escape until the variables that hold it are in registers.
  builder.registerPeepholeEPCallback(
      [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(MarkReadOnly()); });
}

}  // namespace oxide::llvm_emit
