#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "kernels/backend.hpp"
#include "kernels/backends.hpp"
#include "kernels/cpu/vector_stages.hpp"

namespace footfall::kernels {
namespace {

TEST(SortPeople, IsTheStandardStableSort) {
  const auto backend = make_cpu_backend();
  const SortingGrid grid{1, 1, 12, 8, 40};
  std::mt19937 random(1);
  for (const int count : {0, 1, 50, 5000, 60000}) {
    std::vector<std::uint32_t> keys(count);
    for (std::uint32_t& key : keys) key = random() % 42 * 4096 + random() % 3000;
    std::vector<std::uint32_t> sorted(count);
    std::vector<std::uint32_t> order(count);
    std::vector<std::int32_t> row_start(43);
    backend->run(
        SortPeople{grid, count, keys.data(), sorted.data(), order.data(), row_start.data()});

    std::vector<std::uint32_t> expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, {}, [&](std::uint32_t slot) { return keys[slot]; });
    EXPECT_EQ(order, expected);
    std::ranges::sort(keys);
    EXPECT_EQ(sorted, keys);
    for (std::uint32_t row = 0; row < row_start.size(); ++row) {
      EXPECT_EQ(row_start[row], std::ranges::lower_bound(keys, row << 12) - keys.begin());
    }
  }
}

class TileSolver : public testing::Test {
 protected:
  [[nodiscard]] cpu::TileCosts costs_from(int x, int y) const {
    Ground ground{};
    ground.cell = 1;
    const Seed seed{y * kTileSide + x, {0, 0, 0}};
    cpu::TileCosts costs;
    cpu::solve_within_tile(ground, nodes.data(), {&seed, 1}, costs);
    return costs;
  }

  // Between this column and the next, over the rows [first, end).
  void build_wall(int column, int first, int end) {
    for (int row = first; row < end; ++row) {
      nodes[row * kTileSide + column].links &= ~0x83U;
      nodes[row * kTileSide + column + 1].links &= ~0x38U;
    }
  }

  std::vector<Node> nodes = std::vector<Node>(kTileNodes, {0xFF, 0, 0, 0});
};

TEST_F(TileSolver, GivesStraightDistancesInEveryDirection) {
  const cpu::TileCosts costs = costs_from(13, 17);
  for (int node = 0; node < kTileNodes; ++node) {
    const int row = node / kTileSide;
    const double straight = std::hypot(node % kTileSide - 13, row - 17);
    EXPECT_GE(costs[node], straight - 1e-3);
    EXPECT_LE(costs[node], straight + 0.3);
  }
}

TEST_F(TileSolver, FollowsAWindingWayToItsEnd) {
  for (int wall = 0; wall < 7; ++wall) build_wall(4 * wall + 3, wall % 2, kTileSide - 1 + wall % 2);
  EXPECT_NEAR(costs_from(0, 0)[kTileSide - 1], 8 * std::hypot(31, 3) + 7, 5);
}

TEST_F(TileSolver, LeavesWhatIsWalledOffUnreached) {
  build_wall(9, 0, kTileSide);
  const cpu::TileCosts costs = costs_from(2, 2);
  for (int node = 0; node < kTileNodes; ++node)
    EXPECT_EQ(costs[node] >= kFar, node % kTileSide > 9);
}

}  // namespace
}  // namespace footfall::kernels
