#include "engine/planners/roadmaps/hub_order.hpp"

#include <array>
#include <numeric>
#include <queue>

#include "engine/planners/mesh/buckets.hpp"
#include "kernels/fixtures.hpp"

namespace footfall::engine::roadmaps {
namespace {

constexpr int kTallies = 8;
constexpr int kSampledPerVertex = 8;
constexpr double kLeftUncovered = 0.4;  // by a round, of the sampled paths

// Sampled trees without their leaves. A subtree is a run of forks.
class Forest {
 public:
  explicit Forest(std::size_t vertex_count) : tallies_(vertex_count) {}

  void add(const std::vector<HubSearch::Twig>& tree) {
    paths_.assign(tree.size(), 0);
    sizes_.assign(tree.size(), 0);
    for (std::size_t twig = tree.size(); twig-- > 1;) {
      paths_[tree[twig].parent] += paths_[twig] + 1;
      if (paths_[twig] > 0) sizes_[tree[twig].parent] += ++sizes_[twig];
    }
    const int tally = trees_++ % kTallies;
    // By twig, its fork and the next free one below it. The root has none, as every path starts
    // there.
    places_.resize(tree.size());
    places_[0] = {kNone, static_cast<int>(forks_.size())};
    forks_.resize(forks_.size() + sizes_[0]);
    for (std::size_t twig = 1; twig < tree.size(); ++twig) {
      if (paths_[twig] == 0) continue;
      auto& [parent, free] = places_[tree[twig].parent];
      forks_[free] = {tree[twig].vertex, parent, free + sizes_[twig], paths_[twig], tally};
      tallies_[tree[twig].vertex][tally] += paths_[twig];
      if (parent == kNone) uncovered_ += paths_[twig];
      places_[twig] = {free, free + 1};
      free += sizes_[twig];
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

}  // namespace

HubOrder::HubOrder(const CornerGraph& graph) : vertex_count_(graph.vertex_count()) {
  for (int vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    if (!graph.from(vertex).empty()) waiting_.push_back(vertex);
  }
  std::ranges::sort(waiting_, {}, [](int it) { return std::pair(kernels::mix_bits(0, it), it); });
}

std::vector<std::int32_t> HubOrder::next_round(HubSearch& search) {
  Forest forest(vertex_count_);
  std::size_t roots = 0;
  for (std::int64_t twigs = 0; roots < waiting_.size() && twigs < kSampledPerVertex * vertex_count_;
       ++roots) {
    const std::vector<HubSearch::Twig>& tree =
        search.grow(waiting_[next_root_++ % waiting_.size()]);
    forest.add(tree);
    twigs += std::ssize(tree);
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

}  // namespace footfall::engine::roadmaps
