#include "kernel_crate.hpp"

#include <algorithm>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "build_scripts.hpp"
#include "cache.hpp"
#include "cargo.hpp"
#include "dep_info.hpp"
#include "inputs.hpp"
#include "sysroot.hpp"

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

// The path of the workspace's manifest, and a newline.
std::string locate_workspace(const Rust& rust, const fs::path& manifest, const std::string& failure) {
  Command locate = rust.cargo({"locate-project", "--workspace", "--message-format=plain"}, {});
  locate.folder = manifest.parent_path();
  return rust.compile(locate, failure);
}

bool is_users(const BuiltCrate& crate) {
  return crate.from_path && std::ranges::count(our_crates(), crate.name) == 0;
}

CompiledCrate describe(const std::vector<BuiltCrate>& crates) {
  const BuiltCrate& root = crates.back();

  CompiledCrate compiled{.name = root.name,
                         .folder = root.manifest.parent_path(),
                         .metadata = root.files.at(0),
                         .debug_assertions = root.debug_assertions,
                         .overflow_checks = root.overflow_checks};
  for (const BuiltCrate& crate : crates) {
    for (const fs::path& file : crate.files) {
      compiled.dependency_folders.insert(file.parent_path());
      if (is_users(crate)) compiled.user_crates.push_back(file);
    }
  }
  return compiled;
}

// rustc writes no metadata for a test program, so the exporter compiles it from source.
Arguments test_arguments(const fs::path& root, const std::vector<BuiltCrate>& crates) {
  Arguments arguments{root, "--test", "-Zpanic-abort-tests", "-Zcrate-attr=feature(custom_test_frameworks)",
                      "-Zcrate-attr=reexport_test_harness_main=\"cuda_oxide_kernel_test_main\""};
  for (const BuiltCrate& crate : crates) {
    arguments.push_back(concat("--extern=", crate.name, '=', crate.files.at(0).string()));
  }
  return arguments;
}

}  // namespace

Exported export_kernel_crate(const Rust& rust, const Settings& settings, const fs::path& manifest,
                             const Arguments& build_args, const fs::path& test_root) {
  const std::string failure = concat("could not compile ", manifest.parent_path().string());
  const std::string workspace = locate_workspace(rust, manifest, failure);
  // Cargo knows a member only by its path within the workspace, so two workspaces cannot share a folder.
  const fs::path target = cache_entry(rust.context(), "target", {rust.identity(), workspace});
  const bool is_first_build = !fs::exists(target);
  const fs::path sysroot = ensure_sysroot(rust, settings.target);
  // A full build would run rustc's own collector, which rejects cyclic statics on nvptx.
  const CargoBuild build{.arguments = Arguments{"check", "--lib"} +
                                      (settings.release ? Arguments{"--release"} : Arguments{}) + build_args,
                         .rustc_flags = crate_flags(settings, sysroot) + check_cfg_flags(),
                         .package_folder = manifest.parent_path(),
                         .target_folder = target,
                         .target = settings.target};

  if (const Arguments selected = selected_crates(rust, build, failure); selected.size() != 1) {
    throw Error(concat(manifest.string(), " selects ", selected.size(), " crates: ", join(selected, ", ")),
                "set `source` to one package's folder, or choose one with `build_args: [-p, NAME]`");
  }

  // Cargo's own lock ends with the build, but the exporter still has to read what it made.
  const FileLock lock(lock_file(target));
  if (is_first_build) {
    rust.context().info(concat("building ", build.package_folder.string(), " and its dependencies"));
  }
  const fs::path workspace_folder = fs::path(workspace).parent_path();
  std::vector<BuiltCrate> crates;
  BuildInputs inputs;
  bool is_stale = true;
  for (int attempt = 0; attempt < 2 && is_stale; ++attempt) {
    json::array messages;
    crates = run_cargo(rust, build, failure, &messages);
    inputs = build_inputs(messages, workspace_folder, target);
    is_stale = forget_stale_scripts(inputs);
  }
  if (is_stale) rust.dependencies().unknown("the inputs of a build script, which keep changing");
  depend_on_build(rust, build, workspace_folder, inputs);
  if (const Value list = rust.context().option("dep_info"); list.present()) {
    for (const auto& file : {rust.context().work_dir() / "inputs.d", list.path()})
      write_file(file, dep_info(inputs));
  }
  CompiledCrate compiled = describe(crates);
  if (!test_root.empty()) {
    compiled.name = test_root.stem();
    compiled.folder = test_root.parent_path();
    compiled.root = test_arguments(test_root, crates);
  }
  return export_mir(rust, settings, sysroot, compiled);
}

}  // namespace oxide::frontend
