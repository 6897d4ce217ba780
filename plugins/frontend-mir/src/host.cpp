#include "host.hpp"

#include <algorithm>
#include <oxide/compile_options.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/json.hpp>
#include <oxide/support/text.hpp>

#include "runtime.hpp"
#include "sysroot.hpp"

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view invocation_suffix = ".rustc.json";

void describe_toolchain(Context& context) {
  const Rust rust(context);
  const Settings settings{.target = Target::host, .arch = source_arch(context)};
  const Arguments flags = crate_flags(settings, ensure_sysroot(rust, Target::host)) + check_cfg_flags();
  const fs::path output = context.work_dir() / "host-toolchain.json";
  write_file(output, pretty_json({{"format", "oxide-host-toolchain"},
                                  {"version", 1},
                                  {"rustc", rust.rustc({}).arguments.front()},
                                  {"cargo", rust.cargo({}, {}).arguments.front()},
                                  {"target", rust.triple(Target::host)},
                                  {"flags", json::value_from(flags)}}));
  context.publish("toolchain", output);
}

struct Invocation {
  fs::path folder;
  Arguments arguments;
  std::map<std::string, std::string> environment;

  /// `command`, in the surroundings that rustc had.
  Command surround(Command command) const {
    command.folder = folder;
    for (const auto& [name, value] : environment) {
      if (!name.starts_with("RUSTC_")) command.environment[name] = value;
    }
    // They name descriptors of a job server, which we did not inherit.
    for (const char* name : {"CARGO_MAKEFLAGS", "MAKEFLAGS", "MFLAGS"}) command.environment[name].reset();
    return command;
  }
};

template <typename T>
T member(const json::object& object, const char* key, const fs::path& file, const char* expected) {
  if (const json::value* value = object.if_contains(key)) {
    if (auto converted = json::try_value_to<T>(*value)) return std::move(*converted);
  }
  throw Error(concat(file.string(), " needs `", key, "`, ", expected));
}

Invocation read_invocation(const fs::path& file) {
  const json::object root = read_versioned_json(file, "oxide-rustc-invocation", 1);
  return {.folder = file.parent_path() / member<std::string>(root, "folder", file, "a string"),
          .arguments = member<Arguments>(root, "arguments", file, "a list of strings"),
          .environment =
              member<std::map<std::string, std::string>>(root, "environment", file, "a map of strings")};
}

void require_sysroot(const Invocation& invocation, const fs::path& sysroot, const fs::path& file) {
  const auto may_name_it = [&](const std::string& argument) {
    return argument.starts_with('@') || argument.ends_with(sysroot.filename().string());
  };
  if (std::ranges::none_of(invocation.arguments, may_name_it)) {
    throw Error(
        concat("the crate of ", file.string(), " is not compiled against ", sysroot.string()),
        "compile every crate with the flags that the stage host-toolchain gives, as `cargo oxide` does");
  }
}

// `kernels_of` is a name, or a file such as libNAME-HASH.rlib.
std::string module_name(const fs::path& invocation, const fs::path& kernels_of) {
  if (kernels_of.empty()) return invocation.stem().stem();
  const std::string stem = kernels_of.stem();
  const std::size_t start = kernels_of.has_extension() && stem.starts_with("lib") ? 3 : 0;
  return stem.substr(start, stem.find('-') - start);
}

}  // namespace

Stage host_toolchain_stage() {
  return {.name = "host-toolchain",
          .help = "Says how to compile a program that holds both host and device code.",
          .flags = OXIDE_STAGE_CACHEABLE,
          .outputs = {{.name = "toolchain", .kind = "json", .help = "The compiler and its flags."}},
          .options = compile_options({"arch"}),
          .run = describe_toolchain};
}

bool is_invocation(const fs::path& source) {
  return source.filename().string().ends_with(invocation_suffix);
}

Exported export_program(const Rust& rust, const Arch& arch, const fs::path& file,
                        const std::string& kernels_of) {
  const Invocation invocation = read_invocation(file);
  const fs::path sysroot = ensure_sysroot(rust, Target::host);
  require_sysroot(invocation, sysroot, file);

  const std::string name = module_name(file, kernels_of);
  const std::string failure = concat("could not compile the kernels of `", name, '`');
  Exported written(rust.context(), name);
  written.crates = rust.context().work_dir() / "crates.json";
  // Cargo has already judged that the crate must be compiled again.
  rust.dependencies().unknown("what a single-source program's compilation reads");
  const auto package = invocation.environment.find("CARGO_MANIFEST_DIR");
  const fs::path root =
      package != invocation.environment.end() ? fs::path(package->second) : invocation.folder;

  // The exporter has no LLVM to ask which features the CPU has.
  const Finished cfgs =
      run_checked(invocation.surround(rust.rustc(invocation.arguments + Arguments{"--print=cfg"})));
  Arguments options =
      written.options(arch, root) + Arguments{"--program", written.crates, "--cfgs", cfgs.out};
  if (!kernels_of.empty()) options = options + Arguments{"--kernels-of", kernels_of};
  for (const std::string& crate : our_crates()) options = options + Arguments{"--not-user", crate};

  // The source cannot name the runtime, and rustc loads it only after it has resolved every name.
  const Arguments runtime{"-Zunstable-options", "--extern=force,noprelude:__oxide_runtime=" +
                                                    ensure_runtime(rust, Target::host, sysroot).string()};
  const Arguments arguments = options + Arguments{"--"} + invocation.arguments + runtime;
  rust.compile(rust.with_compiler_libraries(invocation.surround(rust.command(rust.exporter(), arguments))),
               failure);
  return written;
}

}  // namespace oxide::frontend
