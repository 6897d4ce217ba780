#include "other_backends.hpp"

#include <oxide/backend/module.hpp>
#include <oxide/backend/stage.hpp>
#include <oxide/compile_options.hpp>
#include <oxide/support/files.hpp>

#include "prepare.hpp"

namespace oxide::ptx_llc {
namespace {

void run_prepare(Context& context) {
  backend::Job job(context);
  prepare(job);
  const auto name_externals = [&](manifest::Manifest& described) {
    described.externals = job.linkable();
    std::erase_if(described.externals,
                  [&](const std::string& name) { return !job.module().getFunction(name)->isDeclaration(); });
  };
  context.publish("llvm-ir", job.save_final_module(backend::to_text(job.module())),
                  pass_manifest_on(context, context.input(), job.settings().arch, name_externals));
}

void run_finish(Context& context) {
  const Artifact input = context.input();
  std::string ptx = read_file(input.path);
  if (ptx.starts_with(".version")) ptx.insert(0, "\n");
  backend::publish_ptx(
      context, Toolchain(context), target_arch(context, input), ptx,
      input.manifest.empty() ? std::vector<std::string>() : manifest::read(input.manifest).externals);
}

}  // namespace

Stage prepare_stage() {
  Stage stage = backend::ptx_stage(
      "llvm-prepare", "Does to LLVM IR what ptx-llc does before llc, for a backend that a plugin brings.");
  stage.outputs = {{"llvm-ir", "llvm-ir", "The module, with libdevice linked in."}};
  std::erase_if(stage.options, [](const Option& option) { return option.type == OXIDE_TYPE_OUTPUT_PATH; });
  stage.run = run_prepare;
  return stage;
}

Stage finish_stage() {
  return {.name = "ptx-finish",
          .help = "Does to PTX what both built-in backends do last, for a backend that a plugin brings.",
          .flags = OXIDE_STAGE_CACHEABLE,
          .input_kinds = {"ptx"},
          .outputs = {{"ptx", "ptx", "The PTX, checked by ptxas, without the forms that it miscompiles."}},
          .options =
              compile_options({"arch"}, {{"copy_to", OXIDE_TYPE_OUTPUT_PATH, "Copy the PTX to this file."}}),
          .run = run_finish};
}

}  // namespace oxide::ptx_llc
