#include "kernels/stages/enclosure.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

namespace footfall::kernels {
namespace {

constexpr float kKernelRadius = 1.5F;

// The share of the kernel round the origin that lies behind `edge` and behind none of `walls`.
double sampled_share(const Edge& edge, const std::vector<Edge>& walls = {}) {
  constexpr int kSamples = 150;
  double behind = 0;
  double all = 0;
  for (int row = -kSamples; row < kSamples; ++row) {
    for (int column = -kSamples; column < kSamples; ++column) {
      const Vec2 part = Vec2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} *
                        (1.0F / kSamples);
      const double nearness = max(1 - dot(part, part), 0);
      const auto hides = [&](const Edge& it) { return crosses(it, {0, 0}, part * kKernelRadius); };
      all += nearness * nearness;
      if (hides(edge) && std::ranges::none_of(walls, hides)) behind += nearness * nearness;
    }
  }
  return behind / all;
}

TEST(Enclosure, AnEdgeHidesWhatSamplingFindsBehindIt) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> place(-2, 2);
  for (int trial = 0; trial < 60; ++trial) {
    Edge edge{{place(random), place(random)}, {place(random), place(random)}};
    if (!is_left_of(edge, {0, 0})) edge = {edge.b, edge.a};
    EXPECT_NEAR(shadow_of(edge, {0, 0}, kKernelRadius).share, sampled_share(edge), 0.003);
    EXPECT_EQ(shadow_of({edge.b, edge.a}, {0, 0}, kKernelRadius).share, 0) << "from behind";
  }
}

TEST(Enclosure, AWideExitCountsOnlyThroughTheDoorBeforeIt) {
  const Edge exit{{0.7F, -5}, {0.7F, 5}};
  for (const float middle : {0.0F, 0.25F, -0.6F}) {
    const float low = middle - 0.4F;
    const float high = middle + 0.4F;
    const std::vector<Edge> walls{{{0.3F, low}, {0.5F, low}},
                                  {{0.3F, -5}, {0.3F, low}},
                                  {{0.3F, high}, {0.3F, 5}},
                                  {{0.5F, high}, {0.3F, high}}};
    std::vector<Barrier> barriers(walls.size());
    for (std::size_t i = 0; i < walls.size(); ++i) barriers[i].edge = walls[i];
    std::vector<std::int32_t> items(walls.size());
    std::iota(items.begin(), items.end(), 0);
    Ground ground{};
    ground.barriers = barriers.data();
    ground.bin_items = items.data();
    Bin bin{};
    bin.joins = static_cast<std::uint32_t>(walls.size());

    const Edge seen = part_in_view(ground, bin, exit, {0, 0}, unit_or({0.4F, middle}, {1, 0}));
    EXPECT_NEAR(shadow_of(seen, {0, 0}, kKernelRadius).share, sampled_share(exit, walls), 0.003)
        << "with the door at " << middle;
  }
}

}  // namespace
}  // namespace footfall::kernels
