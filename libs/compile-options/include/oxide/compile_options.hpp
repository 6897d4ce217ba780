// Options that several stages declare, so that one setting means the same to each.
#pragma once

#include <functional>
#include <initializer_list>
#include <oxide/arch.hpp>
#include <oxide/manifest.hpp>
#include <oxide/plugin.hpp>
#include <string_view>
#include <vector>

namespace oxide {

/// `own`, then the named shared options. The names: arch, release, nvvm_opts, ftz, fast_sqrt, fast_div,
/// fma_contraction, debug, generate_line_info, optix.
std::vector<Option> compile_options(std::initializer_list<std::string_view> names,
                                    std::vector<Option> own = {});

/// For the first stage: `arch`, or sm_75. One that CUDA 13 dropped gives a warning and sm_75.
Arch source_arch(const Context& context);

/// For later stages: `arch`, or else what the input's manifest names. Throws if it lacks features that the
/// input was compiled with.
Arch target_arch(const Context& context, const Artifact& input);

/// Copies the input's manifest into the work folder, naming `arch` and changed by `edit`. Returns its path,
/// or none if it has none.
std::filesystem::path pass_manifest_on(const Context& context, const Artifact& input, const Arch& arch,
                                       const std::function<void(manifest::Manifest&)>& edit = {});

/// `nvvm_opts`, which follows `release` unless set. The stage declares both.
bool optimizes(const Context& context);

/// `gpu_optimizations`. A stage lists it just ahead of its optimizations' own switches.
Option gpu_optimizations_option();

/// The switch `name` if it is set, or else `gpu_optimizations` where the optimization `suits` the target.
bool wants_optimization(const Context& context, const char* name, bool suits = true);

/// The stage declares `debug`, `generate_line_info` and `release`.
bool wants_line_tables(const Context& context);

}  // namespace oxide
