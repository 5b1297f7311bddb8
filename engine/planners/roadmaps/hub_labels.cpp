// Orders the hubs, labels the vertices by pruned searches, and looks paths up.
#include "engine/planners/roadmaps/hub_labels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <queue>

#include "engine/navigation/containers.hpp"
#include "engine/planners/mesh/containers.hpp"
#include "kernels/fixtures.hpp"

namespace footfall::engine::roadmaps {
namespace {

constexpr float kFar = std::numeric_limits<float>::infinity();
// Allows for rounding and no more: only a hub that is on a path can stand in for it.
constexpr float kNearEnough = 1.000002F;

// Grows the tree of taut paths from a corner to the vertices to which no hub so far is on the way
// (Akiba, Iwata and Yoshida, 2013).
class HubSearch {
 public:
  struct TreeNode {
    std::int32_t vertex;
    std::int32_t parent;  // an earlier node; kNone for the root
    float cost;
  };

  explicit HubSearch(const CornerGraph& graph)
      : labels(graph.vertex_count()),
        graph_(graph),
        records_(graph.vertex_count()),
        root_costs_(graph.vertex_count(), kFar) {}

  // It lasts until the next call.
  const std::vector<TreeNode>& grow(int root) {
    for (const auto& [hub, cost] : labels[root]) root_costs_[hub] = cost;
    tree_ = {{root, kNone, 0}};
    reached_ = {root};
    records_[root].cost = 0;
    relax(graph_.from(root));
    while (!open_.empty()) {
      const auto vertex = static_cast<std::int32_t>(open_.take());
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

  std::vector<std::vector<HubCost>> labels;  // by vertex
  std::int64_t work = 0;  // so far, the same on any machine; a unit takes 2 to 4 ns

 private:
  struct Visit {
    float cost = kFar;
    std::int32_t parent = kNone;
    const CornerGraph::Link* link = nullptr;  // null once it is settled
  };

  void relax(std::span<const CornerGraph::Link> links) {
    const int parent = static_cast<int>(tree_.size()) - 1;
    const float so_far = tree_.back().cost;
    work += 3 * std::ssize(links);
    for (const CornerGraph::Link& link : links) {
      const float cost = so_far + link.length;
      Visit& record = records_[link.to];
      // Of two ways along one line, the first has fewer vertices.
      if (cost * 1.000001F >= record.cost) continue;
      if (record.cost == kFar) reached_.push_back(link.to);
      record = {cost, parent, &link};
      if (link.first_onward == link.end_onward) continue;
      open_.push(std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32 | link.to);
    }
  }

  // Returns whether it joins the tree.
  bool settle(int vertex) {
    Visit& record = records_[vertex];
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

  const CornerGraph& graph_;
  std::vector<Visit> records_;
  std::vector<float> root_costs_;  // by hub
  std::vector<std::int32_t> reached_;
  MinHeap<std::uint64_t> open_;  // a cost's bits above a vertex, so one comparison orders both
  std::vector<TreeNode> tree_;
};

constexpr int kTallies = 8;
constexpr int kSampledPerVertex = 8;
constexpr double kLeftUncovered = 0.4;  // by a round, of the sampled paths

// Sampled trees without their leaves. A subtree is a run of forks.
class Forest {
 public:
  explicit Forest(std::size_t vertex_count) : tallies_(vertex_count) {}

  void add(const std::vector<HubSearch::TreeNode>& tree) {
    paths_.assign(tree.size(), 0);
    sizes_.assign(tree.size(), 0);
    for (std::size_t node = tree.size(); node-- > 1;) {
      paths_[tree[node].parent] += paths_[node] + 1;
      if (paths_[node] > 0) sizes_[tree[node].parent] += ++sizes_[node];
    }
    const int tally = trees_++ % kTallies;
    // By node, its fork and the next free one below it. The root has none, as every path starts
    // there.
    places_.resize(tree.size());
    places_[0] = {kNone, static_cast<int>(forks_.size())};
    forks_.resize(forks_.size() + sizes_[0]);
    for (std::size_t node = 1; node < tree.size(); ++node) {
      if (paths_[node] == 0) continue;
      auto& [parent, free] = places_[tree[node].parent];
      forks_[free] = {tree[node].vertex, parent, free + sizes_[node], paths_[node], tally};
      tallies_[tree[node].vertex][tally] += paths_[node];
      if (parent == kNone) uncovered_ += paths_[node];
      places_[node] = {free, free + 1};
      free += sizes_[node];
    }
  }

  void close() {
    std::vector<mesh::Lists::Entry> entries(forks_.size());
    for (int fork = 0; fork < std::ssize(forks_); ++fork)
      entries[fork] = {forks_[fork].vertex, fork};
    forks_at_ = mesh::Lists(tallies_.size(), entries);
  }

  [[nodiscard]] std::int64_t uncovered() const { return uncovered_; }

  // The corners next to a root are on most of its paths, so the largest tally counts for little.
  [[nodiscard]] std::int64_t worth(int vertex) const {
    const auto& own = tallies_[vertex];
    const std::int64_t sum = std::accumulate(own.begin(), own.end(), std::int64_t{0});
    return 16 * sum - 15 * std::int64_t{std::ranges::max(own)};
  }

  void cover(int vertex) {
    for (const int top : forks_at_[vertex]) {
      const int paths = forks_[top].paths;
      if (paths == 0) continue;
      uncovered_ -= paths;
      for (int fork = forks_[top].parent; fork != kNone; fork = forks_[fork].parent)
        take(fork, paths);
      for (int fork = top; fork < forks_[top].end;) {
        const bool was_covered = forks_[fork].paths == 0;
        take(fork, forks_[fork].paths);
        fork = was_covered ? forks_[fork].end : fork + 1;
      }
    }
  }

 private:
  struct Fork {
    std::int32_t vertex;
    std::int32_t parent;
    std::int32_t end;
    std::int32_t paths;  // that go on from it
    std::int32_t tally;
  };

  void take(int fork, int paths) {
    forks_[fork].paths -= paths;
    tallies_[forks_[fork].vertex][forks_[fork].tally] -= paths;
  }

  std::vector<Fork> forks_;
  mesh::Lists forks_at_;
  std::vector<std::array<std::int32_t, kTallies>> tallies_;  // by vertex
  std::int64_t uncovered_ = 0;
  int trees_ = 0;
  std::vector<std::int32_t> paths_;
  std::vector<std::int32_t> sizes_;
  std::vector<std::pair<int, int>> places_;
};

// Chooses hubs in rounds. Each samples paths that no hub covers yet, and greedily takes the corners
// that most of them pass (after Delling, Goldberg, Pajor and Werneck, 2014).
class HubOrder {
 public:
  explicit HubOrder(const CornerGraph& graph) : vertex_count_(graph.vertex_count()) {
    for (int vertex = 0; vertex < graph.vertex_count(); ++vertex) {
      if (!graph.from(vertex).empty()) waiting_.push_back(vertex);
    }
    std::ranges::sort(waiting_, {}, [](int it) { return std::pair(kernels::mix_bits(0, it), it); });
  }

  // Empty once every corner has had its turn.
  std::vector<std::int32_t> next_round(HubSearch& search) {
    Forest forest(vertex_count_);
    std::size_t roots = 0;
    for (std::int64_t nodes = 0;
         roots < waiting_.size() && nodes < kSampledPerVertex * vertex_count_; ++roots) {
      const std::vector<HubSearch::TreeNode>& tree =
          search.grow(waiting_[next_root_++ % waiting_.size()]);
      forest.add(tree);
      nodes += std::ssize(tree);
    }
    forest.close();
    const bool is_last = roots == waiting_.size() || forest.uncovered() == 0;
    const double enough = is_last ? -1 : kLeftUncovered * static_cast<double>(forest.uncovered());

    std::priority_queue<std::pair<std::int64_t, std::int32_t>> best;
    for (int index = 0; index < std::ssize(waiting_); ++index)
      best.emplace(forest.worth(waiting_[index]), index);
    std::vector<std::int32_t> hubs;
    while (!best.empty() && static_cast<double>(forest.uncovered()) > enough) {
      const auto [worth, index] = best.top();
      best.pop();
      if (const std::int64_t now = forest.worth(waiting_[index]); now < worth) {
        best.emplace(now, index);
        continue;
      }
      forest.cover(waiting_[index]);
      hubs.push_back(std::exchange(waiting_[index], kNone));
    }
    std::erase(waiting_, kNone);
    return hubs;
  }

 private:
  std::vector<std::int32_t> waiting_;  // shuffled
  std::int64_t vertex_count_;
  std::size_t next_root_ = 0;
};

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
  const auto add_hub = [&](const std::vector<HubSearch::TreeNode>& tree) {
    const auto hub = static_cast<std::int32_t>(labels.hubs_.size());
    labels.hubs_.push_back(tree.front().vertex);
    std::vector<std::int32_t> stop_of(tree.size(), kNone);
    for (const auto& [vertex, parent, cost] : tree) {
      if (parent != kNone && stop_of[parent] == kNone) {
        const int beyond = tree[parent].parent;
        stop_of[parent] = static_cast<int>(labels.stops_.size());
        labels.stops_.push_back({tree[parent].vertex, beyond == kNone ? kNone : stop_of[beyond]});
      }
      search.labels[vertex].push_back({hub, cost});
      onwards[vertex].push_back(parent == kNone ? kNone : stop_of[parent]);
    }
  };
  for (auto hubs = order.next_round(search); !hubs.empty(); hubs = order.next_round(search)) {
    for (const int hub : hubs) {
      const std::int64_t before = search.work;
      add_hub(search.grow(hub));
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
  if (scratch.size() < hubs_.size()) scratch.resize(hubs_.size(), kFar);
  float* from_start = scratch.data();
  for (const Access start : starts) {
    for (const auto [hub, cost] : label_of(start)) {
      from_start[hub] = std::min(from_start[hub], cost + start.cost);
    }
  }
  float best = kFar;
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
      from_start[entry.hub] = kFar;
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
  float best = kFar;
  for (std::uint32_t a = firsts_[first], b = firsts_[second];
       a < firsts_[first + 1] && b < firsts_[second + 1];) {
    const int order = costs_[a].hub - costs_[b].hub;
    best = std::min(best, order == 0 ? costs_[a].cost + costs_[b].cost : kFar);
    a += order <= 0 ? 1 : 0;
    b += order >= 0 ? 1 : 0;
  }
  return best;
}

}  // namespace footfall::engine::roadmaps
