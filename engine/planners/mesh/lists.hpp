#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "kernels/channels.hpp"

namespace footfall::engine::mesh {

// Numbers in lists, one for each key.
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

}  // namespace footfall::engine::mesh
