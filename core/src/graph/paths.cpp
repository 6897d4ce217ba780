#include "graph/paths.hpp"

#include <map>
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
    for (const OptionValue* path : paths_in(stage.options)) {
      if (path->type == type) uses.push_back({&stage, path});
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
  const bool top_level = writer.stage->options.find(path.key) == &path;
  return {path.at, concat(describe(other), " and ", describe(writer), " would both write ", path.text),
          top_level ? concat("give each its own file, under 'with' or as --set ", writer.stage->label, ".",
                             path.key, "=FILE")
                    : "give each its own file"};
}

bool is_config(const fs::path& path, const Stage& stage) {
  const Source* source = stage.at.source.get();
  return source != nullptr && source->is_file &&
         path == identity(source->folder / fs::path(source->name).filename());
}

}  // namespace

void check_written_paths(const Graph& graph) {
  std::map<fs::path, Use> taken;
  for (const Use& reader : uses_of(graph, OXIDE_TYPE_INPUT_PATH))
    taken.emplace(identity(reader.path->text), reader);
  for (const Use& writer : uses_of(graph, OXIDE_TYPE_OUTPUT_PATH)) {
    std::error_code ignored;
    if (fs::is_other(writer.path->text, ignored)) continue;  // Such as /dev/null, which holds nothing.
    const fs::path path = identity(writer.path->text);
    if (is_config(path, *writer.stage))
      throw UsageError(writer.path->at, describe(writer) + " would overwrite the config",
                       "choose another file");
    if (const auto [known, added] = taken.emplace(path, writer); !added) throw clash(writer, known->second);
  }
}

}  // namespace oxide::core
