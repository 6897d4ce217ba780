#include "cache/needs.hpp"

#include <algorithm>
#include <set>

#include "cache/key.hpp"
#include "cache/snapshot.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

// The engine's own kinds, beside OXIDE_DEPEND_*.
constexpr std::uint32_t same_config_folder = 1000;
constexpr std::uint32_t same_places = 1001;

bool is_covered(const fs::path& path, const Call& call) {
  return lies_in(path, call.work_dir) || std::ranges::any_of(call.inputs, [&](const Input& input) {
           return lies_in(path, input.path) || path == input.manifest;
         });
}

}  // namespace

bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !folder.empty() && !relative.empty() && *relative.begin() != "..";
}

std::vector<Entry::Need> needs_of(const Call& call, const std::vector<Dependency>& named,
                                  bool holds_a_place) {
  std::vector<Entry::Need> needs;
  std::set<std::pair<std::uint32_t, std::string>> seen;
  std::vector<fs::path> files;
  for (const Dependency& it : named) {
    if ((it.is_path() && is_covered(it.name, call)) || !seen.emplace(it.what, it.name).second) continue;
    needs.push_back({it.what, it.name, it.note});
    if (it.is_path()) files.emplace_back(it.name);
  }

  // A stage that names nothing in an input folder may have read all of it.
  const std::vector<fs::path> given = paths_of(call, OXIDE_TYPE_INPUT_PATH);
  for (const fs::path& path : given) {
    const auto is_inside = [&](const fs::path& file) { return lies_in(file, path); };
    if (fs::is_directory(path) && std::ranges::none_of(files, is_inside))
      needs.push_back({OXIDE_DEPEND_FILE, path});
  }
  // One that no option leads to may have been found from the config's folder.
  const auto is_beside_config = [&](const fs::path& file) {
    return lies_in(file, call.config_dir) &&
           std::ranges::none_of(given, [&](const fs::path& path) { return lies_in(file, path); });
  };
  if (std::ranges::any_of(files, is_beside_config)) needs.push_back({same_config_folder});
  if (holds_a_place) needs.push_back({same_places});
  return needs;
}

Survey survey(const std::vector<Entry::Need>& needs, const Call& call, const fs::path& folder,
              Fingerprints& fingerprints) {
  Survey survey;
  for (const Entry::Need& need : needs) {
    if (need.what == same_config_folder) {
      survey.sight.facts["the config's folder"] = call.config_dir;
    } else if (need.what == same_places) {
      survey.sight.facts["the output folder, whose path its outputs hold,"] =
          join(places_of(call, folder), "\n");
    } else {
      Dependency& dependency = survey.dependencies.emplace_back(Dependency{need.what, need.name, need.note});
      dependency.sha256 = fingerprints.look(dependency, survey.sight);
    }
  }
  return survey;
}

}  // namespace oxide::core
