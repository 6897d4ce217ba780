#include "oxide/backend/passes.hpp"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Scalar/CorrelatedValuePropagation.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>

#include <oxide/plugin.hpp>

#include "accumulators.hpp"
#include "inlining.hpp"
#include "oxide/backend/branches.hpp"

#include "oxide/backend/module.hpp"

namespace oxide::backend {
namespace {

std::unique_ptr<llvm::TargetMachine> target_machine(const llvm::Triple& triple, const Arch& arch) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  std::string problem;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, problem);
  if (target == nullptr) throw Error(problem);
  return std::unique_ptr<llvm::TargetMachine>(
      target->createTargetMachine(triple, arch.sm(), "", {}, std::nullopt));
}

// Whether a pass is about to work on one of the functions. A pass on the whole module does not count.
bool works_on(const llvm::Any& unit, const llvm::StringSet<>& names) {
  if (const auto* loop = llvm::any_cast<const llvm::Loop*>(&unit))
    return names.contains((*loop)->getHeader()->getParent()->getName());
  if (const auto* component = llvm::any_cast<const llvm::LazyCallGraph::SCC*>(&unit))
    return llvm::any_of(**component, [&](const auto& node) { return names.contains(node.getName()); });
  const auto* function = llvm::any_cast<const llvm::Function*>(&unit);
  return function != nullptr && names.contains((*function)->getName());
}

bool orders_memory(const llvm::Instruction& instruction) {
  return llvm::TypeSwitch<const llvm::Instruction*, bool>(&instruction)
      .Case<llvm::LoadInst, llvm::StoreInst, llvm::AtomicRMWInst, llvm::FenceInst>(
          [](const auto* atomic) { return llvm::isStrongerThanMonotonic(atomic->getOrdering()); })
      .Case([](const llvm::AtomicCmpXchgInst* exchange) {
        return llvm::isStrongerThanMonotonic(exchange->getMergedOrdering());
      })
      .Default(false);
}

// LLVM sums up a function by the memory that it touches, and forgets what its atomics and fences order. A
// caller would then keep a static's old value across a call that acquires. This marker may touch anything.
llvm::InlineAsm* ordering_marker(llvm::LLVMContext& context) {
  return llvm::InlineAsm::get(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                              "// orders memory", "~{memory}", /*hasSideEffects=*/true);
}

// No initializer can hold a shared variable's address, yet LLVM would put one in the table that it makes of a
// `match`. It knows not to do that with a thread-local variable's.
void set_shared_thread_local(llvm::Module& module, bool thread_local_for_now) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == space::shared) variable.setThreadLocal(thread_local_for_now);
  }
}

}  // namespace

void run_guarded(llvm::Module& module, const Arch& arch, llvm::StringRef pipeline,
                 const llvm::StringSet<>& finished, const Extension& extend) {
  llvm::InlineAsm* marker = ordering_marker(module.getContext());
  for (llvm::Instruction* instruction : instructions_of(module)) {
    if (orders_memory(*instruction)) llvm::IRBuilder<>(instruction).CreateCall(marker)->setDoesNotThrow();
  }
  set_shared_thread_local(module, true);
  run_passes(module, arch, pipeline, finished, extend);
  set_shared_thread_local(module, false);
  for (llvm::CallInst* call : instructions_of<llvm::CallInst>(module)) {
    if (call->getCalledOperand() == marker) call->eraseFromParent();
  }
}

void run_passes(llvm::Module& module, const Arch& arch, llvm::StringRef pipeline,
                const llvm::StringSet<>& finished, const Extension& extend) {
  const std::unique_ptr<llvm::TargetMachine> machine = target_machine(module.getTargetTriple(), arch);
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = false;
  tuning.LoopInterleaving = false;
  tuning.SLPVectorization = false;
  tuning.CallGraphProfile = false;

  // PTX cannot hold the difference of two addresses in an initializer.
  llvm::PassInstrumentationCallbacks callbacks;
  callbacks.registerShouldRunOptionalPassCallback(
      [](llvm::StringRef pass, const llvm::Any&) { return pass != "RelLookupTableConverterPass"; });
  // The user did not ask for the unrolling that `PinAccumulators` does.
  callbacks.registerShouldRunOptionalPassCallback(
      [](llvm::StringRef pass, const llvm::Any&) { return pass != "WarnMissedTransformationsPass"; });
  callbacks.registerShouldRunOptionalPassCallback(
      [&](llvm::StringRef, const llvm::Any& unit) { return !works_on(unit, finished); });

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  // Given the machine itself, the builder would add NVPTX's passes, which assume that llc follows.
  llvm::PassBuilder builder(nullptr, tuning, std::nullopt, &callbacks);
  builder.registerCGSCCOptimizerLateEPCallback(
      [](llvm::CGSCCPassManager& inlined, llvm::OptimizationLevel level) {
        if (level == llvm::OptimizationLevel::O0) return;
        inlined.addPass(llvm::createCGSCCToFunctionPassAdaptor(PinAccumulators()));
      });
  builder.registerScalarOptimizerLateEPCallback(
      [](llvm::FunctionPassManager& late, llvm::OptimizationLevel level) {
        if (level == llvm::OptimizationLevel::O0) return;
        late.addPass(ThreadJumps());
        late.addPass(llvm::CorrelatedValuePropagationPass());
        late.addPass(llvm::EarlyCSEPass());
        late.addPass(MergeTraps());
      });
  builder.registerOptimizerEarlyEPCallback(
      [](llvm::ModulePassManager& early, llvm::OptimizationLevel level, llvm::ThinOrFullLTOPhase) {
        if (level != llvm::OptimizationLevel::O0) early.addPass(KeepColdLoopsRolled());
      });
  if (extend) extend(builder);

  // Only now, since an extension may bring analyses.
  functions.registerPass([&] { return machine->getTargetIRAnalysis(); });
  register_inlining_policy(modules);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  llvm::ModulePassManager passes;
  if (pipeline == "default<O3>") {
    // Parsing this name would turn the vectorizers back on.
    passes = builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O3);
  } else if (llvm::Error problem = builder.parsePassPipeline(passes, pipeline)) {
    throw Error(llvm::toString(std::move(problem)));
  }
  passes.run(module, modules);
}

void optimize(llvm::Module& module, const Arch& arch, bool fully, const llvm::StringSet<>& finished,
              const Extension& extend) {
  if (!fully) {
    finish_products_at_once(module);
    drop_register_trades(module);
  }
  run_guarded(module, arch,
              fully ? "default<O3>"
                    : "globaldce,always-inline,function(lower-constant-intrinsics,lower-expect,sroa,sccp,"
                      "simplifycfg,dce),globaldce",
              finished, extend);
  if (fully) repeat_fences(module);
}

void simplify(llvm::Module& module, const Arch& arch, const llvm::StringSet<>& finished,
              const Extension& extend) {
  run_guarded(module, arch, "thinlto-pre-link<O3>", finished, extend);
}

}  // namespace oxide::backend
