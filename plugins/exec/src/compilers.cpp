#include "compilers.hpp"

#include <algorithm>
#include <cstdlib>
#include <oxide/support/make_rules.hpp>

namespace oxide::exec {
namespace {

namespace fs = std::filesystem;

constexpr const char* header_list = "headers.d";

std::string variable_or(const char* name, const std::string& otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

// The last value given as `FLAG VALUE` or `FLAG=VALUE`.
std::optional<std::string> value_of(const Command& command, std::initializer_list<std::string> flags) {
  std::optional<std::string> value;
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    const std::string& argument = command.arguments[i];
    for (const std::string& flag : flags) {
      if (argument == flag && i + 1 < command.arguments.size()) value = command.arguments[i + 1];
      if (argument.starts_with(flag + '=')) value = argument.substr(flag.size() + 1);
    }
  }
  return value;
}

void depend_on_named_files(const Dependencies& dependencies, const Command& command) {
  for (std::size_t i = 1; i < command.arguments.size(); ++i) {
    std::error_code error;
    const fs::path file = command.folder / command.arguments[i];
    if (fs::is_regular_file(file, error)) dependencies.file(file);
  }
}

}  // namespace

Dependencies dependencies_of(const Context& context) {
  const auto steers_loader = [](const Value& variable) { return variable.key().starts_with("LD_"); };
  return Dependencies(context, std::ranges::any_of(context.option("env").items(), steers_loader)
                                   ? Dependencies::Environment::changed
                                   : Dependencies::Environment::inherited);
}

CompilerWatch::CompilerWatch(const Context& context, const fs::path& program, Command& command)
    : context_(context), dependencies_(dependencies_of(context)) {
  if (program.filename() == "nvcc") watch_nvcc(program, command);
  if (program.filename() == "rustc") watch_rustc(program, command);
}

void CompilerWatch::watch_nvcc(const fs::path& program, Command& command) {
  const fs::path bin = fs::weakly_canonical(program).parent_path();
  const fs::path cicc = bin.parent_path() / "nvvm/bin/cicc";
  if (!fs::exists(bin / "nvcc.profile") || !fs::exists(cicc)) {
    if (!context_.option("tools").present())
      dependencies_.unknown("the programs that " + program.string() + " runs, which `tools` may list");
  } else {
    for (const fs::path& tool : {cicc, bin / "ptxas"}) dependencies_.program(tool);
    for (const char* name : {"nvcc.profile", "cudafe++", "fatbinary", "nvlink"})
      dependencies_.file(bin / name);
    dependencies_.file(bin.parent_path() / "nvvm/libdevice");
  }
  if (!context_.option("inputs").present()) return;

  depend_on_named_files(dependencies_, command);
  watch_host_compiler(command);
  for (const char* name : {"NVCC_*", "CUDAFE_FLAGS", "PTXAS_FLAGS", "INCLUDES", "SYSTEM_INCLUDES", "CPATH",
                           "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    dependencies_.variable(name);
  if (value_of(command, {"-arch", "--gpu-architecture"}) == "native")
    dependencies_.unknown("which GPU `native` is");

  const auto is_source = [](const fs::path& it) { return it.extension() == ".cu"; };
  if (std::ranges::none_of(command.arguments, is_source) && !value_of(command, {"-x", "--x"})) return;
  // GCC, which preprocesses for nvcc, then lists every header there, and the arguments stay as they were
  // written.
  command.environment["SUNPRO_DEPENDENCIES"] = (scratch_.emplace().path() / header_list).string();
}

void CompilerWatch::watch_host_compiler(const Command& command) const {
  const std::string chosen =
      value_of(command, {"-ccbin", "--compiler-bindir"}).value_or(variable_or("NVCC_CCBIN", "gcc"));
  const std::string search_path = command.environment.at("PATH").value_or("");
  try {
    const fs::path found = command.folder / dependencies_.find_program(chosen, search_path);
    dependencies_.vouched_program(fs::is_directory(found) ? found / "gcc" : found, search_path);
  } catch (const Error&) {
    dependencies_.unknown("nvcc's host compiler");
  }
}

void CompilerWatch::watch_rustc(const fs::path& program, const Command& command) const {
  Command ask = command;
  ask.arguments.resize(command.arguments.size() > 1 && command.arguments[1].starts_with('+') ? 2 : 1);
  ask.arguments.emplace_back("--print=sysroot");
  const Finished answer = run_command(ask);
  const fs::path sysroot = answer.out.substr(0, answer.out.find('\n'));
  std::error_code error;
  if (!answer.ok() || !fs::exists(sysroot / "bin/rustc", error)) {
    dependencies_.unknown("the toolchain of " + program.string());
    return;
  }
  depend_on_named_files(dependencies_, command);
  dependencies_.variable("RUSTC_BOOTSTRAP");
  dependencies_.file(sysroot / "lib/rustlib/nvptx64-nvidia-cuda");
  if (fs::equivalent(program, sysroot / "bin/rustc", error)) return;

  // rustup chose it.
  dependencies_.program(sysroot / "bin/rustc");
  for (const char* name : {"RUSTUP_TOOLCHAIN", "RUSTUP_HOME", "HOME"}) dependencies_.variable(name);
  dependencies_.file(fs::path(variable_or("RUSTUP_HOME", variable_or("HOME", "") + "/.rustup")) /
                     "settings.toml");
  for (fs::path folder = fs::canonical(command.folder);; folder = folder.parent_path()) {
    for (const char* name : {"rust-toolchain", "rust-toolchain.toml"}) dependencies_.file(folder / name);
    if (!folder.has_relative_path()) break;
  }
}

void CompilerWatch::finish() const {
  if (!scratch_) return;
  if (const fs::path list = scratch_->path() / header_list; fs::exists(list)) {
    depend_on_listed(context_, list);
  } else if (!context_.option("depfile").present()) {
    dependencies_.unknown("the headers that nvcc read, which `depfile` may list");
  }
}

void depend_on_listed(const Context& context, const fs::path& depfile) {
  const Dependencies dependencies(context);
  const MakeInputs inputs = parse_make_rules(read_file(depfile));
  for (const std::string& name : inputs.files) {
    const fs::path file = context.config_dir() / name;
    if (fs::exists(file)) {
      dependencies.file(file);
    } else if (name.find("tmpxft_") == std::string::npos) {  // nvcc makes and removes these itself.
      dependencies.unknown(file.string() + ", which the command read and is gone");
    }
  }
  for (const std::string& variable : inputs.variables) dependencies.variable(variable);
}

}  // namespace oxide::exec
