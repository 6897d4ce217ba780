#include "oxide/support/tool_roots.hpp"

#include <cstdlib>
#include <oxide/plugin.hpp>

#include "oxide/support/json.hpp"

namespace oxide {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

json::object read_roots(const fs::path& file, const char* fix) {
  if (!is_there(file)) return {};
  try {
    // Version 1 has no `format`.
    const json::value value = read_json(file);
    if (value.is_object() && !value.get_object().contains("format")) return value.get_object();
    return read_versioned_json(file, "oxide-toolchain", 2);
  } catch (const Error& error) {
    throw Error(error.what(), fix);
  }
}

std::string entry(const json::object& roots, const char* key) {
  const json::value* value = roots.if_contains(key);
  return value != nullptr && value->is_string() ? value->get_string().c_str() : "";
}

}  // namespace

ToolRoots::ToolRoots(const fs::path& home, const fs::path& cache)
    : files{home / "share/oxide-pipeline/toolchain.json"} {
  const json::object built = read_roots(files.front(), reinstall_fix);
  json::object fetched;
  if (const std::string id = entry(built, "id"); !id.empty() && !cache.empty()) {
    files.push_back(cache / "toolchains" / (id + ".json"));
    fetched = read_roots(files.back(), fetch_tools_fix);
  }
  for (ToolRoot* root : {&rust, &rustc_dev, &cuda, &llvm}) {
    if (const fs::path chosen = variable(root->variable); !chosen.empty()) {
      root->folder = fs::absolute(chosen);
      root->is_relative = chosen.is_relative();
      continue;
    }
    if (const fs::path folder = entry(fetched, root->key); folder.is_absolute()) {
      if (is_there(folder)) {
        root->folder = folder;
        continue;
      }
      root->passed_over.push_back(folder);
    }
    const std::string written = entry(built, root->key);
    root->is_in_home = written.starts_with("~/");
    if (root->is_in_home) {
      root->folder = fs::path("/") / variable("HOME") / written.substr(2);
    } else if (!written.empty()) {
      root->folder = cache / written;
    }
  }
}

std::vector<fs::path> ToolRoots::rust_library_folders() const {
  std::vector<fs::path> folders;
  if (!rustc_dev.folder.empty()) folders.push_back(rustc_dev.folder);
  if (rust.folder.empty()) return folders;
  for (const char* place : {"lib", "lib/rustlib/x86_64-unknown-linux-gnu/lib"})
    folders.push_back(rust.folder / place);
  return folders;
}

std::vector<fs::path> ToolRoots::library_folders() const {
  std::vector<fs::path> folders = rust_library_folders();
  if (!llvm.folder.empty()) folders.insert(folders.begin(), llvm.folder / "lib");
  return folders;
}

}  // namespace oxide
