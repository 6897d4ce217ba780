#include <mlir/IR/Verifier.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Transforms/Passes.h>

#include <oxide/compile_options.hpp>
#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "diagnostics.hpp"
#include "import/globals.hpp"
#include "import/importer.hpp"
#include "import/kernel.hpp"
#include "import/kernel_attributes.hpp"
#include "import/linking.hpp"
#include "lower/linking.hpp"
#include "passes/passes.hpp"
#include "user_passes.hpp"

namespace oxide::mir {
namespace {

namespace fs = std::filesystem;

bool reports_panics(const Context& context) {
  const Value chosen = context.option("panic");
  if (chosen.present()) return chosen.text() == "report";
  return !context.option("release").flag() && !context.option("optix").flag();
}

void check(Context& context) {
  if (context.option("optix").flag() && reports_panics(context)) {
    throw ConfigError(context.option("panic"),
                      "`panic: report` does not go with `optix`, which aborts at once", "leave `panic` out");
  }
  check_user_passes(context);
}

class Compilation {
 public:
  explicit Compilation(Context& context)
      : context_(context),
        user_passes_(context),
        program_(context.input().path),
        base_(context.work_dir() / program_.root()["crate"].text()),
        mlir_(mlir::MLIRContext::Threading::DISABLED) {
    mlir_.loadDialect<MirDialect>();
    mlir_.printOpOnDiagnostic(true);
    mlir_.getDiagEngine().registerHandler([this](mlir::Diagnostic& diagnostic) {
      llvm::raw_string_ostream out(complaints_);
      out << '\n' << diagnostic.getLocation() << ": " << diagnostic;
      for (const mlir::Diagnostic& note : diagnostic.getNotes()) out << "\n  " << note;
    });
  }

  void run() {
    choose_exports();
    std::vector<Rejection> rejections = import(reports_panics(context_));
    if (!rejections.empty() && !exports_.empty() && has_kernels()) {
      withhold_rejected_exports();
      rejections = import(reports_panics(context_));
    }
    if (!rejections.empty()) accept_traps_or_fail(render(rejections, program_));
    for (const std::string& warning : warnings_) context_.warn(warning);
    // Only now, because an error's call chain needs the functions apart.
    run_passes([](mlir::PassManager& passes) { passes.addPass(create_loop_tail_calls()); });
    user_passes_.run_before_lowering(*module_);
    const fs::path manifest = write_manifest(Reachability(*module_));
    context_.publish("mir", print(".mir.mlir"));
    run_passes([](mlir::PassManager& passes) { passes.addPass(create_lower_to_llvm()); });
    user_passes_.run_after_lowering(*module_);
    context_.publish("pliron", print(".mlir"), manifest);
  }

 private:
  bool has_kernels() const { return !program_.root().list("kernels").empty(); }

  void choose_exports() {
    std::string reasons;
    for (const Node exported : program_.root().list("exports")) {
      if (std::string reason = why_withheld(program_, exported); !reason.empty()) {
        reasons += concat("\n  `", exported["name"].text(), "`: ", reason);
        withheld_.push_back({std::string(exported["name"].text()), std::move(reason)});
      } else {
        exports_.push_back(exported);
      }
    }
    if (has_kernels() || !exports_.empty() || withheld_.empty()) return;
    // In a program, such functions are there for other crates' kernels to call.
    if (program_.root().has("single_source")) return;
    throw Error(concat('`', program_.root()["crate"].text(),
                       "` has no kernel, and none of its `#[device]` functions can be exported", reasons));
  }

  // A function that no kernel calls must not keep the kernels from compiling.
  void withhold_rejected_exports() {
    import(false);
    for (FuncOp function : module_->getOps<FuncOp>()) {
      if (!function.isPublic() || !linked_type(function)) continue;
      const std::vector<Rejection> rejections = Reachability(*module_, function).rejections();
      if (rejections.empty()) continue;
      const std::string name = linked_symbol(function).str();
      const std::string& help = rejections[0].help;
      withheld_.push_back(
          {name, concat(rejections[0].what, " is not supported", help.empty() ? "" : "; " + help)});
      warnings_.push_back(concat("`#[device] fn ", name, "` is not exported: ", withheld_.back().reason));
      std::erase_if(exports_, [&](Node exported) { return exported["name"].text() == name; });
    }
  }

  std::vector<Rejection> import(bool report_panics) {
    reports_panics_ = report_panics;
    module_ = mlir::ModuleOp::create(mlir::UnknownLoc::get(&mlir_));
    const ImportOptions options{.override_libm = context_.option("override_libm").flag(),
                                .report_panics = report_panics,
                                .exports = exports_};
    Importer(program_, *module_, options).import_kernels();
    require(mlir::verify(*module_));
    run_passes([&](mlir::PassManager& passes) {
      passes.addPass(create_fold_panics());
      passes.addPass(mlir::createSymbolDCEPass());
      passes.addPass(create_localize_statics());
      passes.addNestedPass<FuncOp>(create_split_locals());
      passes.addNestedPass<FuncOp>(mlir::createMem2Reg());
      if (context_.option("use_constant_memory_space").flag()) passes.addPass(create_place_constants());
    });
    expose_statics(*module_);
    return Reachability(*module_).rejections();
  }

