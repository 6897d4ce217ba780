#include "machine/block_order.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace oxide::emulator {
namespace {

using Blocks = std::vector<std::uint32_t>;

// Each level of nesting costs a pass over the loop. Deeper loops keep the order of a depth-first search.
constexpr unsigned max_loop_depth = 32;

class Ranker {
 public:
  explicit Ranker(const FlowGraph& graph) : graph_(graph), ranks_(graph.size()), nodes_(graph.size()) {}

  std::vector<std::uint32_t> run() {
    Blocks all(graph_.size());
    std::iota(all.begin(), all.end(), 0);
    rank(all, 0);
    return std::move(ranks_);
  }

 private:
  struct Node {
    enum class State : std::uint8_t { done, unvisited, open } state = State::done;
    std::uint32_t position = 0;  // In `open_`.
    std::uint32_t lowest = 0;
    std::uint32_t next_edge = 0;
  };

  void rank(std::span<const std::uint32_t> blocks, unsigned depth) {
    for (const std::uint32_t block : blocks) nodes_[block] = {Node::State::unvisited};
    std::vector<Blocks> components;
    for (const std::uint32_t block : blocks)
      if (nodes_[block].state == Node::State::unvisited) find_components(block, components);
    std::ranges::reverse(components);
    for (const Blocks& component : components) {
      const auto body = std::span(component).subspan(1);
      if (body.size() > 1 && depth < max_loop_depth)
        rank(body, depth + 1);
      else
        for (const std::uint32_t block : body) ranks_[block] = next_rank_++;
      ranks_[component.front()] = next_rank_++;
    }
  }

  // Tarjan's strongly connected components, successors first. Each starts with the block it was entered by.
  void find_components(std::uint32_t root, std::vector<Blocks>& components) {
    Blocks path;
    const auto enter = [&](std::uint32_t block) {
      const auto position = static_cast<std::uint32_t>(open_.size());
      nodes_[block] = {Node::State::open, position, position};
      open_.push_back(block);
      path.push_back(block);
    };
    enter(root);
    while (!path.empty()) {
      Node& node = nodes_[path.back()];
      const Blocks& successors = graph_[path.back()];
      if (node.next_edge < successors.size()) {
        const std::uint32_t next = successors[node.next_edge++];
        if (nodes_[next].state == Node::State::unvisited) enter(next);
        if (nodes_[next].state == Node::State::open)
          node.lowest = std::min(node.lowest, nodes_[next].position);
        continue;
      }
      path.pop_back();
      if (node.lowest < node.position) {
        nodes_[path.back()].lowest = std::min(nodes_[path.back()].lowest, node.lowest);
        continue;
      }
      components.emplace_back(open_.begin() + node.position, open_.end());
      open_.resize(node.position);
      for (const std::uint32_t block : components.back()) nodes_[block].state = Node::State::done;
    }
  }

  const FlowGraph& graph_;
  std::vector<std::uint32_t> ranks_;
  std::vector<Node> nodes_;
  Blocks open_;
  std::uint32_t next_rank_ = 0;
};

}  // namespace

std::vector<std::uint32_t> rank_blocks(const FlowGraph& graph) {
  return Ranker(graph).run();
}

}  // namespace oxide::emulator
