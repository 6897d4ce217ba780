#include "oxide/compile_options.hpp"

#include <algorithm>
#include <oxide/manifest.hpp>

#include "oxide/support/text.hpp"

namespace oxide {
namespace {

std::vector<std::string> arch_names() {
  std::vector<std::string> names;
  for (const Arch& arch : Arch::known()) names.push_back(arch.sm());
  for (const Arch& arch : Arch::known()) names.push_back(arch.compute());
  return names;
}

std::vector<Option> shared_options() {
  return {
      {.name = "arch",
       .type = OXIDE_TYPE_CHOICE,
       .help = "The GPU architecture, as sm_NN or compute_NN. Default: that of the input, or sm_75.",
       .choices = arch_names()},
      {"release", OXIDE_TYPE_BOOL, "An optimized build, with no debug assertions or overflow checks.",
       "true"},
      {"nvvm_opts", OXIDE_TYPE_BOOL,
       "Optimize the generated code, on either backend. Default: as `release`."},
      {"ftz", OXIDE_TYPE_BOOL, "Flush subnormal f32 values to zero.", "false"},
      {"fast_sqrt", OXIDE_TYPE_BOOL, "Use the approximate f32 square root.", "false"},
      {"fast_div", OXIDE_TYPE_BOOL, "Use the approximate f32 division.", "false"},
      {"fma_contraction", OXIDE_TYPE_BOOL, "Let a multiply and an add fuse. If false, only `mul_add` does.",
       "true"},
      {.name = "debug",
       .type = OXIDE_TYPE_CHOICE,
       .help = "`line-tables` maps each instruction to its Rust line.",
       .default_value = "none",
       .choices = {"none", "line-tables"}},
      {"generate_line_info", OXIDE_TYPE_BOOL, "Write line tables whenever `release` is false.", "true"},
      {"optix", OXIDE_TYPE_BOOL, "Inline everything, abort at once on panic, and set cfg(optix).", "false"},
  };
}

// The architecture that CUDA 13 compiles for in place of `name`.
Arch supported(const std::string& name) {
  const std::optional<Arch> arch = Arch::parse(name);
  if (!arch) throw Error(concat("`", name, "` is not a GPU architecture that this release knows"));
  if (arch->level == 101) return {110, arch->features};
  return arch->dropped() ? Arch{} : *arch;
}

}  // namespace

std::vector<Option> compile_options(std::initializer_list<std::string_view> names, std::vector<Option> own) {
  const std::vector<Option> shared = shared_options();
  for (const std::string_view name : names) {
    own.push_back(shared.at(std::ranges::find(shared, name, &Option::name) - shared.begin()));
  }
  return own;
}

Arch source_arch(const Context& context) {
  const Value option = context.option("arch");
  if (!option.present()) return {};
  const Arch arch = supported(option.text());
  if (Arch::parse(option.text()) != arch) {
    context.warn(concat("CUDA 13 has no ", option.text(), "; compiling for ", arch.sm()), option);
  }
  return arch;
}

Arch target_arch(const Context& context, const Artifact& input) {
  if (input.manifest.empty()) return source_arch(context);
  const Arch inherited = supported(manifest::read(input.manifest).arch);
  const Value option = context.option("arch");
  if (!option.present()) return inherited;
  const Arch arch = supported(option.text());
  if (!arch.includes(inherited)) {
    throw ConfigError(option,
                      concat("`", input.label, "` was compiled for ", inherited.sm(), ", which ", arch.sm(),
                             " does not include"),
                      "set `arch` once, under `settings`");
  }
  return arch;
}

std::filesystem::path pass_manifest_on(const Context& context, const Artifact& input, const Arch& arch,
                                       const std::function<void(manifest::Manifest&)>& edit) {
  if (input.manifest.empty()) return {};
  manifest::Manifest copy = manifest::read(input.manifest);
  copy.arch = arch.sm();
  if (context.option("release").present()) copy.unoptimized = !optimizes(context);
  if (edit) edit(copy);
  std::filesystem::path path = context.work_dir() / "manifest.json";
  manifest::write(path, copy);
  return path;
}

bool optimizes(const Context& context) {
  const Value chosen = context.option("nvvm_opts");
  return chosen.present() ? chosen.flag() : context.option("release").flag();
}

Option gpu_optimizations_option() {
  return {"gpu_optimizations", OXIDE_TYPE_BOOL, "The default of each option below.", "true"};
}

bool wants_optimization(const Context& context, const char* name, bool suits) {
  const Value own = context.option(name);
  return own.present() ? own.flag() : suits && context.option("gpu_optimizations").flag();
}

bool wants_line_tables(const Context& context) {
  return context.option("debug").text() == "line-tables" ||
         (context.option("generate_line_info").flag() && !context.option("release").flag());
}

}  // namespace oxide
