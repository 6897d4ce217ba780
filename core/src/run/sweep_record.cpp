#include "run/sweep_record.hpp"

#include <oxide/plugin.hpp>
#include <oxide/support/digest.hpp>

#include "run/history.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

/// The same wherever the config, or a pack, has been copied to.
class SweepIdentity {
 public:
  explicit SweepIdentity(const Graph& graph) : graph_(graph) {}

  std::string of(std::size_t last) {
    json::array stages;
    for (const std::size_t index : plan_until(graph_, {graph_.stages[last].label})) {
      const Stage& stage = graph_.stages[index];
      json::array sources;
      for (const Edge& edge : stage.inputs) {
        sources.emplace_back(
            json::array{edge.label, graph_.stages[edge.stage].label, edge.output, portable(edge.options)});
      }
      stages.emplace_back(json::array{stage.label, stage.type->name, portable(stage.options), sources});
    }
    return sha256(json::serialize(stages));
  }

 private:
  json::value portable(OptionValue options) {
    // A shard that ran out of time is run again with more.
    std::erase_if(options.items, [](const OptionValue& it) { return it.key == timeout_option; });
    replace_paths(options);
    return to_json(options);
  }

  void replace_paths(OptionValue& value) {
    // Each shard may write its files somewhere else.
    std::erase_if(value.items, [](const OptionValue& it) { return it.type == OXIDE_TYPE_OUTPUT_PATH; });
    for (OptionValue& item : value.items) replace_paths(item);
    if (!value.is_path()) return;
    const auto [known, is_new] = files_.try_emplace(value.text, fs::path(value.text).filename());
    if (is_new && fs::is_regular_file(value.text)) {
      try {
        known->second = sha256_of_file(value.text);
      } catch (const Error&) {
        known->second += " (unreadable)";  // The stage that reads it will say so.
      }
    }
    value.text = known->second;
  }

  const Graph& graph_;
  std::map<std::string, std::string> files_;
};

}  // namespace

std::map<std::size_t, json::value> describe_sweeps(const Graph& graph, const Plan& plan, const Deal& deal,
                                                   const std::optional<Shard>& shard) {
  SweepIdentity identity(graph);
  std::map<std::size_t, json::value> sweeps;
  for (const std::size_t stage : plan) {
    if (!deal.gathers(stage)) continue;
    json::array rows;
    for (const Edge& edge : graph.stages[stage].inputs) {
      rows.push_back({{"name", edge.label},
                      {"stage", graph.stages[edge.stage].id()},
                      {"variant", to_json(edge.variant)},
                      {"shard", shard ? json::value(deal.shard_of(edge.stage)) : json::value()}});
    }
    sweeps[stage] = {{"id", identity.of(stage)},
                     {"shard", shard ? json::value(shard->index) : json::value()},
                     {"shards", shard ? json::value(shard->count) : json::value()},
                     {"rows", rows}};
  }
  return sweeps;
}

}  // namespace oxide::core
