#include "inputs.hpp"

#include <array>
#include <cstdlib>
#include <oxide/support/files.hpp>
#include <oxide/support/make_rules.hpp>
#include <regex>

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

// Not those that `Rust::cargo` and `run_cargo` override, nor those that only say how to fetch.
constexpr std::array cargo_variables{
    "CARGO_PROFILE_*",  "CARGO_BUILD_*",  "CARGO_TARGET_*", "CARGO_HOST_*",     "CARGO_UNSTABLE_*",
    "CARGO_RESOLVER_*", "CARGO_SOURCE_*", "CARGO_PATCH_*",  "CARGO_TERM_COLOR", "CARGO_HOME"};

void depend_on_source(const Dependencies& dependencies, const fs::path& file) {
  dependencies.file(file);
  // `mod a;` is an error once both `a.rs` and `a/mod.rs` exist.
  if (file.filename() == "mod.rs") {
    dependencies.file(file.parent_path().string() + ".rs");
  } else if (file.extension() == ".rs") {
    dependencies.file(file.parent_path() / file.stem() / "mod.rs");
  }
}

void depend_on_config(const Dependencies& dependencies, const fs::path& file) {
  dependencies.file(file);
  static const std::regex includes(R"((^|\n)[ \t\["']*include\b)");
  if (fs::is_regular_file(file) && std::regex_search(read_file(file), includes))
    dependencies.unknown("the files that " + file.string() + " includes");
}

void depend_on_configs(const Dependencies& dependencies, const fs::path& package) {
  if (const char* home = std::getenv("CARGO_HOME"); home == nullptr || *home == '\0')
    dependencies.variable("HOME");
  for (const fs::path& file : config_files(package)) depend_on_config(dependencies, file);
}

void depend_on_arguments(const Dependencies& dependencies, const CargoBuild& build) {
  for (std::size_t i = 0; i < build.arguments.size(); ++i) {
    const std::string& argument = build.arguments[i];
    const std::string flag = argument.substr(0, argument.find('='));
    if (flag == "--config") {
      const std::string value =
          flag == argument ? build.arguments.at(i + 1) : argument.substr(flag.size() + 1);
      if (value.starts_with("include")) dependencies.unknown("the files that `--config` includes");
      if (fs::is_regular_file(build.package_folder / value))
        depend_on_config(dependencies, build.package_folder / value);
    } else if (flag.starts_with("-Z") || flag.starts_with("-C") || flag.starts_with("-m") ||
               flag.ends_with("-path")) {
      dependencies.unknown("what cargo reads for `" + flag + "`");
    }
  }
}

// Cargo resolves versions for the whole workspace, so a member that is not built still has a say.
void depend_on_members(const Rust& rust, const fs::path& workspace) {
  if (read_file(workspace / "Cargo.toml").find("members") == std::string::npos) return;
  Command list = rust.cargo({"metadata", "--no-deps", "--format-version=1"}, {});
  list.folder = workspace;
  const Finished listed = run_command(list);
  if (!listed.ok()) {
    rust.dependencies().unknown("the members of " + workspace.string());
    return;
  }
  const json::value metadata = json::parse(listed.out);
  for (const json::value& member : metadata.at("packages").as_array()) {
    const fs::path manifest = member.at("manifest_path").as_string().c_str();
    rust.dependencies().file(manifest);
    // A pattern such as `crates/*` finds new ones.
    if (const fs::path group = manifest.parent_path().parent_path(); is_under(group, workspace))
      rust.dependencies().names_in(group);
  }
}

}  // namespace

void depend_on_compilation(const Rust& rust, const fs::path& dep_info_file) {
  const MakeInputs inputs = parse_make_rules(read_file(dep_info_file));
  for (const fs::path file : inputs.files) {
    if (!fs::exists(file)) rust.dependencies().unknown(file.string() + ", which rustc read and is gone");
    if (!is_under(file, rust.context().work_dir())) depend_on_source(rust.dependencies(), file);
  }
  for (const std::string& variable : inputs.variables) rust.dependencies().variable(variable);
}

void depend_on_build(const Rust& rust, const CargoBuild& build, const fs::path& workspace,
                     const BuildInputs& inputs) {
  const Dependencies& dependencies = rust.dependencies();
  if (!inputs.complete) dependencies.unknown("the sources of a crate that rustc left no list for");
  for (const fs::path& file : inputs.files) {
    if (!fs::exists(file)) dependencies.unknown(file.string() + ", which the build wants and is not there");
    depend_on_source(dependencies, file);
  }
  for (const fs::path& file : inputs.absent_files) dependencies.file(file);
  for (const fs::path& folder : inputs.listed_folders) dependencies.names_in(folder);
  for (const std::string& variable : inputs.variables) dependencies.variable(variable);
  for (const std::string& variable : inputs.fetched_variables) dependencies.variable(variable);
  for (const char* variable : cargo_variables) dependencies.variable(variable);
  depend_on_configs(dependencies, build.package_folder);
  depend_on_arguments(dependencies, build);
  depend_on_members(rust, workspace);
}

}  // namespace oxide::frontend
