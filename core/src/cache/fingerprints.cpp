#include "cache/fingerprints.hpp"

#include <unistd.h>

#include <algorithm>
#include <oxide/support/digest.hpp>
#include <sstream>
#include <stdexcept>

#include "cache/libraries.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

/// A smaller file is hashed about as fast as its digest is recalled.
constexpr std::uintmax_t big_file = std::uintmax_t{64} << 10U;

Names names_in(const fs::path& folder) {
  Names names;
  for (const auto& entry : fs::directory_iterator(folder)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

bool is_loop(const fs::path& folder) {
  if (!fs::is_symlink(folder)) return false;
  for (fs::path above = fs::absolute(folder); above.has_relative_path();) {
    above = above.parent_path();
    if (fs::equivalent(above, folder)) return true;
  }
  return false;
}

std::string look_at_names(const fs::path& folder, Sight& sight) {
  if (!fs::is_directory(folder)) return {};
  sight.files.push_back(folder);
  return sight.facts["the list of files in " + folder.string()] = sha256(join(names_in(folder), "/"));
}

/// Whether it, or an entry of it as a search path, means another file from another current folder.
bool names_relative_path(const std::string& value) {
  std::istringstream parts(value);
  std::error_code ignored;
  for (std::string part; std::getline(parts, part, ':');) {
    if (!part.starts_with('/') && fs::exists(part, ignored)) return true;
  }
  return false;
}

/// A value may be a secret, so only its digest is kept.
void look_at_variables(const std::string& pattern, Sight& sight) {
  const std::string prefix = pattern.ends_with('*') ? pattern.substr(0, pattern.size() - 1) : pattern + "=";
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view assignment = *entry;
    if (!assignment.starts_with(prefix)) continue;
    const std::size_t equals = assignment.find('=');
    std::string value(assignment.substr(equals + 1));
    if (names_relative_path(value)) value += '\0' + fs::current_path().string();
    sight.facts[concat("the variable ", assignment.substr(0, equals))] = sha256(value);
  }
}

}  // namespace

std::string Fingerprints::content(const fs::path& file) {
  if (fs::file_size(file) < big_file) return sha256_of_file(file);
  const std::string question = "digest " + fs::absolute(file).string();
  if (const std::optional<std::string> digest = memo_.recall(question)) return *digest;
  const Moment began = now();
  const std::string stamp = stamp_of(file);
  std::string digest = sha256_of_file(file);
  if (stamp == stamp_of(file)) memo_.remember(question, digest, {fs::absolute(file)}, began);
  return digest;
}

std::string Fingerprints::look_at_file(const std::string& noun, const fs::path& path, Sight& sight) {
  const fs::file_status status = fs::status(path);
  if (!fs::exists(status)) return {};
  sight.files.push_back(path);
  if (fs::is_directory(status)) return look_at_tree(path, sight);
  if (!fs::is_regular_file(status)) throw std::runtime_error(path.string() + " is not a plain file");
  std::string digest = content(path);
  const bool runs = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
  sight.facts[noun + path.string()] = digest + (runs ? " executable" : "");
  return digest;
}

std::string Fingerprints::look_at_tree(const fs::path& folder, Sight& sight) {
  if (is_loop(folder)) throw std::runtime_error(folder.string() + " is a link to a folder that holds it");
  sight.facts["the folder " + folder.string()] = "";
  Facts listing;
  for (const std::string& name : names_in(folder))
    listing[name] = look_at_file("the file ", folder / name, sight);
  return key_of(listing);
}

void Fingerprints::look_at_libraries(const fs::path& binary, Sight& sight) {
  for (const fs::path& library : libraries_of(binary, memo_).loaded) {
    if (!sight.facts.contains("the library " + library.string()))
      look_at_file("the library ", library, sight);
  }
}

std::string Fingerprints::look(const Dependency& dependency, Sight& sight) {
  const fs::path path = dependency.name;
  switch (dependency.what) {
    case OXIDE_DEPEND_FILE: return look_at_file("the file ", path, sight);
    case OXIDE_DEPEND_NAMES: return look_at_names(path, sight);
    case OXIDE_DEPEND_VARIABLE: look_at_variables(dependency.name, sight); return {};
    case OXIDE_DEPEND_TOOL: break;
    default: throw std::runtime_error("it depends on " + dependency.name);
  }
  std::string digest = look_at_file("the tool ", path, sight);
  if (fs::is_regular_file(path)) {
    // A program finds its own files from where it really lies.
    sight.facts["the tool " + path.string()] += " at " + fs::canonical(path).string();
    look_at_libraries(fs::canonical(path), sight);
  }
  return digest;
}

std::string Fingerprints::artifact(const fs::path& path) {
  if (fs::is_regular_file(path)) return sha256_of_file(path);
  Sight ignored;
  return look_at_file("", path, ignored);
}

}  // namespace oxide::core
