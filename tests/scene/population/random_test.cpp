// Tests the random draws.
#include "engine/scene/population/random.hpp"

#include <cmath>
#include <functional>
#include <numbers>

#include "tests/scene/population/fixtures.hpp"

namespace footfall::test {
namespace {

using namespace engine;
using Kind = Distribution::Kind;

constexpr int kDraws = 20'000;

double draw(const Distribution& distribution, int member, Purpose purpose = Purpose::kSpeed) {
  return Random(1, 0, member, purpose).draw(distribution);
}

double normal_tail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

// `tail` is the chance of exceeding a value, before truncation and offset.
void expect_to_follow(const Distribution& distribution, const std::function<double(double)>& tail) {
  std::vector<double> quantiles;
  for (int member = 0; member < kDraws; ++member) {
    const double value = draw(distribution, member) - distribution.offset;
    ASSERT_GT(value, distribution.min);
    ASSERT_LT(value, distribution.max);
    quantiles.push_back((tail(distribution.min) - tail(value)) /
                        (tail(distribution.min) - tail(distribution.max)));
  }
  EXPECT_LT(departure_from_uniform(quantiles), kUnlikelyDeparture);
}

TEST(Random, OwnLogAndExpAgreeWithTheLibrary) {
  for (int step = -2000; step <= 2000; ++step) {
    const double power = step * 0.0173;
    EXPECT_NEAR(portable_exp(power) / std::exp(power), 1, 1e-13);
    EXPECT_NEAR(portable_log(std::exp(power)), power, 1e-13);
  }
}

TEST(Random, NormalDrawsHaveTheirMoments) {
  double sum = 0;
  double squares = 0;
  double fourths = 0;
  for (int member = 0; member < kDraws; ++member) {
    const double z = (draw({Kind::kNormal, 1.34, 0.26}, member) - 1.34) / 0.26;
    sum += z;
    squares += z * z;
    fourths += z * z * z * z;
  }
  EXPECT_NEAR(sum / kDraws, 0, 0.025);
  EXPECT_NEAR(squares / kDraws, 1, 0.035);
  EXPECT_NEAR(fourths / kDraws, 3, 0.25);
}

TEST(Random, TruncatedNormalsKeepTheirShapeInAnyWindow) {
  for (const auto& [min, max] :
       {std::pair{-3.0, 3.0}, {0.2, 9.0}, {-0.1, 0.3}, {8.0, 20.0}, {-5.0, -3.0}, {6.0, 6.1}}) {
    SCOPED_TRACE(min);
    expect_to_follow({Kind::kNormal, 0, 1, min, max}, normal_tail);
  }
}

TEST(Random, OffsetIsAddedAfterTruncation) {
  expect_to_follow({Kind::kLognormal, 3.95, 0.7, 10, 300, 400},
                   [](double value) { return normal_tail((std::log(value) - 3.95) / 0.7); });
  expect_to_follow({Kind::kUniform, 0, 30, 5, 20, 100},
                   [](double value) { return 1 - value / 30; });
}

TEST(Random, DistributionsWithoutSpreadGiveOneValue) {
  EXPECT_EQ(draw({Kind::kConstant, 2}, 0), 2);
  EXPECT_EQ(draw({Kind::kNormal, 2, 0}, 0), 2);
  EXPECT_EQ(draw({Kind::kUniform, 2, 2}, 0), 2);
  EXPECT_EQ(draw({Kind::kNormal, 1, 1, 2, 2}, 0), 2);
}

TEST(Random, PurposesAndNeighboursAreUncorrelated) {
  const Distribution standard{Kind::kNormal, 0, 1};
  double across_purposes = 0;
  double across_members = 0;
  for (int member = 0; member < kDraws; ++member) {
    across_purposes += draw(standard, member) * draw(standard, member, Purpose::kRadius);
    across_members += draw(standard, member) * draw(standard, member + 1);
  }
  EXPECT_NEAR(across_purposes / kDraws, 0, 0.025);
  EXPECT_NEAR(across_members / kDraws, 0, 0.025);
}

TEST(Random, ChangingOneCrowdLeavesTheOthersDraws) {
  const auto speeds_of_second = [](int first_count) {
    Scene scene = scene_on(box_area(0, 0, 20, 20));
    add_scattered(scene, box_area(0, 0, 20, 20), first_count);
    add_scattered(scene, box_area(0, 0, 20, 20), 50);
    std::vector<float> speeds;
    for (const Person& person : populate(scene, 3, anyone_can_leave).people) {
      if (person.crowd == 1) speeds.push_back(person.speed);
    }
    return speeds;
  };
  EXPECT_EQ(speeds_of_second(0).size(), 50);
  EXPECT_EQ(speeds_of_second(0), speeds_of_second(77));
}

}  // namespace
}  // namespace footfall::test
