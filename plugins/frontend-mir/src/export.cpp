#include "export.hpp"

#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "runtime.hpp"

namespace oxide::frontend {

namespace fs = std::filesystem;

fs::path export_mir(const Rust& rust, const Settings& settings, const fs::path& sysroot,
                    const CompiledCrate& crate) {
  // The exporter compiles only this stub, and finds the kernels among its dependencies. With
  // `extern crate` in place of `force`, diagnostics would give paths through the stub.
  const TemporaryFolder scratch(rust.context().work_dir());
  const fs::path stub = scratch.path() / "oxide_export_root.rs";
  write_file(stub, "#![no_std]\n");

  fs::path output = rust.context().work_dir() / (crate.name + ".mir.json");
  Arguments options{"--output", output, "--arch", settings.arch.sm(), "--crate", crate.name};
  for (const fs::path& metadata : crate.user_crates) options.insert(options.end(), {"--user", metadata});

  Arguments rustc{"--edition=2024", "--target=" + rust.triple(settings.target), "-Zunstable-options",
                  "--extern=force:kernels=" + crate.metadata.string(),
                  "--extern=force:oxide_runtime=" + ensure_runtime(rust, settings.target, sysroot).string()};
  rustc = rustc + (crate.root.empty() ? Arguments{stub, "--crate-type=rlib"} : crate.root);
  for (const fs::path& folder : crate.dependency_folders) rustc.push_back("-Ldependency=" + folder.string());
  rustc = rustc + crate_flags(settings, sysroot) + check_flags(crate.debug_assertions, crate.overflow_checks);

  rust.compile(rust.command(rust.exporter(), options + Arguments{"--"} + rustc),
               concat("could not compile the kernels of `", crate.name, '`'));
  return output;
}

}  // namespace oxide::frontend
