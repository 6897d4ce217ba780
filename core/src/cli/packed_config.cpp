#include "cli/packed_config.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "cli/packed_history.hpp"
#include "config/packed.hpp"
#include "config/settings.hpp"

namespace oxide::core {
namespace {

using Variants = std::set<std::size_t>;

/// For a value that is expanded when it is read.
Node literal(std::string key, const std::string& text) {
  return scalar_node(std::move(key), escape_references(text));
}

Node list_of(std::string key, const Names& names) {
  Node list = list_node(std::move(key), {});
  for (const std::string& name : names) list.items.push_back(scalar_node("", name));
  return list;
}

/// A stage of the pack. It may be carried in some variants, and stand for an artifact in others.
struct PackedStage {
  std::map<std::pair<std::size_t, Names>, Variants> carried;          ///< By recipe and sources.
  std::map<std::pair<std::size_t, std::string>, Variants> artifacts;  ///< By stage and output.
};

class Packer {
 public:
  Packer(const Graph& graph, const Plan& ran, const std::vector<Outcome>& outcomes, PackedConfig& packed)
      : graph_(graph),
        sweep_(graph.sweep),
        ran_(ran.begin(), ran.end()),
        outcomes_(outcomes),
        packed_(packed) {}

  void pack() {
    for (const SweptStage& stage : sweep_.stages) stages_[stage.name];
    for (const SweptStage& stage : sweep_.stages) list_cases(stage);
    Node stages = map_node("stages", {});
    for (const SweptStage& stage : sweep_.stages) {
      add_stage(stages, stage, stage.name);
      for (const auto& [output, name] : output_stages_[stage.name]) add_stage(stages, stage, name);
    }
    packed_.yaml = write_yaml(
        map_node("", {scalar_node("version", std::to_string(config_version)), describe_pack(), stages}));
  }

 private:
  Node describe_pack() const {
    Node pack = map_node(
        "pack", {scalar_node("format", pack_format), scalar_node("version", std::to_string(pack_version)),
                 scalar_node("history", packed_history_file)});
    if (sweep_.axes.empty()) return pack;
    pack.items.push_back(list_of("axes", sweep_.axes));
    Node& variants = pack.items.emplace_back(list_node("variants", {}));
    for (const Variant& variant : sweep_.variants) variants.items.push_back(list_of("", variant.values));
    return pack;
  }

  void list_cases(const SweptStage& stage) {
    for (std::size_t variant = 0; variant < sweep_.variants.size(); ++variant) {
      if (ran_.contains(stage.instance_of[variant])) continue;
      Names sources;
      for (const Link& link : stage.recipes[stage.recipe_of[variant]].links)
        sources.push_back(packed_source(link, variant));
      stages_[stage.name].carried[{stage.recipe_of[variant], sources}].insert(variant);
    }
  }

  /// What `from` says in the pack.
  std::string packed_source(const Link& link, std::size_t variant) {
    const std::size_t index = sweep_.stages[link.stage].instance_of[variant];
    const Stage& source = graph_.stages[index];
    if (!ran_.contains(index)) return link.output.empty() ? source.name : source.name + "." + link.output;
    const std::string& first = source.type->outputs.front().name;
    const std::string& output = link.output.empty() ? first : link.output;
    const std::string& name = output == first ? source.name : output_stage(source.name, output);
    stages_[name].artifacts[{index, output}].insert(variant);
    return name;
  }

  const std::string& output_stage(const std::string& stage, const std::string& output) {
    std::string& name = output_stages_[stage][output];
    if (!name.empty()) return name;
    name = stage + "-" + output;
    while (!stages_.try_emplace(name).second) name += "_";
    return name;
  }

  void add_stage(Node& stages, const SweptStage& written, const std::string& name) {
    const PackedStage& stage = stages_.at(name);
    std::vector<Node> cases;
    cases.reserve(stage.artifacts.size() + stage.carried.size());
    for (const auto& [source, variants] : stage.artifacts)
      cases.push_back(in_variants(artifact_case(source.first, source.second), variants));
    for (const auto& [form, variants] : stage.carried)
      cases.push_back(in_variants(carried_case(written.recipes[form.first], form.second), variants));
    if (cases.empty()) return;
    stages.items.push_back(cases.size() == 1 ? map_node(name, std::move(cases.front().items))
                                             : map_node(name, {list_node("cases", std::move(cases))}));
  }

