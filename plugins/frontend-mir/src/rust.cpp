#include "rust.hpp"

#include <algorithm>
#include <cstdlib>
#include <oxide/support/digest.hpp>
#include <oxide/support/failures.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/loader.hpp>
#include <oxide/support/text.hpp>
#include <oxide/support/tool_facts.hpp>

#include "cache.hpp"

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

// rustc exits with 1 for errors in the code, and cargo with 101.
bool reported_errors(const Command& command, const Finished& finished) {
  const bool is_cargo = fs::path(command.arguments.front()).filename() == "cargo";
  return finished.signal == 0 && finished.exit_code == (is_cargo ? 101 : 1);
}

fs::path require(const fs::path& path, const std::string& what, const std::string& fix) {
  if (!fs::exists(path)) throw Error(concat("cannot find ", what, " at ", path.string()), fix);
  return path;
}

std::string rest_of_line(const std::string& text, const std::string& start) {
  const std::size_t found = text.find(start);
  if (found == std::string::npos) throw Error(concat("`rustc -vV` printed no `", start, "`:\n", text));
  const std::size_t from = found + start.size();
  return text.substr(from, text.find('\n', from) - from);
}

// rustc's own errors do not say why `std` is missing.
std::string no_std_hint(const std::string& errors) {
  const auto mentions = [&](const std::string& text) { return errors.find(text) != std::string::npos; };
  const auto misses = [&](std::initializer_list<const char*> macros) {
    return std::ranges::any_of(macros,
                               [&](const char* name) { return mentions(concat("find macro `", name, '`')); });
  };
  if (mentions("crate `std`") || mentions("crate for `std`"))
    return "kernels are `no_std`: use `core::`, and turn off a dependency's `std` feature";
  if (misses({"print", "println", "eprint", "eprintln", "dbg"}))
    return "kernels are `no_std`: use `cuda_device::gpu_printf!`";
  if (misses({"vec", "format"})) return "kernels are `no_std`: write `alloc::vec!` or `alloc::format!`";
  return "";
}

}  // namespace

