// The stage frontend-mir: Rust source to monomorphized MIR.
#include <functional>
#include <oxide/compile_options.hpp>
#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "host.hpp"
#include "kernel_crate.hpp"
#include "lone_file.hpp"
#include "rust.hpp"
#include "sysroot.hpp"

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

// A Cargo.toml, a rustc invocation, or a lone file.
fs::path source_file(const Context& context) {
  const Value source = context.option("source");
  if (!fs::is_directory(source.path())) return source.path();
  fs::path manifest = source.path() / "Cargo.toml";
  if (!fs::exists(manifest)) {
    throw ConfigError(source, concat("the folder ", source.text(), " has no Cargo.toml"),
                      "name a crate's folder, or a .rs file");
  }
  return manifest;
}

void check(Context& context) {
  const Value test = context.option("test_root");
  if (source_file(context).filename() != "Cargo.toml" && test.present()) {
    throw ConfigError(test, "`test_root` needs `source` to be a crate",
                      "name the crate that supplies `test`, or one that depends on it");
  }
  const Value list = context.option("dep_info");
  if (source_file(context).filename() != "Cargo.toml" && list.present()) {
    throw ConfigError(list, "`dep_info` needs `source` to be a crate",
                      "name the folder that has its Cargo.toml");
  }
  const Value kernels_of = context.option("kernels_of");
  if (!is_invocation(source_file(context)) && kernels_of.present()) {
    throw ConfigError(kernels_of, "`kernels_of` needs `source` to be a .rustc.json file",
                      "remove it: a kernel crate's module holds the kernels of all its dependencies");
  }
}

Exported export_source(const Context& context) {
  const Settings settings{.target = context.option("target").text() == "host" ? Target::host : Target::device,
                          .arch = source_arch(context),
                          .release = context.option("release").flag(),
                          .optix = context.option("optix").flag()};
  Arguments build_args;
  for (const Value& argument : context.option("build_args").items()) build_args.push_back(argument.text());

  const Rust rust(context);
  const fs::path source = source_file(context);
  if (source.filename() == "Cargo.toml") {
    const Value test = context.option("test_root");
    return export_kernel_crate(rust, settings, source, build_args, test.present() ? test.path() : fs::path());
  }
  if (!build_args.empty()) {
    context.warn("`build_args` has no effect: cargo does not build a lone file",
                 context.option("build_args"));
  }
  if (is_invocation(source)) {
    const Value kernels_of = context.option("kernels_of");
    return export_program(rust, settings.arch, source, kernels_of.present() ? kernels_of.text() : "");
  }
  return export_lone_file(rust, settings, source);
}

void run(Context& context) {
  const Exported written = export_source(context);
  context.publish("mir", written.mir);
  if (!written.crates.empty()) context.publish("crates", written.crates);
  context.publish("sources", written.sources);
}

std::string first_line(const Command& command) {
  const std::string output = run_checked(command).out;
  return output.substr(0, output.find('\n'));
}

std::string probe_exporter(const Rust& rust) {
  const Arguments ask_version{"--output", "", "--arch", "", "--", "-V"};
  const std::string version =
      first_line(rust.with_compiler_libraries(rust.command(rust.exporter(), ask_version)));
  if (version != rust.version()) {
    throw Error(concat("the MIR exporter reads the crates of ", version, ", not those of ", rust.version()),
                "build oxide-pipeline with the toolchain that it runs with");
  }
  return "exporter: " + rust.exporter().string();
}

std::string probe_sysroot(const Rust& rust) {
  const fs::path sysroot = sysroot_path(rust, Target::device);
  return "device sysroot: " + (fs::exists(sysroot) ? sysroot.string() : "built on first use");
}

// Cargo links build scripts and macros with it. It is looked up as cargo's children will.
std::string probe_linker(const Context& context) {
  const std::string path =
      concat((Toolchain(context).rust_root() / "bin").string(), ':', inherited_search_path());
  const TemporaryFolder folder;
  try {
    run_checked({.arguments = {"cc", "-shared", "-xc", "/dev/null", "-o", folder.path() / "empty.so"},
                 .environment = {{"PATH", path}}});
  } catch (const Error& error) {
    throw Error(
        concat("there is no C linker that works: ", error.what()),
        "run `oxide-pipeline doctor --install`, or install gcc and the C library's development files");
  }
  return "linker: " + search_for_program("cc", path).back().string();
}

void report(Context& context, const std::function<std::string()>& probe) {
  try {
    context.info(probe());
  } catch (const Error& error) {
    context.fail_check(error.what(), error.fix());
  }
}

void doctor(Context& context) {
  report(context, [&] { return probe_linker(context); });
  const Rust rust(context);
  report(context, [&] { return rust.version(); });
  report(context, [&] { return first_line(rust.cargo({"-V"}, {})); });
  report(context, [&] { return "rust-src: " + rust.library_source().string(); });
  report(context, [&] { return probe_exporter(rust); });
  report(context, [&] { return "cuda-device: " + rust.device_crate().string(); });
  report(context, [&] { return probe_sysroot(rust); });
}

Stage stage() {
  return {.name = "frontend-mir",
          .help = "Compiles Rust to the monomorphized MIR that its kernels reach.",
          .flags = OXIDE_STAGE_CACHEABLE,
          .outputs = {{.name = "mir", .kind = "mir", .help = "Bodies, layouts and constants, as JSON."},
                      {.name = "crates", .kind = "json", .help = "A program's crates that have device code."},
                      {.name = "sources", .kind = "sources", .help = "Each kernel's Rust text, as JSON."}},
          .options = compile_options(
              {"arch", "release", "optix"},
              {{.name = "source",
                .type = OXIDE_TYPE_INPUT_PATH,
                .help = "A crate's folder, its Cargo.toml, a lone .rs file, or a program's .rustc.json.",
                .required = true},
               {.name = "build_args",
                .type = OXIDE_TYPE_LIST,
                .help = "More arguments for cargo, such as [--features, fast].",
                .children = {{.name = "argument", .help = "One argument."}}},
               {.name = "dep_info",
                .type = OXIDE_TYPE_OUTPUT_PATH,
                .help = "List in this file the local files and the variables that a crate's build read."},
               {.name = "test_root",
                .type = OXIDE_TYPE_INPUT_PATH,
                .help = "A crate root to build with `--test` against `source` and its dependencies."},
               {.name = "kernels_of",
                .help = "The dependency of a program whose kernels to compile, in place of its own."},
               {.name = "target",
                .type = OXIDE_TYPE_CHOICE,
                .help = "Whose layouts and cfgs to compile with: nvptx64-nvidia-cuda's, or this machine's.",
                .default_value = "device",
                .choices = {"device", "host"}}}),
          .run = run,
          .check = check,
          .doctor = doctor};
}

}  // namespace
}  // namespace oxide::frontend

OXIDE_PLUGIN(oxide::frontend::stage(), oxide::frontend::host_toolchain_stage())
