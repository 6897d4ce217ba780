// The LLVM pass `count-traffic`. It appends a buffer to each kernel, with two counters for each source line:
// the bytes that it loaded, and those that it stored. It does not see inside inline PTX or libdevice.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <map>
#include <string>
#include <vector>

namespace {

constexpr unsigned global_memory = 1;
constexpr llvm::Align word = llvm::Align::Constant<8>();

struct Access {
  llvm::Instruction* instruction;
  llvm::Value* bytes;
  std::size_t counter;
};

bool is_library(const llvm::DILocation& place) {
  const llvm::StringRef folder = place.getDirectory();
  return folder.contains("/library/core/") || folder.contains("/library/alloc/") ||
         folder.contains("/cuda-device/");
}

// The line that inlined library code came from, or with no line tables the function.
std::string place_of(const llvm::Instruction& instruction) {
  const llvm::DILocation* place = instruction.getDebugLoc();
  if (place == nullptr) return llvm::demangle(instruction.getFunction()->getName());
  while (is_library(*place) && place->getInlinedAt() != nullptr) place = place->getInlinedAt();
  return (place->getFilename() + ":" + llvm::Twine(place->getLine())).str();
}

class Survey {
 public:
  explicit Survey(llvm::Module& module) {
    for (llvm::Function& function : module) {
      for (llvm::Instruction& instruction : llvm::instructions(function)) visit(instruction);
    }
  }

  const std::vector<Access>& accesses() const { return accesses_; }
  std::size_t counters() const { return 2 * numbers_.size(); }
  /// A line of text for each pair of counters.
  const std::string& places() const { return places_; }

 private:
  enum Direction : std::uint8_t { loaded, stored };

  void visit(llvm::Instruction& instruction) {
    const auto size_of = [&](const llvm::Value* value) {
      return llvm::IRBuilder<>(&instruction)
          .getInt64(instruction.getDataLayout().getTypeStoreSize(value->getType()));
    };
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
      add(instruction, loaded, load->getPointerOperand(), size_of(load));
    } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
      add(instruction, stored, store->getPointerOperand(), size_of(store->getValueOperand()));
    } else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
      for (const Direction each : {loaded, stored})
        add(instruction, each, instruction.getOperand(0), size_of(instruction.getOperand(1)));
    } else if (auto* bulk = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
      add(instruction, stored, bulk->getDest(), bulk->getLength());
      if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(bulk))
        add(instruction, loaded, copy->getSource(), copy->getLength());
    }
  }

  void add(llvm::Instruction& instruction, Direction direction, const llvm::Value* address,
           llvm::Value* bytes) {
    // A function's own variables and by-value parameters are mostly in registers by the time that it runs.
    const llvm::Value* object = llvm::getUnderlyingObject(address);
    const auto* parameter = llvm::dyn_cast<llvm::Argument>(object);
    if (llvm::isa<llvm::AllocaInst>(object) || (parameter != nullptr && parameter->hasByValAttr())) return;
    const auto [known, is_new] = numbers_.try_emplace(place_of(instruction), numbers_.size());
    if (is_new) places_ += known->first + '\n';
    accesses_.push_back({&instruction, bytes, (2 * known->second) + direction});
  }

  std::vector<Access> accesses_;
  std::map<std::string, std::size_t> numbers_;
  std::string places_;
};

// A function's type cannot change, so its body moves to a new one.
llvm::Argument& append_parameter(llvm::Function& old, llvm::Type* type) {
  llvm::SmallVector<llvm::Type*> parameters(old.getFunctionType()->params());
  parameters.push_back(type);
  llvm::Function* kernel = llvm::Function::Create(
      llvm::FunctionType::get(old.getReturnType(), parameters, false), old.getLinkage(), "", old.getParent());
  kernel->copyAttributesFrom(&old);
  kernel->copyMetadata(&old, 0);
  kernel->takeName(&old);
  kernel->splice(kernel->begin(), &old);
  for (llvm::Argument& parameter : old.args())
    parameter.replaceAllUsesWith(kernel->getArg(parameter.getArgNo()));
  old.replaceAllUsesWith(kernel);
  old.eraseFromParent();
  return *kernel->getArg(parameters.size() - 1);
}

