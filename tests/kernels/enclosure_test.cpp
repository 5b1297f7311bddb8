#include "kernels/stages/desired_direction.hpp"

#include <gtest/gtest.h>

#include <random>

namespace footfall::kernels {
namespace {

constexpr float kKernelRadius = 1.5F;

// The share of the kernel round the origin that lies behind `edge`.
double sampled_share(const Edge& edge) {
  constexpr int kSamples = 150;
  double behind = 0;
  double all = 0;
  for (int row = -kSamples; row < kSamples; ++row) {
    for (int column = -kSamples; column < kSamples; ++column) {
      const Vec2 part = Vec2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} *
                        (1.0F / kSamples);
      const double nearness = max(1 - dot(part, part), 0);
      all += nearness * nearness;
      if (crosses(edge, {0, 0}, part * kKernelRadius)) behind += nearness * nearness;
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
    EXPECT_NEAR(shadow_of({edge.a, edge.b}, {0, 0}, kKernelRadius).share, sampled_share(edge),
                0.003);
    EXPECT_EQ(shadow_of({edge.b, edge.a}, {0, 0}, kKernelRadius).share, 0) << "from behind";
  }
}

}  // namespace
}  // namespace footfall::kernels
