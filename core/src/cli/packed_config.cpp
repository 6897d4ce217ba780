#include "cli/packed_config.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "config/settings.hpp"
#include "run/out_folder.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

Node scalar(std::string key, const std::string& text) {
  return {.shape = Node::Shape::Scalar, .text = escape_references(text), .key = std::move(key)};
}

Node map_of(std::string key, std::vector<Node> items) {
  return {.shape = Node::Shape::Map, .items = std::move(items), .key = std::move(key)};
}

class Packer {
 public:
  Packer(const Graph& graph, const Plan& ran, const std::vector<Outcome>& outcomes)
      : graph_(graph), ran_(ran.begin(), ran.end()), outcomes_(outcomes) {}

  PackedConfig pack() {
    std::vector<Node> carried;
    for (std::size_t i = 0; i < graph_.stages.size(); ++i) {
      if (!ran_.contains(i)) carried.push_back(carry_stage(graph_.stages[i]));
    }
    Node stages = map_of("stages", std::move(file_stages_));
    std::ranges::move(carried, std::back_inserter(stages.items));
    packed_.yaml = write_yaml(map_of("", {scalar("version", std::to_string(config_version)), stages}));
    return std::move(packed_);
  }

 private:
  Node carry_stage(const Stage& stage) {
    packed_.stage_types.insert(stage.type->name);
    Node node = map_of(stage.label, {scalar("use", stage.type->name)});
    if (!stage.inputs.empty()) node.items.push_back(carry_sources(stage));
    Node options = carry_value(stage.options);
    options.key = "with";
    if (!options.items.empty()) node.items.push_back(std::move(options));
    return node;
  }

  /// The map form of `from` keeps an input's label where its source has a new name.
  Node carry_sources(const Stage& stage) {
    Node from{.shape = Node::Shape::List, .key = "from"};
    for (const Edge& edge : stage.inputs) {
      const std::string source = ran_.contains(edge.stage) ? carry_artifact(edge) : source_name(edge, ".");
      if (source != edge.label) from.shape = Node::Shape::Map;
      from.items.push_back(scalar(edge.label, source));
    }
    return from;
  }

  std::string source_name(const Edge& edge, const std::string& separator) const {
    const Stage& source = graph_.stages[edge.stage];
    return edge.output == source.type->outputs.front().name ? source.label
                                                            : source.label + separator + edge.output;
  }

  /// Returns the label of the `file` stage that stands for the edge's source.
  std::string carry_artifact(const Edge& edge) {
    std::string& label = file_labels_[{edge.stage, edge.output}];
    if (!label.empty()) return label;
    const Stage& source = graph_.stages[edge.stage];
    const Published* artifact = outcomes_[edge.stage].find(edge.output);
    if (artifact == nullptr) {
      throw std::runtime_error(quote(source.label) + " did not make its output " + quote(edge.output));
    }
    label = source_name(edge, "-");
    while (label != source.label && (has(names_of(graph_.stages, &Stage::label), label) ||
                                     has(names_of(file_stages_, &Node::key), label))) {
      label += "_";
    }
    const fs::path path = fs::path("artifacts") / label / artifact->path.filename();
    packed_.files[path] = artifact->path;
    if (!artifact->manifest.empty()) packed_.files[manifest_beside(path)] = artifact->manifest;
    packed_.stage_types.insert("file");
    file_stages_.push_back(map_of(
        label, {scalar("use", "file"), map_of("with", {scalar("path", path), scalar("kind", edge.kind)})}));
    return label;
  }

  Node carry_value(const OptionValue& value) {
    if (value.is_scalar())
      return scalar(value.key, value.is_path() ? carry_path(value).string() : value.text);
    Node node{.shape = value.is_map() ? Node::Shape::Map : Node::Shape::List, .key = value.key};
    for (const OptionValue& item : value.items) {
      // Left out, a default can still be changed by a setting when the pack runs.
      if (!item.is_default || !paths_in(item).empty()) node.items.push_back(carry_value(item));
    }
    return node;
  }

  /// Keeps the file's name, in a numbered folder if another file has it too.
  fs::path carry_path(const OptionValue& value) {
    const bool is_input = value.type == OXIDE_TYPE_INPUT_PATH;
    const fs::path original = value.text;
    fs::path& path = paths_[{is_input, original}];
    if (!path.empty()) return path;
    const std::string folder = is_input ? "inputs" : "results";
    path = folder / original.filename();
    for (int number = 2; !taken_.insert(path).second; ++number)
      path = concat(folder, "-", number) / original.filename();
    if (is_input) packed_.files[path] = original;
    return path;
  }

  const Graph& graph_;
  std::set<std::size_t> ran_;
  const std::vector<Outcome>& outcomes_;
  PackedConfig packed_;
  std::vector<Node> file_stages_;
  std::map<std::pair<std::size_t, std::string>, std::string> file_labels_;
  std::map<std::pair<bool, fs::path>, fs::path> paths_;
  std::set<fs::path> taken_;
};

}  // namespace

PackedConfig pack_config(const Graph& graph, const Plan& ran, const std::vector<Outcome>& outcomes) {
  return Packer(graph, ran, outcomes).pack();
}

}  // namespace oxide::core
