#include "sysroot.hpp"

#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "cache.hpp"
#include "cargo.hpp"

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

// Cargo builds the library only for a package that uses it.
constexpr const char* empty_package = R"([package]
name = "sysroot-user"
edition = "2024"

[lib]
path = "lib.rs"

[workspace]
)";

// A program with `panic = "abort"` links this crate, which rustc accepts only if it was compiled in that way.
constexpr const char* host_package_start = R"(cargo-features = ["profile-rustflags"]

[profile.release.package.panic_abort]
rustflags = ["-Cpanic=abort"]
)";

// Only a host program links its sysroot, so only that one needs machine code.
CargoBuild sysroot_build(Target target) {
  const bool is_device = target == Target::device;
  // `compiler_builtins` leaves out its `f128` functions for a target on which rustc's own backend lacks the
  // type.
  const Arguments device_flags{"-Zno-codegen", "--cfg=f128_enabled"};
  // A program's profile may ask for link-time optimization.
  const Arguments host_flags{"-Cembed-bitcode=yes"};
  return {
      .arguments = {"build", "--release",
                    is_device ? "-Zbuild-std=core,alloc"
                              : "-Zbuild-std=std,panic_abort,panic_unwind,test,proc_macro"},
      .rustc_flags = mir_flags(target) + check_flags(false, false) + (is_device ? device_flags : host_flags),
      .target = target};
}

void build_sysroot(const Rust& rust, Target target, const fs::path& folder) {
  const std::string triple = rust.triple(target);
  const fs::path source = rust.library_source();
  rust.context().info(concat("building Rust's library for ", triple, ", which happens once"));

  CargoBuild build = sysroot_build(target);
  build.package_folder = folder / "build";
  build.target_folder = build.package_folder / "target";
  write_file(build.package_folder / "Cargo.toml",
             concat(target == Target::host ? host_package_start : "", empty_package));
  write_file(build.package_folder / "lib.rs", "#![no_std]\n");
  std::vector<BuiltCrate> crates = run_cargo(rust, build, concat("could not build ", source.string()));
  std::erase_if(crates, [](const BuiltCrate& crate) { return crate.name == "sysroot_user"; });

  const fs::path libraries = folder / "lib/rustlib" / triple / "lib";
  fs::create_directories(libraries);
  for (const BuiltCrate& crate : crates) {
    for (const fs::path& file : crate.files) fs::rename(file, libraries / file.filename());
  }
  fs::remove_all(build.package_folder);
}

}  // namespace

fs::path sysroot_path(const Rust& rust, Target target) {
  const CargoBuild build = sysroot_build(target);
  return cache_entry(rust.context(), "sysroot-" + rust.triple(target),
                     Arguments{rust.identity()} + build.arguments + build.rustc_flags);
}

fs::path ensure_sysroot(const Rust& rust, Target target) {
  fs::path sysroot = sysroot_path(rust, target);
  fill_once(sysroot, [&](const fs::path& folder) { build_sysroot(rust, target, folder); });
  rust.dependencies().file(sysroot);
  return sysroot;
}

}  // namespace oxide::frontend
