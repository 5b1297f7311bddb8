#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "engine/planners/mesh/half_edges.hpp"

namespace footfall::engine::mesh {

inline constexpr double kEndless = std::numeric_limits<double>::infinity();

// The books of A* or Dijkstra's algorithm over numbered nodes. It keeps its memory, so a search
// costs only what it reaches.
class BestFirst {
 public:
  void start(std::size_t node_count) {
    for (const std::int32_t node : reached_) records_[node] = {};
    if (records_.size() < node_count) records_.resize(node_count);
    reached_.clear();
    open_.clear();
  }

  [[nodiscard]] bool improves(int node, double cost) const {
    return cost < records_[node].cost && !records_[node].is_final;
  }

  // Keeps a cost if it is the node's least, and says so. It will not be taken.
  bool note(int node, double cost, int from = kNone) {
    if (!improves(node, cost)) return false;
    Record& record = records_[node];
    if (record.cost == kEndless) reached_.push_back(node);
    record = {cost, from, false};
    return true;
  }

  // `from` is the caller's own note of how it got there.
  void offer(int node, double cost, int from, double estimate = 0) {
    if (!note(node, cost, from)) return;
    open_.push_back({cost + estimate, node});
    std::push_heap(open_.begin(), open_.end());
  }

  // Makes the best node final. Returns kNone once none is left with a bound below `limit`.
  int take(double limit = kEndless) {
    while (!open_.empty() && open_.front().bound < limit) {
      const int node = open_.front().node;
      std::pop_heap(open_.begin(), open_.end());
      open_.pop_back();
      if (!std::exchange(records_[node].is_final, true)) return node;
    }
    return kNone;
  }

  [[nodiscard]] double cost(int node) const { return records_[node].cost; }
  [[nodiscard]] int from(int node) const { return records_[node].from; }
  [[nodiscard]] const std::vector<std::int32_t>& reached() const { return reached_; }

 private:
  struct Record {
    double cost = kEndless;
    std::int32_t from = kNone;
    bool is_final = false;
  };
  struct Entry {
    double bound;
    std::int32_t node;

    friend bool operator<(const Entry& a, const Entry& b) { return a.bound > b.bound; }
  };

  std::vector<Record> records_;
  std::vector<std::int32_t> reached_;
  std::vector<Entry> open_;
};

}  // namespace footfall::engine::mesh
