#include "oxide/support/toolchain.hpp"

#include <oxide/plugin.hpp>

#include "oxide/support/text.hpp"

namespace oxide {

namespace fs = std::filesystem;

Toolchain::Toolchain(const Context& context)
    : dependencies_(context), roots_(context.home_dir(), context.cache_dir()) {
  for (const fs::path& file : roots_.files) dependencies_.file(file);
}

const fs::path& Toolchain::use(const ToolRoot& root) const {
  dependencies_.variable(root.variable);
  if (root.is_relative) dependencies_.unknown(concat(root.variable, ", which is a relative path"));
  if (root.is_in_home) dependencies_.variable("HOME");
  for (const fs::path& absent : root.passed_over) dependencies_.file(absent);
  return root.folder;
}

fs::path Toolchain::find(const ToolRoot& root, const std::vector<fs::path>& places) const {
  const fs::path& folder = use(root);
  for (const fs::path& place : places) {
    if (folder.empty()) break;
    if (fs::exists(folder / place)) return folder / place;
    dependencies_.file(folder / place);
  }
  throw Error(
      concat("cannot find ", places[0].filename().string(), folder.empty() ? "" : " under ", folder.string()),
      concat(fetch_tools_fix, ", or set ", root.variable, " to a folder that has ", places[0].string()));
}

fs::path Toolchain::program(const ToolRoot& root, const std::string& name) const {
  fs::path path = find(root, {"bin/" + name});
  if (!programs_.contains(path)) programs_[path] = dependencies_.program(path);
  return path;
}

fs::path Toolchain::library(const std::vector<fs::path>& places) const {
  fs::path path = find(roots_.cuda, places);
  dependencies_.library(path);
  return path;
}

fs::path Toolchain::rust_program(const std::string& name) const {
  return program(roots_.rust, name);
}

fs::path Toolchain::cuda_program(const std::string& name) const {
  return program(roots_.cuda, name);
}

fs::path Toolchain::llvm_program(const std::string& name) const {
  return program(roots_.llvm, name);
}

std::vector<fs::path> Toolchain::rust_library_folders() const {
  use(roots_.rust);
  use(roots_.rustc_dev);
  return roots_.rust_library_folders();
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
