// ORCA's geometry, against brute force.

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "kernels/models/orca.hpp"

namespace footfall::kernels {
namespace {

// One lane, as in a CUDA thread.
using Real = float;
using Mask = bool;
bool any(Mask mask) { return mask; }
Real select(Mask mask, Real yes, Real no) { return mask ? yes : no; }
Real keep(Mask mask, Real yes) { return mask ? yes : 0; }
#define FOOTFALL_LANES inline
#include "kernels/models/half_planes.inl"
#include "kernels/models/orca.inl"
#undef FOOTFALL_LANES

float violation(const HalfPlane& plane, Vec2 velocity) {
  return plane.least - dot(plane.normal, velocity);
}

HalfPlane reciprocal_plane(const Encounter& met, Vec2 own, Vec2 theirs, float horizon) {
  const HalfPlanes plane = reciprocal_planes({met.towards.x,
                                              met.towards.y,
                                              met.distance,
                                              met.contact,
                                              {own.x, own.y},
                                              {theirs.x, theirs.y}},
                                             horizon, 0.1F);
  return {{plane.normal_x, plane.normal_y}, plane.least};
}

class Orca : public testing::Test {
 protected:
  float between(float low, float high) {
    return std::uniform_real_distribution(low, high)(random_);
  }
  Vec2 any_vector() { return {between(-1, 1), between(-1, 1)}; }

 private:
  std::mt19937 random_{1};
};

using FivePlanes = std::array<HalfPlane, 5>;

// The first plane is firm.
float worst_violation(const FivePlanes& planes, Vec2 velocity) {
  float worst = 0;
  for (std::size_t index = 1; index < planes.size(); ++index) {
    worst = max(worst, violation(planes[index], velocity));
  }
  return worst;
}

TEST_F(Orca, NoVelocityOnAFineGridIsSaferOrNearerToThePreferredOne) {
  int infeasible = 0;
  for (int trial = 0; trial < 300; ++trial) {
    FivePlanes planes{};
    for (HalfPlane& plane : planes) plane = {unit_or(any_vector(), {1, 0}), between(-0.8F, 0.4F)};
    planes[0].least = -abs(planes[0].least);
    const Vec2 preferred = any_vector();
    const Vec safest =
        safest_velocity(OwnPlanes{planes.data()}, 1, planes.size(), {preferred.x, preferred.y}, 1);
    const Vec2 chosen{safest.x, safest.y};
    ASSERT_LT(length(chosen), 1.001F);
    ASSERT_LT(violation(planes[0], chosen), 1e-4F);
    const float worst = worst_violation(planes, chosen);
    infeasible += worst > 1e-3F ? 1 : 0;
    for (int point = 0; point < 41 * 41; ++point) {
      const int row = point / 41;
      const Vec2 other =
          Vec2{static_cast<float>(point % 41 - 20), static_cast<float>(row - 20)} * 0.05F;
      if (length(other) > 1 || violation(planes[0], other) > 0) continue;
      ASSERT_GT(worst_violation(planes, other), worst - 1e-3F) << "trial " << trial;
      if (worst_violation(planes, other) > 0) continue;
      ASSERT_GT(length(other - preferred), length(chosen - preferred) - 1e-3F) << "trial " << trial;
    }
  }
  EXPECT_GT(infeasible, 30);
  EXPECT_LT(infeasible, 270);
}

TEST_F(Orca, TwoWhoKeepToTheirPlanesCannotTouchWithinTheHorizon) {
  constexpr float kHorizon = 2;
  for (int trial = 0; trial < 2000; ++trial) {
    const Encounter seen{unit_or(any_vector(), {1, 0}), between(0.41F, 3), 0.4F, false, false};
    const Encounter seen_back{seen.towards * -1, seen.distance, seen.contact, false, false};
    const Vec2 first = any_vector();
    const Vec2 second = any_vector();
    const auto on_border = [](const HalfPlane& plane, Vec2 velocity) {
      return velocity + plane.normal * violation(plane, velocity);
    };
    const Vec2 closing = on_border(reciprocal_plane(seen, first, second, kHorizon), first) -
                         on_border(reciprocal_plane(seen_back, second, first, kHorizon), second);
    // On the borders they just graze, so neither gives up more than is needed.
    const Edge course{{0, 0}, closing * kHorizon};
    ASSERT_NEAR(length(offset_from(course, seen.towards * seen.distance)), seen.contact, 1e-3F);
  }
}

}  // namespace
}  // namespace footfall::kernels