// llvm-emit copies this into the manifest, and runtime-launch then supplies the buffer.
void declare_buffer(llvm::Argument& parameter, const Survey& survey) {
  const llvm::json::Value declaration =
      llvm::json::Object{{"version", 1},
                         {"parameter", parameter.getArgNo()},
                         {"element", "u64"},
                         {"count", survey.counters()},
                         {"description", llvm::json::fixUTF8(survey.places())}};
  parameter.getParent()->addFnAttr("oxide-buffer.traffic", llvm::formatv("{0}", declaration).str());
}

// Called functions find the buffer here, so that their signatures can stay. It starts at a spare one, for an
// exported function that another module's kernel calls.
llvm::GlobalVariable* add_buffer_variable(llvm::Module& module, std::size_t counters) {
  const auto add = [&](llvm::Constant* value, const char* name) {
    auto* variable = new llvm::GlobalVariable(value->getType(), false, llvm::GlobalValue::InternalLinkage,
                                              value, name, llvm::GlobalValue::NotThreadLocal, global_memory);
    variable->setAlignment(word);
    module.insertGlobalVariable(variable);
    return variable;
  };
  llvm::LLVMContext& context = module.getContext();
  llvm::GlobalVariable* spare =
      add(llvm::Constant::getNullValue(llvm::ArrayType::get(llvm::Type::getInt64Ty(context), counters)),
          "traffic_spare");
  return add(llvm::ConstantExpr::getAddrSpaceCast(spare, llvm::PointerType::getUnqual(context)),
             "traffic_buffer");
}

struct CountTraffic : llvm::PassInfoMixin<CountTraffic> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    constexpr auto relaxed = llvm::AtomicOrdering::Monotonic;
    const Survey survey(module);
    llvm::GlobalVariable* variable = add_buffer_variable(module, survey.counters());
    llvm::IRBuilder<> builder(module.getContext());
    const llvm::SyncScope::ID device = module.getContext().getOrInsertSyncScopeID("device");

    for (const auto& [instruction, bytes, counter] : survey.accesses()) {
      builder.SetInsertPoint(instruction);
      llvm::LoadInst* buffer = builder.CreateAlignedLoad(builder.getPtrTy(), variable, word);
      buffer->setAtomic(relaxed, device);
      llvm::Value* counters = builder.CreateAddrSpaceCast(buffer, builder.getPtrTy(global_memory));
      builder.CreateAtomicRMW(llvm::AtomicRMWInst::Add,
                              builder.CreateConstGEP1_64(builder.getInt64Ty(), counters, counter),
                              builder.CreateZExt(bytes, builder.getInt64Ty()), word, relaxed, device);
    }

    std::vector<llvm::Function*> kernels;
    for (llvm::Function& function : module) {
      if (!function.isDeclaration() && function.getCallingConv() == llvm::CallingConv::PTX_Kernel)
        kernels.push_back(&function);
    }
    for (llvm::Function* kernel : kernels) {
      llvm::Argument& buffer = append_parameter(*kernel, builder.getPtrTy());
      declare_buffer(buffer, survey);
      // Every thread stores the same address, so none has to wait for another.
      llvm::IRBuilder<> start(&*buffer.getParent()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      start.CreateAlignedStore(&buffer, variable, word)->setAtomic(relaxed, device);
    }
    return llvm::PreservedAnalyses::none();
  }

  // NOLINTNEXTLINE(readability-identifier-naming): LLVM looks for this name.
  static bool isRequired() { return true; }
};

bool parse_pass(llvm::StringRef name, llvm::ModulePassManager& passes,
                llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
  if (name == "count-traffic") passes.addPass(CountTraffic());
  return name == "count-traffic";
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): LLVM looks for this name.
extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "count-traffic", "1",
          [](llvm::PassBuilder& builder) { builder.registerPipelineParsingCallback(parse_pass); }};
}
