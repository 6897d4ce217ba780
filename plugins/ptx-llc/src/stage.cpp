#include <llvm/ADT/StringExtras.h>

#include <oxide/backend/module.hpp>
#include <oxide/backend/ptx.hpp>
#include <oxide/backend/stage.hpp>
#include <oxide/support/dependencies.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/text.hpp>

#include "other_backends.hpp"
#include "prepare.hpp"

namespace oxide::ptx_llc {
namespace {

std::string llc_program(const Context& context) {
  const Value chosen = context.option("llc");
  if (!chosen.present()) return Toolchain(context).llvm_program("llc").string();
  const Dependencies dependencies(context);
  const std::filesystem::path program =
      chosen.path().has_parent_path() ? context.config_dir() / chosen.path()
                                      : dependencies.find_program(chosen.text(), inherited_search_path());
  dependencies.program(program);
  return program.string();
}

// The highest `+ptxNN` among the functions' features, which their intrinsics may need; or 0.
int requested_version(const llvm::Module& module) {
  int highest = 0;
  for (const llvm::Function& function : module) {
    for (llvm::StringRef feature :
         llvm::split(function.getFnAttribute("target-features").getValueAsString(), ',')) {
      int version = 0;
      if (feature.consume_front("+ptx") && !feature.getAsInteger(10, version))
        highest = std::max(highest, version);
    }
  }
  return highest;
}

std::vector<std::string> llc_options(const backend::Settings& settings, const llvm::Module& module) {
  // llc needs PTX 7.7 to take a parameter's address without a copy. The output gets a lower version if one
  // serves.
  constexpr int least_version = 77;
  return {"-mcpu=" + settings.arch.sm(),
          concat("-mattr=+ptx", std::max({least_version, backend::first_ptx_version(settings.arch),
                                          requested_version(module)})),
          settings.optimize ? "-O3" : "-O0",
          // LLVM 22's straight-line strength reduction takes `sext(i + 1)` for `sext(i) + 1` in an index.
          "-opt-disable=slsr", settings.fma_contraction ? "-fp-contract=fast" : "-fp-contract=off",
          settings.fma_contraction ? "-nvptx-fma-level=2" : "-nvptx-fma-level=0",
          settings.fast_div ? "-nvptx-prec-divf32=1" : "-nvptx-prec-divf32=2",
          settings.fast_sqrt ? "-nvptx-prec-sqrtf32=0" : "-nvptx-prec-sqrtf32=1"};
}

void run(Context& context) {
  backend::Job job(context);
  prepare(job);
  const std::filesystem::path input = job.save_final_module(backend::to_text(job.module()));
  Command llc{.arguments = {llc_program(context), input.string(), "-o", "-"}};
  llvm::append_range(llc.arguments, llc_options(job.settings(), job.module()));
  const Finished finished = run_checked(llc);
  if (!finished.err.empty()) context.verbatim(finished.err);
  job.finish(finished.out);
}

void doctor(Context& context) {
  const std::string llc = llc_program(context);
  const std::string about = run_checked({.arguments = {llc, "--version"}}).out;
  if (!llvm::StringRef(about).contains("nvptx64")) {
    throw Error(llc + " was built without the NVPTX target", "set OXIDE_LLVM_ROOT to an LLVM that has it");
  }
  const llvm::StringRef version = llvm::StringRef(about).split("LLVM version ").second.split('\n').first;
  context.info(concat("llc ", version.str(), ": ", llc));
  backend::report_shared_tools(context);
}

Stage stage() {
  Stage stage = backend::ptx_stage(
      "ptx-llc", "Compiles LLVM IR to PTX with LLVM's llc.",
      {{"llc", OXIDE_TYPE_STRING,
        "Another llc to run: a path, or a name to find on PATH. It must read LLVM 22 IR."}});
  stage.run = run;
  stage.doctor = doctor;
  return stage;
}

}  // namespace
}  // namespace oxide::ptx_llc

OXIDE_PLUGIN(oxide::ptx_llc::stage(), oxide::ptx_llc::prepare_stage(), oxide::ptx_llc::finish_stage())
