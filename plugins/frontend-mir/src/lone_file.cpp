#include "lone_file.hpp"

#include <algorithm>
#include <cctype>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "cache.hpp"
#include "cargo.hpp"
#include "inputs.hpp"
#include "scratch.hpp"
#include "sysroot.hpp"

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

constexpr const char* device_metadata = "libcuda_device.rmeta";

std::string crate_name(const fs::path& file) {
  std::string name = file.stem();
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return std::isdigit(static_cast<unsigned char>(name.front())) != 0 ? "_" + name : name;
}

// The name and content of each file that cuda-device is built from.
Arguments device_sources(const Rust& rust) {
  const fs::path device_crate = rust.device_crate();
  std::set<fs::path> files;
  for (const fs::path& crate : {device_crate, device_crate.parent_path() / "cuda-macros"}) {
    files.insert({crate / "Cargo.toml", crate / "build.rs"});
    for (const char* name : {"Cargo.toml", "build.rs", "src"}) rust.dependencies().file(crate / name);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(crate / "src")) {
      files.insert(entry.path());
    }
  }
  Arguments sources;
  for (const fs::path& file : files) {
    if (fs::is_regular_file(file)) sources.insert(sources.end(), {file, read_file(file)});
  }
  return sources;
}

void build_device_crate(const Rust& rust, Target target, const Arguments& flags, const fs::path& folder) {
  rust.context().info("building cuda-device for these settings, which happens once");
  // One target folder and one profile serve all settings, so the macros are built only once.
  const CargoBuild build{
      .arguments = {"check", "--lib", "--release"},
      .rustc_flags = flags + check_cfg_flags(),
      .package_folder = rust.device_crate(),
      .target_folder = cache_entry(rust.context(), "target", {rust.identity(), rust.device_crate()}),
      .target = target};
  const FileLock lock(lock_file(build.target_folder));
  const std::vector<BuiltCrate> crates = run_cargo(rust, build, "could not compile cuda-device");
  const std::string triple = rust.triple(target);
  for (const BuiltCrate& crate : crates) {
    for (const fs::path& file : crate.files) {
      // What the macros depend on is linked into them.
      const bool is_for_target = *file.lexically_relative(build.target_folder).begin() == triple;
      if (is_for_target || file.extension() == ".so") {
        fs::copy_file(file, folder / (&crate == &crates.back() ? device_metadata : file.filename()));
      }
    }
  }
}

// A folder with cuda-device and what it depends on.
fs::path ensure_device_crate(const Rust& rust, Target target, const Arguments& flags) {
  fs::path entry =
      cache_entry(rust.context(), "cuda-device", Arguments{rust.identity()} + flags + device_sources(rust));
  fill_once(entry, [&](const fs::path& folder) { build_device_crate(rust, target, flags, folder); });
  return entry;
}

}  // namespace

Exported export_lone_file(const Rust& rust, const Settings& settings, const fs::path& file) {
  const fs::path sysroot = ensure_sysroot(rust, settings.target);
  const bool checks = !settings.release;
  const Arguments flags = crate_flags(settings, sysroot) + check_flags(checks, checks);
  const fs::path device = ensure_device_crate(rust, settings.target, flags);

  const Scratch scratch(rust.context());
  const std::string name = crate_name(file);
  const fs::path metadata = scratch.path() / concat("lib", name, ".rmeta");
  const CompiledCrate crate{.name = name,
                            .folder = file.parent_path(),
                            .metadata = metadata,
                            .user_crates = {metadata},
                            .dependency_folders = {device},
                            .debug_assertions = checks,
                            .overflow_checks = checks};
  // `force` loads cuda-device, and so its float methods, even if the file never names it.
  const Arguments arguments{file,
                            "--crate-name=" + crate.name,
                            "--crate-type=rlib",
                            "--edition=2024",
                            "--target=" + rust.triple(settings.target),
                            "--emit=metadata,dep-info",
                            "--out-dir",
                            scratch.path(),
                            "-Zcrate-attr=no_std",
                            "-Aunused_attributes",  // The file may say `no_std` too.

                            "-Zunstable-options",
                            "--extern=alloc",
                            "--extern=force:cuda_device=" + (device / device_metadata).string(),
                            "-Ldependency=" + device.string()};
  rust.compile(rust.rustc(arguments + flags), concat("could not compile ", file.string()));
  depend_on_compilation(rust, scratch.path() / (name + ".d"));
  return export_mir(rust, settings, sysroot, crate);
}

}  // namespace oxide::frontend
