#include "oxide/backend/stage.hpp"

#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <oxide/compile_options.hpp>
#include <oxide/load_hints.hpp>
#include <oxide/manifest.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "cycles.hpp"
#include "divisions.hpp"
#include "integer_pipes.hpp"
#include "rejoin_traps.hpp"
#include "spare_registers.hpp"
#include "split_warps.hpp"

#include "oxide/backend/atomics.hpp"
#include "oxide/backend/module.hpp"
#include "oxide/backend/passes.hpp"
#include "oxide/backend/prepare.hpp"
#include "oxide/backend/ptx.hpp"

namespace oxide::backend {
namespace {

Settings read_settings(const Context& context) {
  return {.arch = target_arch(context, context.input()),
          .optimize = optimizes(context),
          .ftz = context.option("ftz").flag(),
          .fast_sqrt = context.option("fast_sqrt").flag(),
          .fast_div = context.option("fast_div").flag(),
          .fma_contraction = context.option("fma_contraction").flag()};
}

bool is_switched_on(const Context& context, const char* optimization) {
  return optimizes(context) && wants_optimization(context, optimization);
}

// A backend would abort on these, or call a library that the GPU does not have.
void check_float_types(llvm::Module& module) {
  for (const llvm::Instruction* instruction : instructions_of(module)) {
    const auto too_wide = [](const llvm::Value* value) {
      return value->getType()->isFPOrFPVectorTy() && value->getType()->getScalarSizeInBits() > 64;
    };
    const bool computes = llvm::isa<llvm::BinaryOperator, llvm::FCmpInst, llvm::IntrinsicInst>(instruction) ||
                          (instruction->isCast() && !llvm::isa<llvm::BitCastInst>(instruction));
    if (computes && (too_wide(instruction) || llvm::any_of(instruction->operand_values(), too_wide))) {
      reject(*instruction, "the GPU has no arithmetic on floats wider than 64 bits");
    }
  }
}

// An undefined value becomes a register that some paths never write. ptxas takes its range from the writes
// alone, and drops the mask that kept its garbage out of the bytes packed beside it, such as an enum's.
void define_merged_values(llvm::Module& module) {
  for (llvm::Instruction* merge : instructions_of(module)) {
    if (!llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::InsertValueInst>(merge)) continue;
    for (llvm::Use& operand : merge->operands()) {
      if (llvm::isa<llvm::UndefValue>(operand)) operand.set(llvm::Constant::getNullValue(operand->getType()));
    }
  }
}

}  // namespace

Stage ptx_stage(std::string name, std::string help, std::vector<Option> own_options) {
  own_options.push_back({"final_module_path", OXIDE_TYPE_OUTPUT_PATH,
                         "Keep the LLVM module that the backend is fed, as text, in this file."});
  own_options.push_back({"copy_to", OXIDE_TYPE_OUTPUT_PATH, "Copy the PTX to this file."});
  own_options.push_back(gpu_optimizations_option());
  own_options.push_back({"group_divisions", OXIDE_TYPE_BOOL,
                         "Give neighbouring f32 divisions and square roots one test of their ranges."});
  own_options.push_back({"rejoin_traps", OXIDE_TYPE_BOOL,
                         "Write checks ahead of loops so that ptxas takes warps to stay converged."});
  own_options.push_back({"balance_integer_pipes", OXIDE_TYPE_BOOL,
                         "Among many shifts and logic, add on the unit that multiplies."});
  own_options.push_back({"spare_registers", OXIDE_TYPE_BOOL,
                         "Let ptxas spend registers on a small kernel with many loads in flight."});
  return {.name = std::move(name),
          .help = std::move(help),
          .flags = OXIDE_STAGE_CACHEABLE,
          .input_kinds = {"llvm-ir"},
          .outputs = {{"ptx", "ptx", "The PTX module."}},
          .options = compile_options(
              {"arch", "release", "nvvm_opts", "ftz", "fast_sqrt", "fast_div", "fma_contraction"},
              std::move(own_options))};
}

Job::Job(const Context& context)
    : context_(context),
      settings_(read_settings(context)),
      toolchain_(context),
      module_(read_module(context.input().path, llvm_)) {
  run_passes(*module_, settings_.arch,
             "function(scalarizer,lower-constant-intrinsics,lower-expect),globaldce");
  check_symbols(*module_, *load_libdevice());
  check_float_types(*module_);
  if (is_switched_on(context, "spare_registers")) offer_spare_registers(*module_);
  if (is_switched_on(context, "balance_integer_pipes")) balance_integer_pipes(*module_, settings_.arch);
  if (is_switched_on(context, "group_divisions")) group_divisions(*module_, settings_);
  const Functions recursing = functions_that_may_recurse(*module_);
  if (is_switched_on(context, "rejoin_traps")) rejoin_traps(*module_, recursing);
  expect_split_warps(*module_, recursing);
  keep_sign_changes_exact(*module_);
  define_merged_values(*module_);
  // These two find nothing to do in what llvm-emit wrote, but a module may come from elsewhere.
  lower_atomics(*module_);
  keep_only_line_directives(*module_);
  if (!settings_.fma_contraction) forbid_contraction(*module_);
}

std::unique_ptr<llvm::Module> Job::load_libdevice() {
  const std::string path = toolchain_.libdevice().string();
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> libdevice = llvm::getLazyIRFileModule(path, problem, llvm_);
  if (!libdevice) throw Error(concat("cannot read ", path, ": ", problem.getMessage().str()));
  set_target(*libdevice);
  return libdevice;
}

std::filesystem::path Job::save_final_module(const std::string& text) const {
  std::filesystem::path path = context_.work_dir() / "final.ll";
  write_file(path, text);
  if (const Value copy = context_.option("final_module_path"); copy.present()) write_file(copy.path(), text);
  return path;
}

std::vector<std::string> Job::linkable() const {
  std::vector<std::string> names;
  for (const llvm::Function& function : *module_) {
    if (is_linked(function)) names.push_back(function.getName().str());
  }
  return names;
}

void Job::finish(const std::string& ptx) const {
  publish_ptx(context_, toolchain_, settings_.arch, ptx, linkable());
}

void publish_ptx(const Context& context, const Toolchain& toolchain, const Arch& arch, const std::string& ptx,
                 const std::vector<std::string>& linkable) {
  const std::vector<std::string> externals = check_defined(ptx, linkable);
  const std::filesystem::path path = context.work_dir() / "module.ptx";
  std::string text = with_lowest_version(avoid_ptxas_faults(join_cyclic_variables(ptx)), arch,
                                         toolchain.cuda_program("ptxas"), path);
  const auto complete = [&](manifest::Manifest& described) {
    described.externals = externals;
    text += manifest::load_hints(described);
  };
  const std::filesystem::path passed_on = pass_manifest_on(context, context.input(), arch, complete);
  write_file(path, text);
  if (const Value copy = context.option("copy_to"); copy.present()) write_file(copy.path(), text);
  context.publish("ptx", path, passed_on);
}

void report_shared_tools(const Context& context) {
  const Toolchain toolchain(context);
  context.info("libdevice: " + toolchain.libdevice().string());
  context.info("ptxas: " + toolchain.cuda_program("ptxas").string());
}

}  // namespace oxide::backend
