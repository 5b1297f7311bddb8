// Links the nodes of one tile against its barriers, and labels its regions.
#include <algorithm>
#include <array>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/navigation/plan/build_steps.hpp"

namespace footfall::engine {
namespace {

using kernels::kDirections;
using kernels::kSolid;
using kernels::Node;
using kernels::step_x;
using kernels::step_y;

// Nearer to a barrier than this (m), the kernels' floats could put a node on the wrong side.
constexpr double kTouching = 0.002;

bool touches(const Segment& link, const Segment& barrier) {
  return cut_each_other(link, barrier) || distance(link, barrier.a) < kTouching ||
         distance(link, barrier.b) < kTouching;
}

// Starts from the border, so that if there are more regions than numbers, only islands miss out.
int label_regions(std::span<Node, kTileNodes> nodes) {
  int regions = 0;
  std::vector<int> open;
  const auto flood = [&](int start) {
    if (nodes[start].links == 0 || nodes[start].region != kSolid || regions == kSolid) return;
    const auto region = static_cast<std::uint8_t>(regions++);
    nodes[start].region = region;
    open.push_back(start);
    while (!open.empty()) {
      const int node = open.back();
      open.pop_back();
      for (int direction = 0; direction < kDirections; direction += 2) {
        const int x = node % kTileSide + step_x(direction);
        const int y = node / kTileSide + step_y(direction);
        if (((nodes[node].links >> direction) & 1) == 0 || ((x | y) & ~(kTileSide - 1)) != 0 ||
            nodes[y * kTileSide + x].region == region) {
          continue;
        }
        nodes[y * kTileSide + x].region = region;
        open.push_back(y * kTileSide + x);
      }
    }
  };
  for (int along = 0; along < kTileSide; ++along) {
    for (const int node :
         {along, kTileNodes - 1 - along, along * kTileSide, kTileNodes - 1 - along * kTileSide}) {
      flood(node);
    }
  }
  for (int node = 0; node < kTileNodes; ++node) flood(node);
  return regions;
}

// Looks one node beyond the tile, and decides each link from geometry alone, so both tiles at a
// border agree on it.
class TileLinker {
 public:
  TileLinker(const TileGrid& grid, int tile, const Raster& inside, double radius)
      : grid_(grid), tile_(tile), radius_(radius) {
    std::array<const NodeMask*, 9> masks{};
    for (int around = 0; around < 9; ++around) {
      const auto found = inside.find(grid.beside(tile, around % 3 - 1, around / 3 - 1));
      if (found != inside.end()) masks[around] = &found->second;
    }
    for (int y = -1; y <= kTileSide; ++y) {
      for (int x = -1; x <= kTileSide; ++x) {
        const NodeMask* mask =
            masks[4 + 3 * (y >> kernels::kTileShift) + (x >> kernels::kTileShift)];
        const bool walkable =
            mask != nullptr && has_node(*mask, x & (kTileSide - 1), y & (kTileSide - 1));
        samples_[index(x, y)] = {static_cast<float>(radius), 0, walkable};
      }
    }
  }

  void add(const Obstruction& obstruction) {
    const Segment& segment = obstruction.segment;
    const double link_reach = 0.75 * grid_.cell + kTouching;  // half a diagonal
    const double reach = std::max(radius_, link_reach);
    const Point low = grid_.point_in(tile_, -0.5, -0.5);
    const Box box = segment_box({segment.a - low, segment.b - low}).grown(reach);
    const auto cell_of = [&](double offset) {
      return floor_int(std::clamp(offset / grid_.cell, -1.0, double{kTileSide}));
    };
    for (int y = cell_of(box.low.y), top = cell_of(box.high.y); y <= top; ++y) {
      for (int x = cell_of(box.low.x), last = cell_of(box.high.x); x <= last; ++x) {
        const double gap = distance(segment, grid_.point_in(tile_, x, y));
        if (gap > reach) continue;
        Sample& sample = samples_[index(x, y)];
        if (obstruction.is_wall)
          sample.clearance = std::min(sample.clearance, static_cast<float>(gap));
        if (gap < kTouching) sample.walkable = false;
        if (sample.walkable && gap <= link_reach) cut_links(segment, x, y);
      }
    }
  }

  [[nodiscard]] Node node_at(int x, int y) const {
    Node node{0, 0, 0, kSolid};
    const auto is_open_by = [&](int first, int second) {
      return is_open(x, y, first) && is_open(x + step_x(first), y + step_y(first), second);
    };
    const float clearance = samples_[index(x, y)].clearance;
    // The best node across a passage that the body fits is at most half a diagonal off its middle.
    float roomiest = std::max(clearance, static_cast<float>(radius_ - 0.71 * grid_.cell));
    for (int direction = 0; direction < kDirections; ++direction) {
      if (!is_open(x, y, direction)) continue;
      // A diagonal only shortens a way round by the axes, so regions and transitions can ignore it.
      const int left = (direction + 1) % kDirections;
      if (direction % 2 == 1 && !is_open_by(left, direction - 1) &&
          !is_open_by(direction - 1, left)) {
        continue;
      }
      node.links |= 1U << direction;
      roomiest = std::max(roomiest,
                          samples_[index(x + step_x(direction), y + step_y(direction))].clearance);
    }
    // Measured against the roomiest neighbour, so that the middle of a tight passage costs no
    // extra.
    node.squeeze =
        static_cast<std::uint8_t>(255 * std::min((roomiest - clearance) / (0.8 * grid_.cell), 1.0));
    return node;
  }

 private:
  static constexpr int kSide = kTileSide + 2;

  struct Sample {
    float clearance;    // m, at most the radius
    std::uint8_t cuts;  // a bit per Direction
    bool walkable;
  };

  static int index(int x, int y) { return (y + 1) * kSide + x + 1; }

  void cut_links(const Segment& barrier, int x, int y) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const int next_x = x + step_x(direction);
      const int next_y = y + step_y(direction);
      if (std::min(next_x, next_y) < -1 || std::max(next_x, next_y) > kTileSide) continue;
      if (!touches({grid_.point_in(tile_, x, y), grid_.point_in(tile_, next_x, next_y)}, barrier)) {
        continue;
      }
      samples_[index(x, y)].cuts |= 1U << direction;
      samples_[index(next_x, next_y)].cuts |= 1U << ((direction + 4) % kDirections);
    }
  }

  [[nodiscard]] bool is_open(int x, int y, int direction) const {
    const Sample& from = samples_[index(x, y)];
    return from.walkable && ((from.cuts >> direction) & 1) == 0 &&
           samples_[index(x + step_x(direction), y + step_y(direction))].walkable;
  }

  const TileGrid& grid_;
  int tile_;
  double radius_;
  std::array<Sample, std::size_t{kSide} * kSide> samples_{};
};

}  // namespace

int link_tile(const TileGrid& grid, int tile, const Raster& inside, int body, double radius,
              std::span<const Obstruction> obstructions, std::span<const std::int32_t> nearby,
              std::span<Node, kTileNodes> nodes) {
  TileLinker linker(grid, tile, inside, radius);
  for (const std::int32_t near : nearby) {
    if (((obstructions[near].bodies >> body) & 1) != 0) linker.add(obstructions[near]);
  }
  for (int node = 0; node < kTileNodes; ++node) {
    nodes[node] = linker.node_at(node % kTileSide, node / kTileSide);
  }
  return label_regions(nodes);
}

}  // namespace footfall::engine