Arguments operator+(Arguments left, const Arguments& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Rust::Rust(const Context& context)
    : context_(context),
      dependencies_(context),
      toolchain_(context),
      description_(describe()),
      identity_(description_ + toolchain_.rust_root().string()) {
  identity_ += patch_mark();
}

// What `rustc -vV` prints. A script or a proxy, which has no compiler among its files, is asked every time.
std::string Rust::describe() const {
  const std::vector<fs::path> files = toolchain_.files_of(toolchain_.rust_program("rustc"));
  bool is_settled = files.size() > 1;
  for (const char* name : {"RUSTC_FORCE_RUSTC_VERSION", "RUSTC_OVERRIDE_VERSION_STRING", "RUSTC_LOG"}) {
    dependencies_.variable(name);
    is_settled &= std::getenv(name) == nullptr;
  }
  const auto ask = [&] { return run_checked(rustc({"-vV"})).out; };
  return is_settled ? remembered(context_.cache_dir(), "description", files, ask) : ask();
}

// A patched compiler keeps its version, but what the earlier one built must not be reused. This is empty for
// the first that was seen with this version and root.
std::string Rust::patch_mark() const {
  std::vector<fs::path> files = toolchain_.files_of(toolchain_.rust_program("rustc"));
  std::erase_if(files, [](const fs::path& file) {
    return file.filename().string().find("rustc") == std::string::npos;
  });
  const std::string digest = remembered(context_.cache_dir(), "content", files, [&] {
    std::string digests;
    for (const fs::path& file : files) digests += sha256_of_file(file);
    return digests;
  });
  const fs::path first = cache_entry(context_, "compiler", {identity_});
  if (!fs::exists(first)) write_file(first, digest);
  return read_file(first) == digest ? "" : digest;
}

std::string Rust::version() const {
  return "rustc " + rest_of_line(description_, "rustc ");
}

std::string Rust::triple(Target target) const {
  return target == Target::device ? "nvptx64-nvidia-cuda" : rest_of_line(description_, "host: ");
}

fs::path Rust::library_source() const {
  return require(toolchain_.rust_root() / "lib/rustlib/src/rust/library", "the source of Rust's library",
                 concat(fetch_tools_fix, ", or add the `rust-src` component to that toolchain"));
}

fs::path Rust::helper(const std::string& name) const {
  fs::path path = require(context_.home_dir() / "libexec/oxide-pipeline" / name, name, reinstall_fix);
  dependencies_.file(path);
  return path;
}

fs::path Rust::exporter() const {
  fs::path path = helper("oxide-mir-export");
  dependencies_.program(path);
  return path;
}

// An installed exporter does not record where the compiler's libraries are.
Command Rust::with_compiler_libraries(Command command) const {
  const fs::path program = command.arguments.front();
  if (!is_elf(program)) return command;
  const Libraries libraries = trace_loader(fs::canonical(program), toolchain_.rust_library_folders());
  if (!libraries.missing.empty()) {
    throw Error(
        concat("the MIR exporter was built with another build of Rust than that in ",
               toolchain_.rust_root().string(), ", which has no ", libraries.missing.front()),
        concat(fetch_tools_fix, " and leave OXIDE_RUST_ROOT unset, or build oxide-pipeline with this Rust"));
  }
  if (libraries.supplied.empty()) return command;
  Arguments folders;
  for (const fs::path& library : libraries.supplied) folders.push_back(library.parent_path());
  const char* inherited = std::getenv("LD_LIBRARY_PATH");
  std::optional<std::string>& search_path =
      command.environment.try_emplace("LD_LIBRARY_PATH", inherited != nullptr ? inherited : "").first->second;
  if (search_path && !search_path->empty()) folders.push_back(*search_path);
  search_path = join(folders, ":");
  return command;
}

// Cargo finds a crate's workspace only along its real path.
fs::path Rust::device_crate() const {
  return fs::canonical(require(context_.home_dir() / "share/oxide-pipeline/crates/cuda-device",
                               "the crate cuda-device", reinstall_fix));
}

fs::path Rust::runtime_source() const {
  return fs::canonical(
      require(context_.home_dir() / "share/oxide-pipeline/runtime", "the device runtime", reinstall_fix));
}

Command Rust::command(const fs::path& program, const Arguments& arguments) const {
  return {.arguments = Arguments{program} + arguments,
          .environment = {
              {"RUSTC_BOOTSTRAP", "1"},
              {"RUSTC_ICE", "0"},
              {"PATH", concat((toolchain_.rust_root() / "bin").string(), ':', inherited_search_path())}}};
}

Command Rust::rustc(const Arguments& arguments) const {
  return command(toolchain_.rust_program("rustc"), arguments);
}

// An empty wrapper, unlike an unset one, also overrides cargo's config files.
Command Rust::cargo(const Arguments& arguments, const Arguments& rustc_flags) const {
  Command cargo = command(toolchain_.rust_program("cargo"), arguments);
  cargo.environment.insert({{"RUSTC", toolchain_.rust_program("rustc")},
                            {"RUSTC_WRAPPER", helper("oxide-rustc-wrapper")},
                            {"RUSTC_WORKSPACE_WRAPPER", ""},
                            {"CARGO_ENCODED_RUSTFLAGS", join(rustc_flags, "\x1f")},
                            {"CARGO_INCREMENTAL", "0"}});
  return cargo;
}

std::string Rust::compile(const Command& command, const std::string& failure) const {
  const Finished finished = run_command(command);
  if (!finished.err.empty()) context_.verbatim(finished.err);
  if (finished.ok()) return finished.out;
  const std::string repeat = "\nto repeat it: " + repeat_by_script(context_, command);
  if (reported_errors(command, finished)) throw Error(failure + repeat, no_std_hint(finished.err));
  throw Error(concat(failure, ": ", fs::path(command.arguments.front()).filename().string(), ' ',
                     finished.ending(), repeat));
}

const Arguments& our_crates() {
  static const Arguments names{"cuda_async", "cuda_bindings", "cuda_core", "cuda_device",
                               "cuda_host",  "cuda_macros",   "cuda_std",  "cuda_std_macros"};
  return names;
}

// Inlining would lose the user's lines, and JumpThreading clones barriers into the arms of a branch.
Arguments mir_flags(Target target) {
  const Arguments flags{"-Zalways-encode-mir", "-Zinline-mir=no", "-Zmir-opt-level=1",
                        "-Zmir-enable-passes=-JumpThreading"};
  // A host program unwinds. The exporter leaves out the blocks that do so.
  return flags + (target == Target::device ? Arguments{"-Cpanic=abort"} : Arguments{}) +
         Arguments{"-Csymbol-mangling-version=v0"};
}

Arguments crate_flags(const Settings& settings, const fs::path& sysroot) {
  Arguments flags =
      mir_flags(settings.target) + Arguments{"--sysroot", sysroot, "-Aexplicit_builtin_cfgs_in_flags"};
  for (const Arch& arch : Arch::known()) {
    if (settings.arch.includes(arch)) flags.push_back(concat("--cfg=target_feature=\"", arch.compute(), '"'));
  }
  if (settings.optix) flags.emplace_back("--cfg=optix");
  return flags;
}

Arguments check_cfg_flags() {
  Arguments features;
  for (const Arch& arch : Arch::known()) features.push_back(concat('"', arch.compute(), '"'));
  return {"--check-cfg=cfg(optix)",
          concat("--check-cfg=cfg(target_feature,values(", join(features, ","), "))")};
}

Arguments check_flags(bool debug_assertions, bool overflow_checks) {
  return {concat("-Cdebug-assertions=", debug_assertions ? "on" : "off"),
          concat("-Coverflow-checks=", overflow_checks ? "on" : "off")};
}

}  // namespace oxide::frontend
