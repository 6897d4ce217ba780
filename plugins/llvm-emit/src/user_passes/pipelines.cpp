#include "user_passes/pipelines.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>

#include <oxide/backend/module.hpp>
#include <oxide/compile_options.hpp>
#include <oxide/support/text.hpp>
#include <oxide/user_passes.hpp>

#include "optimizations/optimizations.hpp"
#include "user_passes/facts.hpp"
#include "user_passes/interfaces.hpp"

namespace oxide::llvm_emit {
namespace {

constexpr const char* plugins_option = "llvm_plugins";
constexpr const char* before_option = "llvm_passes_before";
constexpr const char* instead_option = "llvm_passes";
constexpr const char* after_option = "llvm_passes_after";

// LLVM takes a blank to be part of a name, but a long pipeline in YAML has some after its commas.
std::string pipeline_of(Value option) {
  std::string text;
  int depth = 0;
  for (const char letter : option.text()) {
    depth += (letter == '<' ? 1 : 0) - (letter == '>' ? 1 : 0);
    if (depth > 0 || !llvm::isSpace(letter)) text += letter;
  }
  return text;
}

void parse_pipelines(const Context& context, const std::vector<backend::Extension>& extensions) {
  for (const char* name : {before_option, instead_option, after_option}) {
    const Value option = context.option(name);
    if (!has_pipeline(option)) continue;
    llvm::PassInstrumentationCallbacks callbacks;
    llvm::PassBuilder builder(nullptr, {}, std::nullopt, &callbacks);
    for (const backend::Extension& extend : extensions) extend(builder);
    llvm::ModulePassManager passes;
    if (llvm::Error problem = builder.parsePassPipeline(passes, pipeline_of(option))) {
      throw ConfigError(
          option, concat("`", name, "`: ", llvm::StringRef(llvm::toString(std::move(problem))).trim().str()),
          "write it as for `opt -passes`, such as `function(instcombine,dce),globaldce`; a "
          "plugin's pass needs its file in `llvm_plugins`");
    }
  }
}

std::vector<llvm::Function*> functions_of(llvm::Module& module) {
  const auto all = llvm::make_pointer_range(module);
  return {all.begin(), all.end()};
}

/// Steps in after each pass of a plugin, wherever in a pipeline it is.
class PluginWatch {
 public:
  explicit PluginWatch(llvm::Module& module) : module_(module) {}

  void attach(llvm::PassInstrumentationCallbacks& callbacks) {
    // Other passes would crash on what is not valid.
    callbacks.registerShouldRunOptionalPassCallback(
        [this](llvm::StringRef, const llvm::Any&) { return problem_.empty(); });
    callbacks.registerAfterPassCallback(
        [this](llvm::StringRef pass, const llvm::Any& unit, const llvm::PreservedAnalyses& preserved) {
          if (!is_from_plugin(pass)) return;
          saw_plugin_ = true;
          if (!preserved.areAllPreserved() && problem_.empty()) review(pass, unit);
        });
  }

  bool saw_plugin() const { return saw_plugin_; }
  const std::string& problem() const { return problem_; }

 private:
  bool is_from_plugin(llvm::StringRef pass) {
    return !pass.starts_with("oxide::llvm_emit::") && !pass.starts_with("oxide::backend::") &&
           !llvm::isSpecialPass(pass, {"PassManager", "PassAdaptor", "DevirtSCCRepeatedPass",
                                       "RequireAnalysisPass", "InvalidateAnalysisPass"}) &&
           stock_names_.getPassNameForClassName(pass).empty();
  }

  void review(llvm::StringRef pass, const llvm::Any& unit) {
    const llvm::Function* only = nullptr;
    if (const auto* function = llvm::any_cast<const llvm::Function*>(&unit)) only = *function;
    if (const auto* loop = llvm::any_cast<const llvm::Loop*>(&unit)) only = (*loop)->getHeader()->getParent();
    std::vector<llvm::Function*> changed;
    if (only != nullptr) {
      changed.push_back(const_cast<llvm::Function*>(only));
    } else if (const auto* component = llvm::any_cast<const llvm::LazyCallGraph::SCC*>(&unit)) {
      for (llvm::LazyCallGraph::Node& node : **component) changed.push_back(&node.getFunction());
    } else {
      changed = functions_of(module_);
    }
    std::string findings;
    llvm::raw_string_ostream out(findings);
    const auto is_broken = [&](const llvm::Function* each) { return llvm::verifyFunction(*each, &out); };
    if (llvm::any_of(changed, is_broken)) {
      problem_ = concat("the pass `", pass.str(), "` left invalid LLVM IR:\n",
                        llvm::StringRef(findings).trim().str());
      return;
    }
    forget_facts(changed);
  }

