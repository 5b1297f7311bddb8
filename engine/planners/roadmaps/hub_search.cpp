#include "engine/planners/roadmaps/hub_search.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace footfall::engine::roadmaps {
namespace {

// For rounding alone. A hub beside the path would not do, as its own ways all graze it.
constexpr float kNearEnough = 1.000002F;

}  // namespace

const std::vector<HubSearch::Twig>& HubSearch::grow(int root) {
  for (const auto& [hub, cost] : labels[root]) root_costs_[hub] = cost;
  tree_ = {{root, kNone, 0}};
  reached_ = {root};
  records_[root].cost = 0;
  relax(graph_.from(root));
  while (!open_.empty()) {
    const auto vertex = static_cast<std::int32_t>(open_.front());
    std::pop_heap(open_.begin(), open_.end(), std::greater());
    open_.pop_back();
    work += 50;
    const CornerGraph::Link* link = records_[vertex].link;
    if (link != nullptr && settle(vertex)) relax(graph_.after(*link));
  }
  // Those from which no path goes on need not wait their turn.
  for (std::size_t index = 0; index < reached_.size(); ++index) {
    if (index + 4 < reached_.size()) {
      const std::vector<HubCost>& soon = labels[reached_[index + 4]];
      if (!soon.empty()) __builtin_prefetch(&soon.back());
    }
    if (records_[reached_[index]].link != nullptr) settle(reached_[index]);
    records_[reached_[index]] = {};
  }
  for (const auto& [hub, cost] : labels[root]) root_costs_[hub] = kFar;
  return tree_;
}

void HubSearch::relax(std::span<const CornerGraph::Link> links) {
  const int parent = static_cast<int>(tree_.size()) - 1;
  const float so_far = tree_.back().cost;
  work += 3 * std::ssize(links);
  for (const CornerGraph::Link& link : links) {
    const float cost = so_far + link.length;
    Record& record = records_[link.to];
    // Of two ways along one line, the first has fewer vertices.
    if (cost * 1.000001F >= record.cost) continue;
    if (record.cost == kFar) reached_.push_back(link.to);
    record = {cost, parent, &link};
    if (link.first_onward == link.end_onward) continue;
    open_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32 | link.to);
    std::push_heap(open_.begin(), open_.end(), std::greater());
  }
}

// Returns whether it joins the tree.
bool HubSearch::settle(int vertex) {
  Record& record = records_[vertex];
  record.link = nullptr;
  const float enough = record.cost * kNearEnough;
  const std::vector<HubCost>& label = labels[vertex];
  // Later hubs lie nearer.
  const auto cover = std::find_if(label.rbegin(), label.rend(), [&](const HubCost& it) {
    return it.cost + root_costs_[it.hub] <= enough;
  });
  work += 30 + (cover - label.rbegin());
  if (cover != label.rend()) return false;
  tree_.push_back({vertex, record.parent, record.cost});
  return true;
}

}  // namespace footfall::engine::roadmaps
