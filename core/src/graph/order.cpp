#include "graph/order.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>

namespace oxide::core {
namespace {

/// An edge leads from a stage to one of its sources.
using Dependencies = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

/// In any variant.
std::vector<const Link*> links_of(const SweptStage& stage) {
  std::vector<const Link*> links;
  for (const Recipe& recipe : stage.recipes) {
    for (const Link& link : recipe.links) links.push_back(&link);
  }
  return links;
}

class Sorter : public boost::default_dfs_visitor {
 public:
  Sorter(const Sweep& sweep, std::vector<std::size_t>& order) : sweep_(&sweep), order_(&order) {}

  void discover_vertex(std::size_t stage, const Dependencies& /*all*/) { path_.push_back(stage); }

  void finish_vertex(std::size_t stage, const Dependencies& /*all*/) {
    path_.pop_back();
    order_->push_back(stage);
  }

  void back_edge(Dependencies::edge_descriptor edge, const Dependencies& all) const {
    const std::size_t first = boost::target(edge, all);
    Names cycle{sweep_->stages[first].name};
    for (auto stage = path_.rbegin(); *stage != first; ++stage) cycle.push_back(sweep_->stages[*stage].name);
    cycle.push_back(sweep_->stages[first].name);
    const std::vector<const Link*> links = links_of(sweep_->stages[boost::source(edge, all)]);
    throw UsageError((*std::ranges::find(links, first, &Link::stage))->at,
                     "stages feed each other in a cycle: " + join(cycle, " -> "),
                     "change the 'from' of one of them");
  }

 private:
  const Sweep* sweep_;
  std::vector<std::size_t>* order_;
  std::vector<std::size_t> path_;
};

}  // namespace

std::vector<std::size_t> order_stages(const Sweep& sweep) {
  Dependencies dependencies(sweep.stages.size());
  for (std::size_t stage = 0; stage < sweep.stages.size(); ++stage) {
    for (const Link* link : links_of(sweep.stages[stage])) boost::add_edge(stage, link->stage, dependencies);
  }
  std::vector<std::size_t> order;
  boost::depth_first_search(dependencies, boost::visitor(Sorter(sweep, order)));
  return order;
}

}  // namespace oxide::core
