#include "oxide/support/toolchain.hpp"

#include <cstdlib>
#include <oxide/plugin.hpp>

#include "oxide/support/json.hpp"
#include "oxide/support/text.hpp"

namespace oxide {

namespace fs = std::filesystem;

Toolchain::Toolchain(const Context& context) : dependencies_(context) {
  const fs::path file = context.home_dir() / "share/oxide-pipeline/toolchain.json";
  dependencies_.file(file);
  const json::object recorded = fs::exists(file) ? read_json(file).as_object() : json::object();
  for (const auto& [root, key] : {std::pair(&rust_, "rust"), {&cuda_, "cuda"}, {&llvm_, "llvm"}}) {
    if (const char* chosen = std::getenv(root->variable); chosen != nullptr && *chosen != '\0') {
      root->folder = fs::absolute(chosen);
      root->is_relative = *chosen != '/';
    } else if (const json::value* path = recorded.if_contains(key)) {
      root->folder = path->as_string().c_str();
    }
  }
}

const fs::path& Toolchain::use(const Root& root) const {
  dependencies_.variable(root.variable);
  if (root.is_relative) dependencies_.unknown(concat(root.variable, ", which is a relative path"));
  return root.folder;
}

fs::path Toolchain::find(const Root& root, const std::vector<fs::path>& places) const {
  const fs::path& folder = use(root);
  for (const fs::path& place : places) {
    if (folder.empty()) break;
    if (fs::exists(folder / place)) return folder / place;
    dependencies_.file(folder / place);
  }
  throw Error(
      concat("cannot find ", places[0].filename().string(), folder.empty() ? "" : " under ", folder.string()),
      concat("run `./dev build` in the checkout, or set ", root.variable, " to a folder that has ",
             places[0].string()));
}

fs::path Toolchain::program(const Root& root, const std::string& name) const {
  fs::path path = find(root, {"bin/" + name});
  if (!programs_.contains(path)) programs_[path] = dependencies_.program(path);
  return path;
}

fs::path Toolchain::library(const std::vector<fs::path>& places) const {
  fs::path path = find(cuda_, places);
  dependencies_.library(path);
  return path;
}

fs::path Toolchain::rust_program(const std::string& name) const {
  return program(rust_, name);
}

fs::path Toolchain::cuda_program(const std::string& name) const {
  return program(cuda_, name);
}

fs::path Toolchain::llvm_program(const std::string& name) const {
  return program(llvm_, name);
}

// A full toolkit and NVIDIA's wheels put it in different places.
fs::path Toolchain::libnvvm() const {
  return library({"nvvm/lib64/libnvvm.so.4", "lib/libnvvm.so.4", "nvvm/lib64/libnvvm.so"});
}

fs::path Toolchain::nvjitlink() const {
  return library({"lib/libnvJitLink.so.13", "lib64/libnvJitLink.so.13"});
}

fs::path Toolchain::libdevice() const {
  return library({"nvvm/libdevice/libdevice.10.bc"});
}

}  // namespace oxide
