#include "engine/planners/roadmaps/hub_labels.hpp"

#include <algorithm>

#include "engine/planners/roadmaps/hub_order.hpp"

namespace footfall::engine::roadmaps {
namespace {

constexpr float kNoHub = std::numeric_limits<float>::infinity();

// In the units of HubSearch::work. Open ground strewn with obstacles needs many times as much.
constexpr std::int64_t kLeastBudget = 1'200'000'000;
constexpr std::int64_t kBudgetPerVertex = 8'000;
// All rounds together take at least this many times as long as the first.
constexpr std::int64_t kForecastRounds = 5;

}  // namespace

std::optional<HubLabels> HubLabels::of(const CornerGraph& graph) {
  if (!graph.is_whole()) return {};
  HubLabels labels;
  HubSearch search(graph);
  HubOrder order(graph);
  const std::int64_t budget = std::max(kLeastBudget, kBudgetPerVertex * graph.vertex_count());
  std::vector<std::vector<std::int32_t>> onwards(graph.vertex_count());
  for (auto hubs = order.next_round(search); !hubs.empty(); hubs = order.next_round(search)) {
    for (const int hub : hubs) {
      const std::int64_t before = search.work;
      labels.add_hub(search.grow(hub), search, onwards);
      const std::int64_t forecast =
          labels.hubs_.size() == 1 ? kForecastRounds * std::ssize(hubs) * (search.work - before)
                                   : 0;
      if (search.work + forecast > budget) return {};
    }
  }
  labels.firsts_.assign(graph.vertex_count() + 1, 0);
  for (int vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    labels.firsts_[vertex + 1] = labels.firsts_[vertex] + onwards[vertex].size();
  }
  labels.costs_.reserve(labels.firsts_.back());
  labels.onwards_.reserve(labels.firsts_.back());
  for (int vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    const auto costs = std::move(search.labels[vertex]);
    const auto stops = std::move(onwards[vertex]);
    labels.costs_.insert(labels.costs_.end(), costs.begin(), costs.end());
    labels.onwards_.insert(labels.onwards_.end(), stops.begin(), stops.end());
  }
  return labels;
}

void HubLabels::add_hub(const std::vector<HubSearch::Twig>& tree, HubSearch& search,
                        std::vector<std::vector<std::int32_t>>& onwards) {
  const auto hub = static_cast<std::int32_t>(hubs_.size());
  hubs_.push_back(tree.front().vertex);
  std::vector<std::int32_t> stop_of(tree.size(), kNone);
  for (const auto& [vertex, parent, cost] : tree) {
    if (parent != kNone && stop_of[parent] == kNone) {
      const int beyond = tree[parent].parent;
      stop_of[parent] = static_cast<int>(stops_.size());
      stops_.push_back({tree[parent].vertex, beyond == kNone ? kNone : stop_of[beyond]});
    }
    search.labels[vertex].push_back({hub, cost});
    onwards[vertex].push_back(parent == kNone ? kNone : stop_of[parent]);
  }
}

std::optional<double> HubLabels::look_up(std::span<const Access> starts,
                                         std::span<const Access> goals,
                                         std::vector<std::int32_t>& vertices) const {
  const auto label_of = [&](const Access& end) {
    return std::span(costs_.data() + firsts_[end.vertex], costs_.data() + firsts_[end.vertex + 1]);
  };
  for (const auto ends : {starts, goals}) {
    for (const Access& end : ends) {
      const auto label = label_of(end);
      for (std::size_t entry = 0; entry < label.size(); entry += 8)
        __builtin_prefetch(&label[entry]);
    }
  }
  thread_local std::vector<float> scratch;
  if (scratch.size() < hubs_.size()) scratch.resize(hubs_.size(), kNoHub);
  float* from_start = scratch.data();
  for (const Access start : starts) {
    for (const auto [hub, cost] : label_of(start)) {
      from_start[hub] = std::min(from_start[hub], cost + start.cost);
    }
  }
  float best = kNoHub;
  const HubCost* last = nullptr;
  int last_vertex = kNone;
  for (const Access goal : goals) {
    for (const HubCost& entry : label_of(goal)) {
      const float total = from_start[entry.hub] + entry.cost + goal.cost;
      if (total >= best) continue;
      best = total;
      last = &entry;
      last_vertex = goal.vertex;
    }
  }
  if (last != nullptr) __builtin_prefetch(&onwards_[last - costs_.data()]);
  const int hub = last != nullptr ? last->hub : kNone;
  const float to_hub = last != nullptr ? from_start[hub] : 0;
  const HubCost* first = nullptr;
  int first_vertex = kNone;
  for (const Access start : starts) {
    for (const HubCost& entry : label_of(start)) {
      from_start[entry.hub] = kNoHub;
      if (entry.hub != hub || entry.cost + start.cost != to_hub) continue;
      first = &entry;
      first_vertex = start.vertex;
    }
  }
  if (first == nullptr) return {};

  const auto follow = [&](int vertex, int stop) {
    for (vertices.push_back(vertex); stop != kNone; stop = stops_[stop].onward) {
      vertices.push_back(stops_[stop].vertex);
    }
  };
  const int first_stop = onwards_[first - costs_.data()];
  const int last_stop = onwards_[last - costs_.data()];
  if (last_stop != kNone) __builtin_prefetch(&stops_[last_stop]);
  vertices.clear();
  follow(first_vertex, first_stop);
  vertices.pop_back();
  const auto half = std::ssize(vertices);
  follow(last_vertex, last_stop);
  std::reverse(vertices.begin() + half, vertices.end());
  return best;
}

float HubLabels::cost_between(int first, int second) const {
  float best = kNoHub;
  for (std::uint32_t a = firsts_[first], b = firsts_[second];
       a < firsts_[first + 1] && b < firsts_[second + 1];) {
    const int order = costs_[a].hub - costs_[b].hub;
    best = std::min(best, order == 0 ? costs_[a].cost + costs_[b].cost : kNoHub);
    a += order <= 0 ? 1 : 0;
    b += order >= 0 ? 1 : 0;
  }
  return best;
}

}  // namespace footfall::engine::roadmaps
