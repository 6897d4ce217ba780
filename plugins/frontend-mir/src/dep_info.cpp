#include "dep_info.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/make_rules.hpp>
#include <sstream>

namespace oxide::frontend {
namespace {

namespace fs = std::filesystem;

std::string text(const json::value& value) {
  return value.as_string().c_str();
}

bool remove_prefix(std::string& line, std::string_view prefix) {
  if (!line.starts_with(prefix)) return false;
  line.erase(0, prefix.size());
  return true;
}

void add_if_there(BuildInputs& inputs, const fs::path& file) {
  (fs::exists(file) ? inputs.files : inputs.absent_files).insert(file);
}

void add_from_ancestors(BuildInputs& inputs, fs::path folder, std::initializer_list<const char*> names) {
  for (;; folder = folder.parent_path()) {
    for (const char* name : names) {
      add_if_there(inputs, folder / name);
    }
    if (!folder.has_relative_path()) return;
  }
}

// Beside `libNAME-HASH.rmeta` lies `NAME-HASH.d`. A build script has a folder to itself.
fs::path rustc_list(const fs::path& artifact) {
  if (std::string name = artifact.stem(); remove_prefix(name, "lib")) {
    return artifact.parent_path() / (name + ".d");
  }
  for (const fs::path& file : fs::directory_iterator(artifact.parent_path())) {
    if (file.extension() == ".d") return file;
  }
  return {};
}

// Without hidden files, target folders and other packages.
void add_package_files(BuildInputs& inputs, BuildInputs::Paths& files, const fs::path& folder) {
  inputs.listed_folders.insert(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    if (path.filename().string().starts_with('.')) continue;
    if (entry.is_regular_file()) {
      files.insert(path);
    } else if (entry.is_directory() && !entry.is_symlink() && !fs::exists(path / "CACHEDIR.TAG") &&
               !fs::exists(path / "Cargo.toml")) {
      add_package_files(inputs, files, path);
    }
  }
}

// `package` is empty for one that cannot change. A script that names no input depends on its whole package.
void add_script_run(BuildInputs& inputs, const fs::path& out_dir, const fs::path& package) {
  const fs::path printed = out_dir.parent_path() / "output";
  std::istringstream lines(fs::exists(printed) ? read_file(printed) : "");
  bool names_inputs = false;
  BuildInputs::Paths files;
  for (std::string line; std::getline(lines, line);) {
    if (!remove_prefix(line, "cargo::") && !remove_prefix(line, "cargo:")) continue;
    names_inputs = names_inputs || line.starts_with("rerun-if-");
    if (remove_prefix(line, "rerun-if-env-changed=")) {
      inputs.variables.insert(line);
    } else if (remove_prefix(line, "rerun-if-changed=")) {
      files.insert(package / line);
    }
  }
  if (package.empty()) return;
  if (!names_inputs) add_package_files(inputs, files, package);
  inputs.files.insert(files.begin(), files.end());
  inputs.scripts[out_dir] = std::move(files);
}

}  // namespace

BuildInputs build_inputs(const json::array& messages, const fs::path& workspace,
                         const fs::path& target_folder) {
  BuildInputs inputs{.files = {workspace / "Cargo.toml", workspace / "Cargo.lock"}};
  std::map<std::string, fs::path> local_packages;
  for (const json::value& message : messages) {
    if (message.at("reason") != "compiler-artifact") continue;
    const json::array& artifacts = message.at("filenames").as_array();
    const fs::path list = artifacts.empty() ? fs::path() : rustc_list(text(artifacts[0]));
    inputs.complete = inputs.complete && fs::exists(list);
    MakeInputs compiled = parse_make_rules(fs::exists(list) ? read_file(list) : "");
    const std::string id = text(message.at("package_id"));
    if (!id.starts_with("path+")) {
      inputs.fetched_variables.merge(compiled.variables);
      continue;
    }
    const fs::path package = fs::path(text(message.at("manifest_path"))).parent_path();
    local_packages[id] = package;
    // A package may inherit from a workspace above it.
    add_from_ancestors(inputs, package, {"Cargo.toml", ".cargo/config.toml", ".cargo/config"});
    add_if_there(inputs, package / "build.rs");
    for (const std::string& file : compiled.files) inputs.files.insert(workspace / file);
    inputs.variables.merge(compiled.variables);
  }
  for (const json::value& message : messages) {
    if (message.at("reason") != "build-script-executed") continue;
    add_script_run(inputs, text(message.at("out_dir")), local_packages[text(message.at("package_id"))]);
  }
  std::erase_if(inputs.files, [&](const fs::path& file) { return is_under(file, target_folder); });
  return inputs;
}

std::string dep_info(const BuildInputs& inputs) {
  std::string list;
  for (const fs::path& file : inputs.files)
    list += boost::replace_all_copy(file.string(), " ", "\\ ") + ":\n";
  for (const std::string& variable : inputs.variables) list += "# env-dep:" + variable + "\n";
  return list;
}

bool is_under(const fs::path& path, const fs::path& folder) {
  return path.string().starts_with((folder / "").string());
}

}  // namespace oxide::frontend
