#include "graph/shard.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <charconv>
#include <map>
#include <optional>

namespace oxide::core {
namespace {

std::optional<std::size_t> read_count(std::string_view text) {
  std::size_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  return error == std::errc() && end == text.end() ? std::optional(count) : std::nullopt;
}

void add_sources(const Graph& graph, std::vector<bool>& stages) {
  for (std::size_t position = graph.order.size(); position-- > 0;) {
    const std::size_t stage = graph.order[position];
    if (!stages[stage]) continue;
    for (const Edge& edge : graph.stages[stage].inputs) stages[edge.stage] = true;
  }
}

std::vector<bool> with_followers(const Graph& graph, std::vector<bool> stages) {
  for (const std::size_t stage : graph.order) {
    for (const Edge& edge : graph.stages[stage].inputs) stages[stage] = stages[stage] || stages[edge.stage];
  }
  return stages;
}

std::vector<bool> find_launches(const Graph& graph) {
  std::vector<bool> launches(graph.stages.size());
  for (const std::size_t stage : graph.order) launches[stage] = graph.stages[stage].type->launches;
  return launches;
}

/// A launch must see the same inputs in every shard, so nothing before one is narrowed.
std::vector<bool> find_gatherers(const Graph& graph) {
  std::vector<bool> before_launch = find_launches(graph);
  add_sources(graph, before_launch);
  std::vector<bool> gathers(graph.stages.size());
  for (const std::size_t stage : graph.order)
    gathers[stage] = graph.stages[stage].type->takes_all_variants && !before_launch[stage];
  return gathers;
}

}  // namespace

std::string Shard::name() const {
  return concat(index, "-of-", count);
}

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  const std::optional<std::size_t> index = read_count(text.substr(0, slash));
  const std::optional<std::size_t> count =
      read_count(slash == std::string::npos ? "" : text.substr(slash + 1));
  if (!index || !count || *count == 0)
    throw UsageError("--shard cannot be " + quote(text), "write I/N, such as 2/8 for the second of 8 shards");
  if (*index == 0 || *index > *count) {
    throw UsageError(concat("--shard: there is no shard ", *index, " of ", *count),
                     concat("shards count from 1 to ", *count, "; in Slurm, use --array=1-", *count));
  }
  return {*index, *count};
}

Deal::Deal(const Graph& graph, std::size_t shards)
    : gathers_(find_gatherers(graph)),
      sums_up_(with_followers(graph, gathers_)),
      shards_(graph.stages.size()) {
  const std::size_t stages = graph.stages.size();
  const std::vector<bool> measures = with_followers(graph, find_launches(graph));
  std::vector<bool> is_gathered(stages);
  std::vector<bool> is_taken(stages);
  boost::disjoint_sets_with_storage<> together(stages);
  for (std::size_t stage = 0; stage < stages; ++stage) {
    for (const Edge& edge : graph.stages[stage].inputs) {
      (gathers_[stage] ? is_gathered : is_taken)[edge.stage] = true;
      if (measures[edge.stage] && !sums_up_[stage]) together.union_set(stage, edge.stage);
    }
  }

  std::map<std::size_t, std::size_t> dealt;
  // Launches first, as they are what must be even.
  for (const bool launches : {true, false}) {
    for (std::size_t stage = 0; stage < stages; ++stage) {
      if (measures[stage] != launches || sums_up_[stage] || (is_taken[stage] && !is_gathered[stage]))
        continue;
      // Each round starts one shard later, or an axis with as many values as there are shards would give one
      // shard all the large problems.
      const std::size_t turn = dealt.size();
      const std::size_t next = ((turn + (turn / shards)) % shards) + 1;
      shards_[stage] = dealt.emplace(together.find_set(stage), next).first->second;
    }
  }
}

Plan Deal::narrow(Graph& graph, Plan plan, std::size_t shard) const {
  std::vector<bool> needed(graph.stages.size());
  for (const std::size_t stage : graph.order) {
    std::vector<Edge>& inputs = graph.stages[stage].inputs;
    if (gathers_[stage]) {
      std::erase_if(inputs, [&](const Edge& edge) { return !needed[edge.stage]; });
      needed[stage] = !inputs.empty();
    } else if (sums_up_[stage]) {
      needed[stage] = std::ranges::all_of(
          inputs, [&](const Edge& edge) { return !sums_up_[edge.stage] || needed[edge.stage]; });
    } else {
      needed[stage] = shards_[stage] == shard;
    }
  }
  add_sources(graph, needed);
  std::erase_if(plan, [&](std::size_t stage) { return !needed[stage]; });
  return plan;
}

}  // namespace oxide::core