  Node in_variants(Node stage, const Variants& variants) const {
    if (variants.size() == sweep_.variants.size()) return stage;
    Node& list = stage.items.emplace_back(list_node("variants", {}));
    for (const std::size_t variant : variants) list.items.push_back(scalar_node("", std::to_string(variant)));
    return stage;
  }

  void add_axes(Node& stage, AxisSet axes) const {
    if (axes != 0) stage.items.push_back(list_of("axes", sweep_.names_in(axes)));
  }

  Node carried_case(const Recipe& recipe, const Names& sources) {
    packed_.stage_types.insert(recipe.type->name);
    Node stage = map_node("", {literal("use", recipe.type->name)});
    Node from = list_node("from", {});
    Node from_axes = list_node("from_axes", {});
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const Link& link = recipe.links[i];
      // The map form keeps an input's label where its source has a new name.
      if (sources[i] != link.label) from.shape = Node::Shape::Map;
      from.items.push_back(literal(link.label, sources[i]));
      from_axes.items.push_back(list_of("", sweep_.names_in(link.axes)));
    }
    if (!sources.empty()) stage.items.push_back(std::move(from));
    if (std::ranges::any_of(recipe.links, [](const Link& it) { return it.axes != 0; }))
      stage.items.push_back(std::move(from_axes));
    Node options = carry_value(recipe.options);
    options.key = "with";
    if (!options.items.empty()) stage.items.push_back(std::move(options));
    add_axes(stage, recipe.axes);
    return stage;
  }

  Node artifact_case(std::size_t index, const std::string& output) {
    const Stage& source = graph_.stages[index];
    const Outcome& outcome = outcomes_[index];
    const Published* artifact = outcome.find(output);
    if (artifact == nullptr && outcome.status == Status::Done)
      throw std::runtime_error(quote(source.label) + " did not make its output " + quote(output));
    packed_.stage_types.insert("file");
    // A stage that stands for a failure never reads its path.
    const std::string path = artifact != nullptr
                                 ? packed_.files.add_artifact(source.label, *artifact).string()
                                 : packed_history_file;
    const std::string kind =
        source.kind_of(*std::ranges::find(source.type->outputs, output, &OutputType::name));
    Node origin = map_node("origin", {scalar_node("stage", source.label), scalar_node("output", output)});
    if (artifact == nullptr) origin.items.push_back(scalar_node("failure", failure_of(index)));
    Node stage = map_node("", {scalar_node("use", "file"),
                               map_node("with", {literal("path", path), literal("kind", kind)}), origin});
    add_axes(stage, source.axes);
    return stage;
  }

  /// The first error of the stage, or of the one for whose sake it was skipped.
  std::string failure_of(std::size_t index) const {
    while (outcomes_[index].status == Status::Skipped) {
      index = std::ranges::find_if(graph_.stages[index].inputs, [&](const Edge& edge) {
                return !outcomes_[edge.stage].has_outputs();
              })->stage;
    }
    const Outcome& outcome = outcomes_[index];
    std::string text = outcome.failure();
    if (!outcome.folder.empty()) text = replaced(text, outcome.folder.string() + "/", "");
    return quote(graph_.stages[index].label) + " failed when the pack was made" +
           (text.empty() ? "" : ": " + without_places(text, graph_));
  }

  Node carry_value(const OptionValue& value) {
    if (value.is_scalar())
      return literal(value.key, value.is_path() ? packed_.files.add_path(value).string() : value.text);
    Node node{.shape = value.is_map() ? Node::Shape::Map : Node::Shape::List, .key = value.key};
    for (const OptionValue& item : value.items) {
      // Left out, a default can still be changed by a setting when the pack runs.
      if (!item.is_default || !paths_in(item).empty()) node.items.push_back(carry_value(item));
    }
    return node;
  }

  const Graph& graph_;
  const Sweep& sweep_;
  std::set<std::size_t> ran_;
  const std::vector<Outcome>& outcomes_;
  PackedConfig& packed_;
  std::map<std::string, PackedStage> stages_;
  /// By stage and output: the names of the stages that stand for outputs other than the first.
  std::map<std::string, std::map<std::string, std::string>> output_stages_;
};

}  // namespace

PackedConfig pack_config(const Graph& graph, const Plan& ran, const std::vector<Outcome>& outcomes) {
  PackedConfig packed;
  Packer(graph, ran, outcomes, packed).pack();
  packed.history = pack_history(graph, ran, outcomes, packed.files);
  if (packed.yaml.size() > max_config_bytes)
    throw UsageError("the pack's config would be larger than 4 MiB",
                     "pack fewer variants at once, with --set");
  return packed;
}

}  // namespace oxide::core
