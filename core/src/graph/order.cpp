#include "graph/order.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>

namespace oxide::core {
namespace {

/// An edge leads from a stage to one of its sources.
using Dependencies = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

class Sorter : public boost::default_dfs_visitor {
 public:
  Sorter(const Graph& graph, std::vector<std::size_t>& order) : graph_(&graph), order_(&order) {}

  void discover_vertex(std::size_t stage, const Dependencies& /*all*/) { path_.push_back(stage); }

  void finish_vertex(std::size_t stage, const Dependencies& /*all*/) {
    path_.pop_back();
    order_->push_back(stage);
  }

  void back_edge(Dependencies::edge_descriptor edge, const Dependencies& all) const {
    const std::size_t first = boost::target(edge, all);
    Names cycle{graph_->stages[first].label};
    for (auto stage = path_.rbegin(); *stage != first; ++stage) cycle.push_back(graph_->stages[*stage].label);
    cycle.push_back(graph_->stages[first].label);
    const std::vector<Edge>& inputs = graph_->stages[boost::source(edge, all)].inputs;
    throw UsageError(std::ranges::find(inputs, first, &Edge::stage)->at,
                     "stages feed each other in a cycle: " + join(cycle, " -> "),
                     "change the 'from' of one of them");
  }

 private:
  const Graph* graph_;
  std::vector<std::size_t>* order_;
  std::vector<std::size_t> path_;
};

}  // namespace

std::vector<std::size_t> order_stages(const Graph& graph) {
  Dependencies dependencies(graph.stages.size());
  for (std::size_t stage = 0; stage < graph.stages.size(); ++stage) {
    for (const Edge& input : graph.stages[stage].inputs) boost::add_edge(stage, input.stage, dependencies);
  }
  std::vector<std::size_t> order;
  boost::depth_first_search(dependencies, boost::visitor(Sorter(graph, order)));
  return order;
}

}  // namespace oxide::core
