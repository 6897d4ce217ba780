#include <oxide/backend/stage.hpp>
#include <oxide/support/failures.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "libnvvm.hpp"
#include "module_writer.hpp"
#include "rewrite.hpp"

namespace oxide::ptx_nvvm {
namespace {

std::vector<std::string> nvvm_options(const backend::Settings& settings, const llvm::Module& module) {
  std::vector<std::string> options = {"-arch=" + settings.arch.compute(),
                                      settings.optimize ? "-opt=3" : "-opt=0",
                                      concat("-ftz=", settings.ftz),
                                      concat("-prec-sqrt=", !settings.fast_sqrt),
                                      concat("-prec-div=", !settings.fast_div),
                                      concat("-fma=", settings.fma_contraction)};
  if (!module.debug_compile_units().empty()) options.emplace_back("-generate-line-info");
  return options;
}

void run(Context& context) {
  backend::Job job(context);
  const LibNvvm libnvvm(job.toolchain().libnvvm());
  rewrite(job.module());
  std::string text = write_module(
      job.module(), {.version = libnvvm.ir_version(), .modern = job.settings().arch.level >= 100});
  if (context.option("llvm_used").flag()) text += write_used_list(job.module());
  job.save_final_module(text);
  const std::string libdevice = read_file(job.toolchain().libdevice());
  LibNvvm::Compiled compiled;
  try {
    compiled = libnvvm.compile(text, libdevice, nvvm_options(job.settings(), job.module()));
  } catch (const Error& error) {
    throw with_repeat(error, repeat_stage(context, "ptx-nvvm"));
  }
  if (!compiled.log.empty()) context.verbatim(compiled.log);
  job.finish(compiled.ptx);
}

void doctor(Context& context) {
  const std::filesystem::path path = Toolchain(context).libnvvm();
  const IrVersion version = LibNvvm(path).ir_version();
  context.info(concat("libNVVM, for NVVM IR ", version.major, ".", version.minor, ": ", path.string()));
  backend::report_shared_tools(context);
}

Stage stage() {
  Stage stage = backend::ptx_stage("ptx-nvvm", "Compiles LLVM IR to PTX with NVIDIA's libNVVM.");
  stage.options.push_back(
      {.name = "llvm_used",
       .type = OXIDE_TYPE_BOOL,
       .help = "List kernels and exports in `@llvm.used`, for a final module that goes on to LTO.",
       .default_value = "false"});
  stage.run = run;
  stage.doctor = doctor;
  return stage;
}

}  // namespace
}  // namespace oxide::ptx_nvvm

OXIDE_PLUGIN(oxide::ptx_nvvm::stage())
