#include "export.hpp"

#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "inputs.hpp"
#include "runtime.hpp"
#include "scratch.hpp"

namespace oxide::frontend {

namespace fs = std::filesystem;

Exported::Exported(const Context& context, const std::string& name)
    : mir(context.work_dir() / (name + ".mir.json")), sources(context.work_dir() / "sources.json") {}

Arguments Exported::options(const Arch& arch, const fs::path& source_folder) const {
  return {"--output", mir, "--sources", sources, "--root", source_folder, "--arch", arch.sm()};
}

Exported export_mir(const Rust& rust, const Settings& settings, const fs::path& sysroot,
                    const CompiledCrate& crate) {
  // The exporter compiles only this stub, and finds the kernels among its dependencies. With
  // `extern crate` in place of `force`, diagnostics would give paths through the stub.
  const Scratch scratch(rust.context());
  const fs::path stub = scratch.path() / "oxide_export_root.rs";
  write_file(stub, "#![no_std]\n");

  Exported output(rust.context(), crate.name);
  Arguments options = output.options(settings.arch, crate.folder) + Arguments{"--crate", crate.name};
  for (const fs::path& metadata : crate.user_crates) options.insert(options.end(), {"--user", metadata});

  Arguments rustc{"--edition=2024", "--target=" + rust.triple(settings.target), "-Zunstable-options",
                  "--extern=force:kernels=" + crate.metadata.string(),
                  "--extern=force:oxide_runtime=" + ensure_runtime(rust, settings.target, sysroot).string()};
  rustc = rustc + (crate.root.empty() ? Arguments{stub, "--crate-type=rlib"} : crate.root);
  if (!crate.root.empty()) rustc = rustc + Arguments{"--emit=dep-info", "--out-dir", scratch.path()};
  for (const fs::path& folder : crate.dependency_folders) rustc.push_back("-Ldependency=" + folder.string());
  rustc = rustc + crate_flags(settings, sysroot) + check_flags(crate.debug_assertions, crate.overflow_checks);

  rust.compile(rust.with_compiler_libraries(rust.command(rust.exporter(), options + Arguments{"--"} + rustc)),
               concat("could not compile the kernels of `", crate.name, '`'));
  for (const fs::path& file : fs::directory_iterator(scratch.path())) {
    if (file.extension() == ".d") depend_on_compilation(rust, file);
  }
  return output;
}

}  // namespace oxide::frontend
