#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfo.h>

#include <oxide/backend/atomics.hpp>
#include <oxide/backend/module.hpp>
#include <oxide/backend/passes.hpp>
#include <oxide/backend/prepare.hpp>
#include <oxide/compile_options.hpp>
#include <oxide/support/files.hpp>

#include "annotate.hpp"
#include "dynamic_shared.hpp"
#include "optimizations/optimizations.hpp"
#include "stack.hpp"
#include "translate.hpp"
#include "unroll.hpp"
#include "user_passes/interfaces.hpp"
#include "user_passes/pipelines.hpp"

namespace oxide::llvm_emit {
namespace {

std::string bitcode_of(const llvm::Module& module) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  llvm::WriteBitcodeToFile(module, out);
  return bytes;
}

backend::Extension chosen_optimizations(const Context& context, const Arch& arch,
                                        bool only_to_count = false) {
  return [&context, &arch, only_to_count](llvm::PassBuilder& builder) {
    for (const Optimization& optimization : optimizations()) {
      if (only_to_count && !optimization.helps_to_count) continue;
      if (wants_optimization(context, optimization.name, arch.level >= optimization.least_arch))
        optimization.schedule(builder);
    }
  };
}

void run(Context& context) {
  const Artifact input = context.input();
  const Arch arch = target_arch(context, input);
  const UserPasses user_passes(context, arch, chosen_optimizations(context, arch));
  llvm::LLVMContext llvm_context;
  const std::unique_ptr<llvm::Module> module = translate(input.path, llvm_context);
  const DynamicShared dynamic_shared(*module);
  const Unrolling unrolling(*module);
  if (!wants_line_tables(context)) llvm::StripDebugInfo(*module);

  add_device_facts(*module);
  user_passes.run_before(*module);
  const bool inlines_all = context.option("optix").flag();
  const bool keeps_calls = !inlines_all && !optimizes(context);
  if (inlines_all) force_inlining(*module);
  if (keeps_calls) keep_constant_calls(*module);
  if (user_passes.keeps_o3()) {
    for (const std::string& warning : unrolling.apply(arch, chosen_optimizations(context, arch, true)))
      context.warn(warning);
  }
  unrolling.remove_markers();
  if (optimizes(context)) separate_exports(*module);
  user_passes.optimize(*module);
  if (keeps_calls) drop_inlining_demands(*module);
  if (optimizes(context)) {
    backend::keep_remaining_calls(*module);
  } else {
    backend::shrink_panic_paths(*module, arch);
    backend::inline_thin_wrappers(*module);
    backend::run_passes(*module, arch, "globaldce");
  }
  user_passes.run_after(*module);
  dynamic_shared.divide();
  backend::lower_atomics(*module);
  backend::keep_only_line_directives(*module);
  backend::verify(*module, "the optimized module");

  const std::string text = backend::to_text(*module);
  const std::filesystem::path path = context.work_dir() / "module.ll";
  write_file(path, text);
  if (const Value copy = context.option("emit_llvm_ir"); copy.present()) write_file(copy.path(), text);
  if (const Value copy = context.option("emit_llvm_bitcode"); copy.present()) {
    const std::string bitcode = bitcode_of(*module);
    for (const auto& file : {context.work_dir() / "module.bc", copy.path()}) write_file(file, bitcode);
  }
  const auto complete = [&](manifest::Manifest& described) {
    record_frames(*module, described);
    record_appended_buffers(*module, described);
  };
  context.publish("llvm-ir", path, pass_manifest_on(context, input, arch, complete));
}

std::vector<Option> own_options() {
  std::vector<Option> options{
      {"emit_llvm_ir", OXIDE_TYPE_OUTPUT_PATH, "Keep the module, as text, in this file."},
      {"emit_llvm_bitcode", OXIDE_TYPE_OUTPUT_PATH, "Keep the module, as bitcode, in this file."},
      gpu_optimizations_option()};
  for (const Optimization& optimization : optimizations())
    options.push_back({optimization.name, OXIDE_TYPE_BOOL, optimization.help});
  std::ranges::move(user_pass_options(), std::inserter(options, options.begin()));
  return options;
}

Stage stage() {
  return {.name = "llvm-emit",
          .help = "Translates lowered MLIR to the optimized LLVM module that both backends take.",
          .flags = OXIDE_STAGE_CACHEABLE,
          .input_kinds = {"pliron"},
          .outputs = {{"llvm-ir", "llvm-ir", "The module, as text."}},
          .options = compile_options({"arch", "release", "nvvm_opts", "debug", "generate_line_info", "optix"},
                                     own_options()),
          .run = run,
          .check = [](Context& context) { check_user_passes(context); }};
}

}  // namespace
}  // namespace oxide::llvm_emit

OXIDE_PLUGIN(oxide::llvm_emit::stage())