  llvm::Module& module_;
  llvm::PassInstrumentationCallbacks stock_names_;
  llvm::PassBuilder stock_{nullptr, {}, std::nullopt, &stock_names_};  ///< Fills in those names.
  bool saw_plugin_ = false;
  std::string problem_;
};

// GlobalsAA remembers which functions touch which variables, whatever a later pass says that it changed.
void switch_off_global_analyses() {
  if (llvm::cl::Option* flag = llvm::cl::getRegisteredOptions().lookup("enable-global-analyses"))
    flag->addOccurrence(0, flag->ArgStr, "false");
}

}  // namespace

std::vector<Option> user_pass_options() {
  return {pass_plugins_option(Framework::llvm),
          {before_option, OXIDE_TYPE_STRING, "Passes to run before the optimization, as for `opt -passes`."},
          {instead_option, OXIDE_TYPE_STRING, "Passes to run in place of the optimization."},
          {after_option, OXIDE_TYPE_STRING, "Passes to run after the optimization."}};
}

void check_user_passes(const Context& context) {
  if (!context.option(plugins_option).items().empty()) return;
  std::vector<backend::Extension> own;
  for (const Optimization& optimization : optimizations()) own.emplace_back(optimization.schedule);
  parse_pipelines(context, own);
}

UserPasses::UserPasses(const Context& context, const Arch& arch, backend::Extension own)
    : context_(context), arch_(arch), own_(std::move(own)) {
  for (const PassPluginFile& plugin : load_pass_plugins(context, Framework::llvm)) {
    const llvm::PassPluginLibraryInfo info =
        reinterpret_cast<llvm::PassPluginLibraryInfo (*)()>(plugin.entry)();
    require_api_version(plugin, info.APIVersion, LLVM_PLUGIN_API_VERSION);
    if (info.PreCodeGenCallback != nullptr)
      context.warn("this plugin's PreCodeGenCallback is not called, since llvm-emit generates no code",
                   plugin.file);
    if (info.RegisterPassBuilderCallbacks != nullptr)
      plugins_.emplace_back(info.RegisterPassBuilderCallbacks);
  }
  if (!plugins_.empty()) switch_off_global_analyses();
  std::vector<backend::Extension> all = plugins_;
  all.insert(all.begin(), own_);
  parse_pipelines(context, all);
}

void UserPasses::run_before(llvm::Module& module) const {
  run_option(module, before_option);
}

void UserPasses::run_after(llvm::Module& module) const {
  run_option(module, after_option);
}

bool UserPasses::keeps_o3() const {
  const Value instead = context_.option(instead_option);
  return optimizes(context_) && (!has_pipeline(instead) || pipeline_of(instead) == "default<O3>");
}

void UserPasses::optimize(llvm::Module& module) const {
  if (keeps_o3() && !plugins_.empty()) {
    supervise(module, plugins_option, own_,
              [&](const backend::Extension& all) { backend::optimize(module, arch_, true, {}, all); });
    return;
  }
  backend::optimize(module, arch_, keeps_o3(), {}, own_);
  if (keeps_o3()) return;
  if (has_pipeline(context_.option(instead_option))) {
    run_option(module, instead_option);
  } else if (!plugins_.empty()) {
    // It has little but the extension points.
    supervise(module, plugins_option, {}, [&](const backend::Extension& all) {
      backend::run_guarded(module, arch_, "default<O0>", {}, all);
    });
  }
}

void UserPasses::run_option(llvm::Module& module, const char* option) const {
  if (!has_pipeline(context_.option(option))) return;
  supervise(module, option, own_, [&](const backend::Extension& all) {
    backend::run_guarded(module, arch_, pipeline_of(context_.option(option)), {}, all);
  });
}

void UserPasses::supervise(llvm::Module& module, const char* option, const backend::Extension& own,
                           Runner run) const {
  const Interfaces interfaces(module);
  PluginWatch watch(module);
  run([&](llvm::PassBuilder& builder) {
    if (own) own(builder);
    for (const backend::Extension& plugin : plugins_) plugin(builder);
    if (!plugins_.empty()) watch.attach(*builder.getPassInstrumentationCallbacks());
  });
  if (!watch.problem().empty()) throw Error(watch.problem());
  backend::verify(module, concat("the module after `", option, "`"));
  interfaces.require_kept(module, concat("a pass of `", option, "`"));
  if (!watch.saw_plugin()) return;
  // Once more, for a pass that claims to have changed nothing.
  forget_facts(functions_of(module));
  if (optimizes(context_))
    backend::run_guarded(module, arch_, "cgscc(function-attrs),rpo-function-attrs", {}, {});
}

}  // namespace oxide::llvm_emit
