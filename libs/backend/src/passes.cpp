#include "oxide/backend/passes.hpp"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <oxide/plugin.hpp>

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

}  // namespace

void run_passes(llvm::Module& module, const Arch& arch, llvm::StringRef pipeline) {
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

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  // Given the machine itself, the builder would add NVPTX's passes, which assume that llc follows.
  llvm::PassBuilder builder(nullptr, tuning, std::nullopt, &callbacks);
  functions.registerPass([&] { return machine->getTargetIRAnalysis(); });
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

void optimize(llvm::Module& module, const Arch& arch, bool fully) {
  run_passes(module, arch,
             fully ? "default<O3>"
                   : "globaldce,always-inline,function(lower-constant-intrinsics,lower-expect,sroa,sccp,"
                     "simplifycfg,dce),globaldce");
}

}  // namespace oxide::backend
