// Passes that do what instrumenting ones do, with no care for what LLVM has inferred, and some that do wrong.
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>

#include <cstdlib>

namespace {

using Builder = llvm::IRBuilder<>;

void add_one(Builder& builder, llvm::Value* address) {
  builder.CreateStore(
      builder.CreateAdd(builder.CreateLoad(builder.getInt32Ty(), address), builder.getInt32(1)), address);
}

/// So that a plugin's analyses are known to be registered.
struct FindCounter : llvm::AnalysisInfoMixin<FindCounter> {
  struct Result {
    llvm::GlobalVariable* counter;
  };
  static Result run(llvm::Function& function, llvm::FunctionAnalysisManager&) {
    return {function.getParent()->getNamedGlobal("STEPS")};
  }
  static inline llvm::AnalysisKey Key;  // NOLINT(readability-identifier-naming): LLVM looks for this name.
};

/// Adds 1 to STEPS whenever a function starts or returns.
struct CountSteps : llvm::PassInfoMixin<CountSteps> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    llvm::GlobalVariable* counter = analyses.getResult<FindCounter>(function).counter;
    Builder builder(&*function.getEntryBlock().getFirstInsertionPt());
    add_one(builder, counter);
    for (llvm::BasicBlock& block : function) {
      builder.SetInsertPoint(block.getTerminator());
      if (llvm::isa<llvm::ReturnInst>(block.getTerminator())) add_one(builder, counter);
    }
    return llvm::PreservedAnalyses::none();
  }
};

llvm::Function& append_pointer(llvm::Function& old) {
  llvm::SmallVector<llvm::Type*> types(old.getFunctionType()->params());
  types.push_back(llvm::PointerType::getUnqual(old.getContext()));
  llvm::Function* kernel = llvm::Function::Create(llvm::FunctionType::get(old.getReturnType(), types, false),
                                                  old.getLinkage(), "", old.getParent());
  kernel->copyAttributesFrom(&old);
  kernel->takeName(&old);
  kernel->splice(kernel->begin(), &old);
  for (llvm::Argument& each : old.args()) each.replaceAllUsesWith(kernel->getArg(each.getArgNo()));
  old.eraseFromParent();
  return *kernel;
}

/// Changes the first kernel as its name says. It mostly claims to have changed nothing, as many a first pass
/// does.
struct Edit : llvm::PassInfoMixin<Edit> {
  explicit Edit(llvm::StringRef how) : how(how) {}

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    llvm::Function& kernel = *llvm::find_if(module, [](const llvm::Function& each) {
      return each.getCallingConv() == llvm::CallingConv::PTX_Kernel;
    });
    Builder builder(&*kernel.getEntryBlock().getFirstInsertionPt());
    if (how == "write-input") add_one(builder, kernel.getArg(0));
    if (how == "recurse") {
      llvm::Function& helper = *module.getFunction("helper");
      builder.SetInsertPoint(&*helper.getEntryBlock().getFirstInsertionPt());
      builder.CreateCall(&helper, {helper.getArg(0)})->setCallingConv(helper.getCallingConv());
    }
    if (how == "break") {
      builder.CreateRetVoid();
      return llvm::PreservedAnalyses::none();
    }
    if (how == "break-quietly") builder.CreateRetVoid();
    if (how == "append") {
      llvm::Function& longer = append_pointer(kernel);
      add_one(builder, longer.getArg(longer.arg_size() - 1));
      if (const char* text = std::getenv("DECLARATION"))
        longer.addFnAttr("oxide-buffer.b" + std::to_string(longer.arg_size() - 1), text);
      return llvm::PreservedAnalyses::none();
    }
    return llvm::PreservedAnalyses::all();
  }

  std::string how;
};

void register_passes(llvm::PassBuilder& builder) {
  using Inner = llvm::ArrayRef<llvm::PassBuilder::PipelineElement>;
  builder.registerAnalysisRegistrationCallback(
      [](llvm::FunctionAnalysisManager& analyses) { analyses.registerPass([] { return FindCounter(); }); });
  builder.registerPipelineParsingCallback([](llvm::StringRef name, llvm::FunctionPassManager& passes, Inner) {
    if (name == "count-steps") passes.addPass(CountSteps());
    return name == "count-steps";
  });
  builder.registerPipelineParsingCallback([](llvm::StringRef name, llvm::ModulePassManager& passes, Inner) {
    if (!name.consume_front("edit-")) return false;
    passes.addPass(Edit(name));
    return true;
  });

  const char* variable = std::getenv("EXTENSION_POINT");
  const std::string point = variable != nullptr ? variable : "";
  const auto count = [](llvm::ModulePassManager& passes, auto...) {
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(CountSteps()));
  };
  if (point == "start") builder.registerPipelineStartEPCallback(count);
  if (point == "early") builder.registerOptimizerEarlyEPCallback(count);
  if (point == "last") builder.registerOptimizerLastEPCallback(count);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): LLVM looks for this name.
extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "test-passes", "1", register_passes};
}
