// The adjacency lists, grid buckets and best-first search state of the planners on a mesh.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/navigation/containers.hpp"
#include "engine/planners/mesh/half_edges.hpp"
#include "kernels/channels.hpp"

namespace footfall::engine::mesh {

// A list of numbers for each key, in compressed sparse rows.
struct Lists {
  using Entry = std::pair<std::int32_t, std::int32_t>;  // a key and an item

  Lists() = default;
  // Each list keeps the order of its entries.
  Lists(std::size_t keys, std::span<const Entry> entries)
      : firsts(keys + 2), items(entries.size()) {
    for (const auto& [key, item] : entries) ++firsts[key + 2];
    for (std::size_t key = 2; key < firsts.size(); ++key) firsts[key] += firsts[key - 1];
    for (const auto& [key, item] : entries) items[firsts[key + 1]++] = item;
    firsts.pop_back();
  }

  std::span<const std::int32_t> operator[](std::size_t key) const {
    return {items.data() + firsts[key], items.data() + firsts[key + 1]};
  }

  std::vector<std::uint32_t> firsts;
  std::vector<std::int32_t> items;
};

// A list for each cell of a grid.
struct Buckets {
  kernels::BucketGrid grid{};
  Lists lists;

  // Lays about so many cells over a box.
  void lay(const Box& box, int cells) {
    const Point size = box.high - box.low;
    const double count = std::max(cells, 1);
    const double side = std::max(std::sqrt(size.x * size.y / count), (size.x + size.y) / count);
    grid = {{box.low.x, box.low.y},
            1 / side,
            static_cast<int>(size.x / side) + 1,
            static_cast<int>(size.y / side) + 1};
  }
  void fill(std::span<const Lists::Entry> entries) {
    lists = Lists(static_cast<std::size_t>(grid.across) * grid.down, entries);
  }
  [[nodiscard]] int cell_of(Point point) const {
    return grid.row_of(point.y) * grid.across + grid.column_of(point.x);
  }
};

// Cuts a graph into parts of about equal size with few links between them, by METIS's multilevel
// k-way method, and gives each node's part. A part may be empty, or in pieces. `neighbours` lists
// each link from both ends, once, and none from a node to itself.
std::vector<std::int32_t> partition(const Lists& neighbours, int parts);

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The open list and node records of A* or Dijkstra's algorithm over numbered nodes. It keeps its
// memory, so a search costs only what it reaches.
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

  // Records a cost if it is the node's least so far, and returns whether. The node is not queued.
  bool note(int node, double cost, int from = kNone) {
    if (!improves(node, cost)) return false;
    Record& record = records_[node];
    if (record.cost == kInfinity) reached_.push_back(node);
    record = {cost, from, false};
    return true;
  }

  // `from` is the caller's own note of how it got there.
  void offer(int node, double cost, int from, double estimate = 0) {
    if (note(node, cost, from)) open_.push({cost + estimate, node});
  }

  // Makes the best node final. Returns kNone once none is left with a bound below `limit`.
  int take(double limit = kInfinity) {
    while (!open_.empty() && open_.top().bound < limit) {
      const int node = open_.take().node;
      if (!std::exchange(records_[node].is_final, true)) return node;
    }
    return kNone;
  }

  [[nodiscard]] double cost(int node) const { return records_[node].cost; }
  [[nodiscard]] int from(int node) const { return records_[node].from; }
  [[nodiscard]] const std::vector<std::int32_t>& reached() const { return reached_; }

 private:
  struct Record {
    double cost = kInfinity;
    std::int32_t from = kNone;
    bool is_final = false;
  };
  struct OpenNode {
    double bound;
    std::int32_t node;

    friend bool operator>(const OpenNode& a, const OpenNode& b) { return a.bound > b.bound; }
  };

  std::vector<Record> records_;
  std::vector<std::int32_t> reached_;
  MinHeap<OpenNode> open_;
};

}  // namespace footfall::engine::mesh
