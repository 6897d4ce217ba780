#include "cli/packed_files.hpp"

#include <oxide/support/digest.hpp>

#include "run/out_folder.hpp"

namespace oxide::core {

namespace fs = std::filesystem;

/// Keeps the file's name, in a numbered folder if another file has it too.
fs::path PackedFiles::free_path(const std::string& folder, const fs::path& name) {
  fs::path path = folder / name;
  int& number = numbers_.try_emplace(path, 1).first->second;
  while (!taken_.insert(path).second) path = concat(folder, "-", ++number) / name;
  return path;
}

fs::path PackedFiles::add_artifact(const std::string& folder, const Published& artifact) {
  const std::string content =
      join({fs::is_regular_file(artifact.path) ? sha256_of_file(artifact.path) : artifact.path.string(),
            artifact.manifest.empty() ? "" : sha256_of_file(artifact.manifest), artifact.path.extension()},
           " ");
  fs::path& path = artifacts_[content];
  if (!path.empty()) return path;
  path = free_path("artifacts/" + folder, artifact.path.filename());
  copies_[path] = artifact.path;
  // Taken even if there is none, as `file` would find another's there.
  taken_.insert(manifest_beside(path));
  if (!artifact.manifest.empty()) copies_[manifest_beside(path)] = artifact.manifest;
  return path;
}

fs::path PackedFiles::add_path(const OptionValue& value) {
  const bool is_input = value.type == OXIDE_TYPE_INPUT_PATH;
  const fs::path original = value.text;
  fs::path& path = paths_[{is_input, original}];
  if (!path.empty()) return path;
  path = free_path(is_input ? "inputs" : "results", original.filename());
  if (is_input) copies_[path] = original;
  return path;
}

}  // namespace oxide::core