  // What compiles in release must compile in debug, even if a panic's message needs more than a GPU has.
  void accept_traps_or_fail(const std::string& errors) {
    const bool traps_would_do = reports_panics_ && import(false).empty();
    if (traps_would_do && !context_.option("panic").present()) {
      context_.warn(
          "a panic's message needs what a GPU cannot do, so panics only trap; `panic: report` shows what");
      return;
    }
    context_.verbatim(errors);
    throw Error(concat("could not compile `", program_.root()["crate"].text(), "` for the GPU"),
                traps_would_do ? "only a panic's message needs this: set `panic: trap`" : "");
  }

  fs::path print(std::string_view extension) {
    std::string text;
    llvm::raw_string_ostream out(text);
    module_->print(out, mlir::OpPrintingFlags().enableDebugInfo().assumeVerified());
    fs::path path = concat(base_.string(), extension);
    write_file(path, text + '\n');
    return path;
  }

  void require(mlir::LogicalResult result) {
    if (result.succeeded()) return;
    std::string text;
    llvm::raw_string_ostream out(text);
    module_->print(out, mlir::OpPrintingFlags().enableDebugInfo().printGenericOpForm());
    write_file(context_.work_dir() / "invalid.mlir", text);
    throw Malformed("the IR, kept as invalid.mlir, does not verify:" + complaints_);
  }

  void run_passes(llvm::function_ref<void(mlir::PassManager&)> add) {
    mlir::PassManager passes(&mlir_);
    passes.enableVerifier(false);
    add(passes);
    require(passes.run(*module_));
    require(mlir::verify(*module_));
  }

  fs::path write_manifest(const Reachability& reachability) {
    const mlir::SymbolTable symbols(*module_);
    manifest::Manifest described{std::string(program_.root()["arch"].text()), {}};
    described.globals = describe_exposed_statics(program_, *module_);
    described.reports_panics = reports_panics_;
    described.withheld = withheld_;
    for (const Node node : program_.root().list("kernels")) {
      manifest::Kernel& kernel = described.kernels.emplace_back();
      kernel.name = node["name"].text();
      kernel.launch = launch_rules(program_, node);
      kernel.dynamic_stack = reachability.has_dynamic_stack(symbols.lookup<FuncOp>(kernel.name));
      for (const KernelParameter& parameter : kernel_parameters(program_, node)) {
        kernel.parameters.push_back(describe(parameter));
      }
    }
    fs::path path = concat(base_.string(), ".mlir.manifest.json");
    manifest::write(path, described);
    return path;
  }

  Context& context_;
  UserPasses user_passes_;
  Program program_;
  fs::path base_;
  std::string complaints_;
  std::vector<Node> exports_;
  std::vector<manifest::Withheld> withheld_;
  std::vector<std::string> warnings_;
  bool reports_panics_ = false;
  mlir::MLIRContext mlir_;
  mlir::OwningOpRef<mlir::ModuleOp> module_;
};

void run(Context& context) {
  try {
    Compilation(context).run();
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    const bool is_index = dynamic_cast<const std::out_of_range*>(&error) != nullptr;
    throw Error(
        concat("cannot import ", context.input().path.string(), ": ",
               is_index ? "an index is out of range" : error.what()),
        "unless that file was edited, this is a bug in oxide-pipeline: please report it with the file");
  }
}

std::vector<Option> own_options() {
  std::vector<Option> options{
      {.name = "panic",
       .type = OXIDE_TYPE_CHOICE,
       .help = "`report` shows a panic's message, line and thread; `trap` costs one instruction. "
               "Default: `trap` if `release`.",
       .choices = {"report", "trap"}},
      {"override_libm", OXIDE_TYPE_BOOL, "Calls into the `libm` crate become libdevice calls.", "true"},
      {"use_constant_memory_space", OXIDE_TYPE_BOOL,
       "Immutable statics go to constant memory, as many as fit in its 64 KB.", "false"}};
  std::ranges::move(user_pass_options(), std::back_inserter(options));
  return options;
}

Stage stage() {
  return {
      .name = "ir-pliron",
      .help =
          "Imports MIR into the mir dialect, promotes locals to SSA values, and lowers to the llvm and nvvm "
          "dialects.",
      .flags = OXIDE_STAGE_CACHEABLE,
      .input_kinds = {"mir"},
      .outputs = {{"pliron", "pliron", "MLIR in the llvm and nvvm dialects."},
                  {"mir", "mir-dialect", "MLIR in the mir dialect, just before lowering."}},
      .options = compile_options({"release", "optix"}, own_options()),
      .run = run,
      .check = check,
  };
}

}  // namespace
}  // namespace oxide::mir

OXIDE_PLUGIN(oxide::mir::stage())
