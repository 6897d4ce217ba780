#include "graph/paths.hpp"

#include <map>
#include <set>
#include <system_error>

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

struct Use {
  const Stage* stage;
  const OptionValue* path;
};

/// One spelling for each file, whichever links lead to it.
fs::path identity(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(path, error);
  return error ? path : resolved;
}

std::vector<Use> uses_of(const Graph& graph, std::uint32_t type) {
  std::vector<Use> uses;
  for (const Stage& stage : graph.stages) {
    // The contestants of one call may repeat each other's paths.
    std::set<std::string_view> earlier;
    for (const OptionValue* options : stage.all_options()) {
      std::vector<const OptionValue*> paths = paths_in(*options);
      std::erase_if(paths,
                    [&](const OptionValue* it) { return it->type != type || earlier.contains(it->text); });
      for (const OptionValue* path : paths) {
        uses.push_back({&stage, path});
        earlier.insert(path->text);
      }
    }
  }
  return uses;
}

std::string describe(const Use& use) {
  return (use.path->key.empty() ? "a path" : "the " + quote(use.path->key)) + " of " +
         quote(use.stage->label);
}

UsageError clash(const Use& writer, const Use& other) {
  const OptionValue& path = *writer.path;
  if (other.path->type == OXIDE_TYPE_INPUT_PATH) {
    return {path.at, concat(describe(writer), " would overwrite ", path.text, ", which is ", describe(other)),
            "choose another file"};
  }
  const std::string both =
      concat(describe(other), " and ", describe(writer), " would both write ", path.text);
  for (const OptionValue& axis : writer.stage->variant.items) {
    const OptionValue* theirs = other.stage->variant.find(axis.key);
    if (other.stage->name == writer.stage->name && (theirs == nullptr || theirs->text != axis.text))
      return {path.at, both,
              "put ${" + axis.key + ".name} in the path, so that each variant has its own file"};
  }
  const bool top_level = writer.stage->options.find(path.key) == &path;
  return {path.at, both,
          top_level ? concat("give each its own file, under 'with' or as --set ", writer.stage->name, ".",
                             path.key, "=FILE")
                    : "give each its own file"};
}

}  // namespace

void check_written_paths(const Graph& graph) {
  std::map<fs::path, Use> taken;
  const std::vector<Use> writers = uses_of(graph, OXIDE_TYPE_OUTPUT_PATH);
  if (writers.empty()) return;
  for (const Use& reader : uses_of(graph, OXIDE_TYPE_INPUT_PATH))
    taken.emplace(identity(reader.path->text), reader);
  for (const Use& writer : writers) {
    std::error_code ignored;
    if (fs::is_other(writer.path->text, ignored)) continue;  // Such as /dev/null, which holds nothing.
    const fs::path path = identity(writer.path->text);
    if (graph.config_files.contains(path))
      throw UsageError(writer.path->at, describe(writer) + " would overwrite the config",
                       "choose another file");
    if (const auto [known, added] = taken.emplace(path, writer); !added) throw clash(writer, known->second);
  }
}

}  // namespace oxide::core
