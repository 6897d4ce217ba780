#include "user_passes.hpp"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/LLVMIR/Transforms/InlinerInterfaceImpl.h>
#include <mlir/IR/Verifier.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Pass/PassInstrumentation.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Tools/Plugins/PassPlugin.h>

#include <map>
#include <mutex>
#include <oxide/support/text.hpp>
#include <oxide/user_passes.hpp>

#include "dialect/dialect.hpp"

namespace oxide::mir {
namespace {

constexpr const char* before_option = "mlir_passes_before";
constexpr const char* after_option = "mlir_passes_after";

void register_stock_passes() {
  static std::once_flag once;
  std::call_once(once, mlir::registerAllPasses);
}

void parse(Value option, mlir::OpPassManager& passes) {
  register_stock_passes();
  const std::string written = option.text();
  llvm::StringRef text = llvm::StringRef(written).trim();
  // mlir-opt needs this around a pipeline. Here it would mean modules inside the module, and run nothing.
  if (llvm::StringRef inner = text; inner.consume_front("builtin.module")) {
    inner = inner.ltrim();
    if (inner.consume_front("(") && inner.consume_back(")")) text = inner;
  }
  std::string problem;
  llvm::raw_string_ostream out(problem);
  if (mlir::succeeded(mlir::parsePassPipeline(text, passes, out))) return;
  // The rest repeats the text, which the engine shows.
  llvm::StringRef reason = llvm::StringRef(problem).trim().split('\n').first;
  if (reason.contains("error: ")) reason = reason.split("error: ").second;
  throw ConfigError(
      option, concat("`", option.key(), "`: ", reason.str()),
      "write it as for `mlir-opt -pass-pipeline`, such as `canonicalize,cse`; a plugin's pass needs "
      "its file in `mlir_plugins`");
}

void parse_pipelines(const Context& context) {
  for (const char* name : {before_option, after_option}) {
    if (!has_pipeline(context.option(name))) continue;
    mlir::OpPassManager passes(mlir::ModuleOp::getOperationName(), mlir::OpPassManager::Nesting::Implicit);
    parse(context.option(name), passes);
  }
}

// llvm-emit reads them, and checks that they fit the last parameters.
std::size_t count_declared_buffers(mlir::Operation* kernel) {
  auto lowered = mlir::dyn_cast<mlir::LLVM::LLVMFuncOp>(kernel);
  if (!lowered || !lowered.getPassthroughAttr()) return 0;
  return llvm::count_if(lowered.getPassthroughAttr(), [](mlir::Attribute attribute) {
    const auto pair = mlir::dyn_cast<mlir::ArrayAttr>(attribute);
    const auto name = pair && !pair.empty() ? mlir::dyn_cast<mlir::StringAttr>(pair[0]) : nullptr;
    return name && name.strref().starts_with(buffer_attribute_prefix);
  });
}

// Each kernel's parameters, without appended buffers.
std::map<std::string, std::vector<mlir::Type>> kernel_signatures(mlir::ModuleOp module) {
  std::map<std::string, std::vector<mlir::Type>> signatures;
  for (auto function : module.getOps<mlir::FunctionOpInterface>()) {
    auto own = mlir::dyn_cast<FuncOp>(*function);
    if (function.isExternal() || !(own ? own.getKernel() : function->hasAttr("nvvm.kernel"))) continue;
    const llvm::ArrayRef<mlir::Type> types = function.getArgumentTypes();
    signatures[function.getName().str()] =
        types.drop_back(std::min(types.size(), count_declared_buffers(function)));
  }
  return signatures;
}

std::string describe(const mlir::Diagnostic& diagnostic) {
  auto place = diagnostic.getLocation()->findInstanceOf<mlir::FileLineColLoc>();
  std::string text = diagnostic.str();
  if (place)
    text = concat(place.getFilename().str(), ":", place.getLine(), ":", place.getColumn(), ": ", text);
  for (const mlir::Diagnostic& note : diagnostic.getNotes()) text += "\n  " + note.str();
  return text;
}

struct LastPass : mlir::PassInstrumentation {
  explicit LastPass(std::string& name) : name(name) {}
  void runBeforePass(mlir::Pass* pass, mlir::Operation*) override {
    // What only nests passes has none.
    if (!pass->getArgument().empty()) name = pass->getArgument();
  }
  std::string& name;
};

}  // namespace

std::vector<Option> user_pass_options() {
  return {pass_plugins_option(Framework::mlir),
          {before_option, OXIDE_TYPE_STRING,
           "Passes to run before lowering, on the mir dialect, as for `mlir-opt -pass-pipeline`."},
          {after_option, OXIDE_TYPE_STRING, "Passes to run after lowering, on the llvm and nvvm dialects."}};
}

void check_user_passes(const Context& context) {
  if (context.option("mlir_plugins").items().empty()) parse_pipelines(context);
}

UserPasses::UserPasses(const Context& context) : context_(context) {
  for (const PassPluginFile& plugin : load_pass_plugins(context, Framework::mlir)) {
    const mlir::PassPluginLibraryInfo info =
        reinterpret_cast<mlir::PassPluginLibraryInfo (*)()>(plugin.entry)();
    require_api_version(plugin, info.apiVersion, MLIR_PLUGIN_API_VERSION);
    if (info.registerPassRegistryCallbacks == nullptr)
      throw ConfigError(plugin.file, plugin.file.text() + " has no function that registers its passes");
    // Its own pipelines may name them.
    register_stock_passes();
    info.registerPassRegistryCallbacks();
  }
  parse_pipelines(context);
}

void UserPasses::run_before_lowering(mlir::ModuleOp module) const {
  if (has_pipeline(context_.option(before_option))) run(module, context_.option(before_option));
}

void UserPasses::run_after_lowering(mlir::ModuleOp module) const {
  if (!has_pipeline(context_.option(after_option))) return;
  mlir::DialectRegistry registry;
  mlir::LLVM::registerInlinerInterface(registry);
  module.getContext()->appendDialectRegistry(registry);
  // MLIR does not read constraints, and would merge two of these across a store.
  module.walk([](mlir::LLVM::InlineAsmOp assembly) {
    if (assembly.getConstraints().contains("~{memory}")) assembly.setHasSideEffects(true);
  });
  run(module, context_.option(after_option));
  // MLIR 22 crashes as it makes line tables, if what was inlined had no place.
  module.walk([](mlir::Operation* op) {
    if (!op->getLoc()->findInstanceOf<mlir::CallSiteLoc>()) return;
    const auto place = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
    op->setLoc(place ? mlir::Location(place) : mlir::UnknownLoc::get(op->getContext()));
  });
}

void UserPasses::run(mlir::ModuleOp module, Value option) const {
  std::vector<std::string> errors;
  const mlir::ScopedDiagnosticHandler handler(module.getContext(), [&](const mlir::Diagnostic& diagnostic) {
    switch (diagnostic.getSeverity()) {
      case mlir::DiagnosticSeverity::Error: errors.push_back(describe(diagnostic)); break;
      case mlir::DiagnosticSeverity::Warning: context_.warn(describe(diagnostic)); break;
      default: context_.info(describe(diagnostic));
    }
  });
  const auto signatures = kernel_signatures(module);
  std::string last;
  mlir::PassManager passes(module->getName(), mlir::OpPassManager::Nesting::Implicit);
  passes.addInstrumentation(std::make_unique<LastPass>(last));
  parse(option, passes);
  // The manager does not verify after a pass that claims to have changed nothing.
  if (mlir::failed(passes.run(module)) || mlir::failed(mlir::verify(module))) {
    errors.insert(errors.begin(),
                  concat("`", option.key(), "` failed", last.empty() ? "" : " at `" + last + "`"));
    throw Error(join(errors, "\n"));
  }
  if (last.empty()) {
    context_.warn(
        "no pass of this pipeline ran: a function is a `mir.func` before lowering, and an `llvm.func` after",
        option);
  }
  const auto now = kernel_signatures(module);
  for (const auto& [name, types] : signatures) {
    const auto kept = now.find(name);
    if (kept != now.end() && kept->second == types) continue;
    throw Error(
        concat("a pass of `", option.key(), kept == now.end() ? "` removed" : "` changed the parameters of",
               " the kernel `", name, "`"),
        "docs/passes.md says what a pass may change");
  }
}

}  // namespace oxide::mir
