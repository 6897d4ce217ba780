#include "cargo.hpp"

#include <algorithm>
#include <cstdlib>
#include <oxide/support/files.hpp>
#include <oxide/support/json.hpp>
#include <sstream>

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

bool is_library(const json::value& message) {
  if (message.at("reason") != "compiler-artifact" || !message.at("executable").is_null()) return false;
  return message.at("target").at("kind").at(0) != "custom-build";
}

BuiltCrate read_crate(const json::value& message) {
  BuiltCrate crate{.name = message.at("target").at("name").as_string().c_str(),
                   .manifest = message.at("manifest_path").as_string().c_str(),
                   .from_path = message.at("package_id").as_string().starts_with("path+"),
                   .debug_assertions = message.at("profile").at("debug_assertions").as_bool(),
                   .overflow_checks = message.at("profile").at("overflow_checks").as_bool()};
  for (const json::value& file : message.at("filenames").as_array()) {
    crate.files.emplace_back(file.as_string().c_str());
  }
  return crate;
}

bool may_configure_wrapper(const CargoBuild& build) {
  const auto may_name_one = [](const fs::path& file) {
    const std::string text = fs::is_regular_file(file) ? read_file(file) : "";
    return text.find("wrapper") != std::string::npos || text.find("include") != std::string::npos;
  };
  const auto may_add_config = [](const std::string& word) {
    return word.starts_with("--config") || word.starts_with("-C");
  };
  return std::ranges::any_of(config_files(build.package_folder), may_name_one) ||
         std::ranges::any_of(build.arguments, may_add_config);
}

Command cargo_command(const Rust& rust, const CargoBuild& build, const Arguments& own) {
  // By time stamps alone, cargo would miss a file that was replaced with an older one.
  Arguments arguments{"--quiet", "-Zchecksum-freshness", "--message-format=json-render-diagnostics",
                      "--target=" + rust.triple(build.target)};
  arguments.insert(arguments.begin(), build.arguments.front());
  arguments = arguments + own;
  arguments.insert(arguments.end(), build.arguments.begin() + 1, build.arguments.end());

  Command command = rust.cargo(arguments, build.rustc_flags);
  command.folder = build.package_folder;
  command.environment["CARGO_TARGET_DIR"] = build.target_folder;
  command.environment["CARGO_BUILD_BUILD_DIR"] = build.target_folder;
  // An empty wrapper keeps cargo from remembering what rustc says of itself, so it would ask six times.
  if (!may_configure_wrapper(build)) {
    for (const char* name : {"RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_RUSTC_WORKSPACE_WRAPPER"})
      command.environment[name] = std::nullopt;
  }
  return command;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code ignored;
  return {fs::directory_iterator(folder, ignored), fs::directory_iterator()};
}

// Cargo aborts for good on a list of inputs, dep-UNIT, that a full disk or a kill cut short. It empties the
// file UNIT before it writes that list, and fills it afterwards.
void forget_unfinished_units(const fs::path& platform_folder) {
  for (const fs::path& profile : entries_of(platform_folder)) {
    for (const fs::path& package : entries_of(profile / ".fingerprint")) {
      for (const fs::path& file : entries_of(package)) {
        const std::string name = file.filename();
        if (!name.starts_with("dep-")) continue;
        const fs::path hash = package / name.substr(4);
        if (!fs::exists(hash) || fs::is_empty(hash)) fs::remove(file);
      }
    }
  }
}

}  // namespace

std::vector<fs::path> config_files(const fs::path& package) {
  std::vector<fs::path> folders;
  for (fs::path folder = fs::canonical(package);; folder = folder.parent_path()) {
    folders.push_back(folder / ".cargo");
    if (!folder.has_relative_path()) break;
  }
  if (const char* home = std::getenv("CARGO_HOME"); home != nullptr && *home != '\0') {
    folders.push_back(package / home);
  } else if (const char* user = std::getenv("HOME")) {
    folders.push_back(fs::path(user) / ".cargo");
  }
  std::vector<fs::path> files;
  for (const fs::path& folder : folders)
    files.insert(files.end(), {folder / "config", folder / "config.toml"});
  return files;
}

std::vector<std::string> selected_crates(const Rust& rust, const CargoBuild& build,
                                         const std::string& failure) {
  const json::value graph =
      json::parse(rust.compile(cargo_command(rust, build, {"-Zunstable-options", "--unit-graph"}), failure));
  std::vector<std::string> names;
  for (const json::value& root : graph.at("roots").as_array()) {
    names.emplace_back(
        graph.at("units").at(root.to_number<std::size_t>()).at("target").at("name").as_string().c_str());
  }
  return names;
}

std::vector<BuiltCrate> run_cargo(const Rust& rust, const CargoBuild& build, const std::string& failure,
                                  json::array* messages) {
  forget_unfinished_units(build.target_folder);
  forget_unfinished_units(build.target_folder / rust.triple(build.target));
  std::vector<BuiltCrate> crates;
  std::istringstream lines(rust.compile(cargo_command(rust, build, {}), failure));
  for (std::string line; std::getline(lines, line);) {
    // A procedural macro may print lines of its own.
    boost::system::error_code error;
    const json::value message = json::parse(line, error);
    if (!message.is_object() || !message.as_object().contains("reason")) continue;
    if (messages != nullptr) messages->push_back(message);
    if (is_library(message)) crates.push_back(read_crate(message));
  }
  if (crates.empty()) throw Error(failure + ": cargo built no library");
  return crates;
}

}  // namespace oxide::frontend
