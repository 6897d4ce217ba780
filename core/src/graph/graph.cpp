#include "graph/graph.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "config/settings.hpp"
#include "graph/edges.hpp"
#include "graph/order.hpp"
#include "graph/paths.hpp"

namespace oxide::core {
namespace {

class GraphBuilder {
 public:
  GraphBuilder(const Config& config, const Registry& registry)
      : config_(config), registry_(registry), settings_(config.settings) {}

  Graph build() {
    Graph graph{.config_dir = config_.folder};
    std::vector<Node> sources;
    std::vector<Node> options;
    for (const StageConfig& written : config_.stages) {
      const StageType& type = find_type(written);
      graph.stages.push_back(
          {.label = written.label, .name = written.label, .at = written.at, .type = &type});
      sources.push_back(expanded(written.from));
      options.push_back(gather_options(written, type));
    }
    // A misspelt setting also leaves an option missing, and is the better complaint.
    reject_unused_settings(graph);
    for (std::size_t i = 0; i < graph.stages.size(); ++i) set_options(graph.stages[i], options[i]);
    connect_stages(graph, sources);
    graph.order = order_stages(graph);
    check_kinds(graph, registry_);
    check_written_paths(graph);
    return graph;
  }

 private:
  Node expanded(Node node) {
    settings_.expand(node);
    return node;
  }

  const StageType& find_type(const StageConfig& written) {
    const Node use = expanded(written.use);
    if (use.is_scalar()) return registry_.require(use.text, use.at);
    throw UsageError(use.at, "'use' must be a name, not " + use.describe(),
                     "'oxide-pipeline stages' lists the names");
  }

  /// The command line wins over `with`, and `with` over the settings.
  Node gather_options(const StageConfig& written, const StageType& type) {
    Node options = expanded(written.with);
    if (!options.is_map() && !options.is_null()) {
      throw UsageError(options.at, "'with' must be a map, not " + options.describe(),
                       "write 'with: { option: value }'");
    }
    options.shape = Node::Shape::Map;
    for (const OptionType& option : type.options.children) {
      if (options.find(option.name) != nullptr) {
        shadowed_.emplace(option.name, written.label);
      } else if (const Node* setting = settings_.use(option.name)) {
        options.items.push_back(*setting);
      }
    }
    for (const Override& change : written.overrides)
      apply_override({change.path, expanded(change.value)}, options);
    return options;
  }

  void reject_unused_settings(const Graph& graph) const {
    const std::vector<const Node*> unused = settings_.unused();
    if (unused.empty()) return;
    const std::string& name = unused.back()->key;
    const auto fail = [&](const std::string& fix) {
      throw UsageError(unused.back()->key_at, "nothing uses the setting " + quote(name), fix);
    };
    if (const auto stage = shadowed_.find(name); stage != shadowed_.end()) {
      fail("stage " + quote(stage->second) + " gives its own; change that, or pass --set " + stage->second +
           "." + name + "=VALUE");
    }
    Names known = names_of(config_.settings, &Node::key);
    std::erase(known, name);
    for (const Stage& stage : graph.stages) {
      for (const OptionType& option : stage.type->options.children) known.push_back(option.name);
    }
    if (const std::string best = closest(name, known); !best.empty())
      fail("did you mean " + quote(best) + "?");
    fail("no stage here has an option of that name; remove it, or refer to it as ${" + name + "}");
  }

  static void set_options(Stage& stage, const Node& given) {
    stage.options = check_options(stage.type->options, given, stage.type->name, stage.at);
    const OptionValue* timeout = stage.options.find(timeout_option);
    if (timeout != nullptr && (timeout->number <= 0 || std::isnan(timeout->number))) {
      throw UsageError(timeout->at, "'timeout' must be more than 0 seconds", "leave it out for no limit");
    }
  }

  const Config& config_;
  const Registry& registry_;
  Settings settings_;
  std::map<std::string, std::string> shadowed_;  ///< From an option to the first stage whose `with` has it.
};

}  // namespace

std::string Stage::kind_of(const OutputType& output) const {
  if (!output.kind.empty()) return output.kind;
  const OptionValue* kind = options.find(output.kind_option);
  return kind != nullptr ? kind->text : std::string();
}

std::optional<double> Stage::timeout() const {
  const OptionValue* value = options.find(timeout_option);
  return value != nullptr ? std::optional(value->number) : std::nullopt;
}

Graph build_graph(const Config& config, const Registry& registry) {
  return GraphBuilder(config, registry).build();
}

bool run_checks(const Graph& graph, const Environment& environment,
                const std::function<void(const Stage&, const Message&)>& on_report) {
  bool all_passed = true;
  for (const Stage& stage : graph.stages) {
    if (stage.type->check == nullptr) continue;
    bool explained = false;
    const auto report = [&](Message message) {
      explained = explained || message.level == Level::Error;
      if (message.level <= Level::Warning && message.place.file.empty()) message.place = place_of(stage.at);
      on_report(stage, message);
    };
    const Call call{.type = stage.type,
                    .callback = stage.type->check,
                    .label = stage.name,
                    .options = &stage.options,
                    .config_dir = graph.config_dir,
                    .environment = environment};
    const auto listen = [&](const Notice& notice) {
      if (const auto* message = std::get_if<Message>(&notice)) report(*message);
    };
    if (invoke(call, listen) == OXIDE_OK) continue;
    if (!explained) report({Level::Error, stage.type->name + " rejected its options without saying why"});
    all_passed = false;
  }
  return all_passed;
}

std::vector<const OptionValue*> paths_in(const OptionValue& options) {
  if (options.is_path()) return {&options};
  std::vector<const OptionValue*> paths;
  for (const OptionValue& item : options.items) std::ranges::copy(paths_in(item), std::back_inserter(paths));
  return paths;
}

}  // namespace oxide::core
