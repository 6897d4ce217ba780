// The stage ptx-pick: a module in which each kernel comes from its winner in a record.
#include <algorithm>
#include <oxide/load_hints.hpp>
#include <oxide/manifest.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/text.hpp>
#include <oxide/support/toolchain.hpp>

#include "build.hpp"
#include "join.hpp"
#include "sharing.hpp"

namespace oxide::ptx_pick {
namespace {

namespace fs = std::filesystem;
using manifest::Manifest;

struct Variant {
  std::string name;
  Steps steps;
  std::vector<std::string> kernels;
  Made ptx;
};

struct Module {
  std::string ptx;
  Manifest manifest;
};

winners::Record read_record(Value option) {
  try {
    return winners::read(option.path());
  } catch (const Error& error) {
    throw ConfigError(option, error.what(), error.fix());
  }
}

// The first is the build's own, even if it has no kernel.
std::vector<Variant> group_kernels(const Context& context, const Build& build) {
  const Request& request = build.request();
  const auto chosen = choose(context, read_record(context.option("winners")), request);
  const Artifact input = context.input();
  std::vector<Variant> variants{
      {describe(request.recipe), build.steps_for(request.recipe), {}, {input.path, input.manifest}}};
  for (const std::string& kernel : request.kernels) {
    const auto winner = chosen.find(kernel);
    const winners::Recipe& recipe = winner != chosen.end() ? winner->second : request.recipe;
    const Steps steps = build.steps_for(recipe);
    auto variant = std::ranges::find(variants, steps, &Variant::steps);
    if (variant == variants.end()) variant = variants.insert(variant, {describe(recipe), steps});
    variant->kernels.push_back(kernel);
  }
  for (const Variant& variant : variants) {
    if (!variant.kernels.empty()) context.info(concat(variant.name, ": ", join(variant.kernels, ", ")));
  }
  return variants;
}

const manifest::Kernel* find_kernel(const Manifest& described, const std::string& name) {
  const auto found = std::ranges::find(described.kernels, name, &manifest::Kernel::name);
  return found != described.kernels.end() ? &*found : nullptr;
}

// The host was written for the build's own module, so a winner's must look the same from outside.
Manifest read_manifest(const Variant& variant, const Manifest& own) {
  Manifest described = manifest::read(variant.ptx.manifest);
  const auto interface = [&](Manifest whole) {
    std::erase_if(whole.kernels,
                  [&](const auto& it) { return std::ranges::count(variant.kernels, it.name) == 0; });
    whole.globals.clear();
    return manifest::interface_hints(whole);
  };
  const auto is_there = [&](const std::string& name) { return find_kernel(described, name) != nullptr; };
  if (!std::ranges::all_of(variant.kernels, is_there) || interface(described) != interface(own)) {
    throw Error(concat("with ", variant.name, ", the parameters of `", join(variant.kernels, "`, `"),
                       "` are not those of this build"),
                "record the winners again");
  }
  return described;
}

Manifest join_manifests(const std::vector<Variant>& variants) {
  const Manifest own = manifest::read(variants[0].ptx.manifest);
  Manifest all = own;
  for (const Variant& variant : variants) {
    const Manifest more = read_manifest(variant, own);
    if (more.unoptimized != all.unoptimized) {
      throw Error(concat("cannot put the code of ", variants[0].name, " and of ", variant.name,
                         " in one module: one is unoptimized, and then the driver may optimize neither"),
                  "take `release` and `nvvm_opts` out of `may_change`");
    }
    // Otherwise a bare trap may be a panic.
    all.reports_panics = all.reports_panics && more.reports_panics;
    for (const std::string& name : more.externals) {
      if (std::ranges::count(all.externals, name) == 0) all.externals.push_back(name);
    }
    for (manifest::Kernel& kernel : all.kernels) {
      const manifest::Kernel* other = find_kernel(more, kernel.name);
      if (other == nullptr) continue;
      // A call through a pointer may reach the frames of any variant.
      kernel.dynamic_stack = kernel.dynamic_stack || other->dynamic_stack;
      kernel.frame_bytes = std::max(kernel.frame_bytes, other->frame_bytes);
      if (std::ranges::count(variant.kernels, kernel.name) == 0) continue;
      kernel.launch = other->launch;
      kernel.appended_buffers = other->appended_buffers;
    }
  }
  return all;
}

// For a real GPU, since only that finds too much constant memory.
void check_with_ptxas(const Context& context, const Module& module) {
  const fs::path path = context.work_dir() / "runs/joined.ptx";
  write_file(path, module.ptx);
  Command ptxas{.arguments = {Toolchain(context).cuda_program("ptxas").string(),
                              "-arch=" + module.manifest.arch, path.string(), "-o",
                              path.string() + ".cubin"}};
  if (module.manifest.unoptimized) ptxas.arguments.emplace_back("-O0");
  if (!module.manifest.externals.empty()) ptxas.arguments.emplace_back("-c");
  const Finished finished = run_command(ptxas);
  if (finished.ok()) return;
  throw Error(concat("ptxas rejects the winners in one module:\n", finished.out, finished.err,
                     "to repeat it: ", ptxas.shell_line()),
              "give more of the kernels one winner in the record");
}

Module join_variants(const Context& context, Build& build, std::vector<Variant> variants) {
  std::vector<Made> modules;
  std::vector<Side> sides;
  for (const Variant& variant : variants) {
    modules.push_back(build.llvm_ir(variant.steps));
    sides.push_back({variant.name, variant.steps.back().use, modules.back().path, variant.kernels});
  }
  const Sharing sharing = plan_sharing(sides);
  std::vector<Part> parts;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    if (!sharing.modules[i].empty()) {
      modules[i].path = context.work_dir() / "runs" / concat("common", i, ".ll");
      write_file(modules[i].path, sharing.modules[i]);
    }
    if (i > 0 || !sharing.modules[i].empty())
      variants[i].ptx = build.ptx(modules[i], variants[i].steps.back());
    parts.push_back({variants[i].name, read_file(variants[i].ptx.path), variants[i].kernels});
  }
  Module joined{join_parts(parts, sharing.variables), join_manifests(variants)};
  joined.ptx += manifest::load_hints(joined.manifest);
  check_with_ptxas(context, joined);
  return joined;
}

Module make_module(const Context& context) {
  Build build(context);
  std::vector<Variant> variants = group_kernels(context, build);
  if (variants.size() > 2 || (variants.size() == 2 && !variants[0].kernels.empty()))
    return join_variants(context, build, std::move(variants));
  Variant& only = variants.back();
  if (variants.size() == 2) only.ptx = build.ptx(build.llvm_ir(only.steps), only.steps.back());
  return {read_file(only.ptx.path), read_manifest(only, manifest::read(variants[0].ptx.manifest))};
}

void run(Context& context) {
  const Module module = make_module(context);
  fs::remove_all(context.work_dir() / "runs");
  const fs::path path = context.work_dir() / "module.ptx";
  const fs::path described = context.work_dir() / "manifest.json";
  write_file(path, module.ptx);
  manifest::write(described, module.manifest);
  if (const Value copy = context.option("copy_to"); copy.present()) write_file(copy.path(), module.ptx);
  context.publish("ptx", path, described);
}

Stage stage() {
  return {
      .name = "ptx-pick",
      .help = "Replaces each kernel of a backend's PTX with its winner from a record.",
      .input_kinds = {"ptx"},
      .outputs = {{"ptx", "ptx", "One module with every kernel."}},
      .options = {{.name = "winners",
                   .type = OXIDE_TYPE_INPUT_PATH,
                   .help = "The record, as `compare` writes it.",
                   .required = true},
                  {.name = "may_change",
                   .type = OXIDE_TYPE_LIST,
                   .help = "Options that change what the code computes, yet that a winner may set otherwise "
                           "than the build.",
                   .children = {{.name = "option",
                                 .type = OXIDE_TYPE_CHOICE,
                                 .help = "One option.",
                                 .choices = winners::meaning_options()}}},
                  {"copy_to", OXIDE_TYPE_OUTPUT_PATH, "Copy the PTX to this file."}},
      .run = run,
      .history_kinds = {"mir", "pliron", "llvm-ir"}};
}

}  // namespace
}  // namespace oxide::ptx_pick

OXIDE_PLUGIN(oxide::ptx_pick::stage())
