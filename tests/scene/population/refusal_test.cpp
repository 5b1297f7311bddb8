// Tests crowds that do not fit or cannot leave.
#include <gmock/gmock.h>

#include <footfall/error.hpp>

#include "tests/scene/population/fixtures.hpp"

namespace footfall::test {
namespace {

using namespace engine;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string placing_refusal(const Scene& scene, const CanLeave& can_leave = anyone_can_leave,
                            std::uint64_t seed = 1) {
  try {
    populate(scene, seed, can_leave);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

double number_after(const std::string& text, const std::string& words) {
  return std::stod(text.substr(text.find(words) + words.size()));
}

CanLeave only_east_of(double x) {
  return [x](int /*crowd*/, float /*radius*/, Point point) { return point.x > x; };
}

TEST(CrowdThatDoesNotFit, IsToldANumberThatDoes) {
  for (const bool mixed : {false, true}) {
    for (const auto& [side, count] : {std::pair{3, 70}, {10, 5'000}, {40, 13'000}, {40, 90'000}}) {
      Scene scene = scene_on(turned_and_moved(box_area(0, 0, side, side), 0.5));
      Crowd& crowd = add_scattered(scene, scene.floors[0].walkable, count);
      if (mixed) crowd.radius = {Distribution::Kind::kUniform, 0.18, 0.22};
      const std::string message = placing_refusal(scene);
      SCOPED_TRACE(message);
      ASSERT_THAT(message,
                  AllOf(StartsWith(crowd.place), HasSubstr("do not fit"), HasSubstr("`count`")));
      const double room = number_after(message, "about ");
      EXPECT_GT(room, 5 * side * side);
      std::get<Scatter>(crowd.start).count = static_cast<std::int64_t>(room);
      EXPECT_EQ(placing_refusal(scene), "accepted");
    }
  }
}

TEST(CrowdThatDoesNotFit, IsToldOfThoseItSharesGroundWith) {
  Scene scene = scene_on(box_area(0, 0, 30, 30));
  add_scattered(scene, scene.floors[0].walkable, 4000);
  add_scattered(scene, scene.floors[0].walkable, 4000);
  const std::string message = placing_refusal(scene);
  ASSERT_THAT(message, AllOf(HasSubstr("crowd.c2"), HasSubstr("beside the others")));
  EXPECT_NEAR(number_after(message, "about "), 2400, 100);
}

TEST(CrowdThatDoesNotFit, MayHaveNoGroundAtAll) {
  Scene scene = scene_on(box_area(0, 0, 10, 10));
  add_scattered(scene, box_area(0, 0, 10, 0.15), 1);
  EXPECT_THAT(placing_refusal(scene),
              AllOf(HasSubstr("crowd.c1"), HasSubstr("too close to walls")));

  scene.terrains.push_back({"pond", "", 0, 0, box_area(0, 0, 10, 5)});
  scene.crowds[0].forbidden_terrains = 1;
  EXPECT_THAT(placing_refusal(scene), AllOf(HasSubstr("crowd.c1"), HasSubstr("`terrains`")));
}

TEST(CrowdThatDoesNotFit, IsRefusedBeforeAnyLargeAllocation) {
  Scene scene = scene_on(box_area(0, 0, 10, 10));
  add_scattered(scene, scene.floors[0].walkable, 1'000'000'000'000);
  EXPECT_THAT(placing_refusal(scene), AllOf(HasSubstr("crowd.c1"), HasSubstr("limit")));
}

TEST(CutOffGround, IsLeftEmptyWithAWarningWhereItIsSmall) {
  Scene scene = scene_on(box_area(0, 0, 50, 10));
  add_scattered(scene, scene.floors[0].walkable, 2600);
  for (int seed = 0; seed < 5; ++seed) {
    const Population population = populate(scene, seed, only_east_of(2.5));
    EXPECT_TRUE(is_well_placed(scene, population.people));
    for (const Person& person : population.people) ASSERT_GT(person.start.x, 2.5);
    ASSERT_THAT(population.warnings,
                ElementsAre(AllOf(HasSubstr("crowd.c1"), HasSubstr("left empty"))));
    EXPECT_LE(number_after(population.warnings[0], "at ("), 2.5);
  }
}

TEST(CutOffGround, IsTheSameErrorForEverySeedWhereItIsLarge) {
  Scene scene = scene_on(box_area(0, 0, 50, 10));
  add_scattered(scene, scene.floors[0].walkable, 1);
  const std::string message = placing_refusal(scene, only_east_of(2.9));
  ASSERT_THAT(message, AllOf(StartsWith("test.toml:7: crowd.c1"), HasSubstr("cannot reach an exit"),
                             HasSubstr("0.40 m wide")));
  EXPECT_LE(number_after(message, "from ("), 2.9);
  for (int seed = 2; seed < 10; ++seed)
    EXPECT_EQ(placing_refusal(scene, only_east_of(2.9), seed), message);
  EXPECT_THAT(placing_refusal(scene, only_east_of(60)), HasSubstr("100 %"));
}

TEST(CutOffGround, IsJudgedForWideBodiesWhateverIsDrawn) {
  const CanLeave through_door = [](int, float radius, Point) { return radius < 0.27F; };
  Scene scene = scene_on(box_area(0, 0, 200, 200));
  Crowd& crowd = add_scattered(scene, scene.floors[0].walkable, 1);
  crowd.radius = {Distribution::Kind::kUniform, 0.2, 0.275};
  EXPECT_THAT(placing_refusal(scene, through_door), HasSubstr("0.55 m wide"));

  crowd.radius = {Distribution::Kind::kNormal, 0.2, 0.019, kSmallestRadius, kLargestRadius};
  std::get<Scatter>(crowd.start).count = 50'000;
  const Population population = populate(scene, 1, through_door);
  for (const Person& person : population.people) ASSERT_LT(person.radius, 0.27F);
  EXPECT_THAT(population.warnings, ElementsAre(HasSubstr("drawn too wide")));
}

TEST(GivenPositions, ThatCannotLeaveAreNamedByLine) {
  Scene scene = scene_on(box_area(0, 0, 10, 10));
  add_given(scene, {{{8, 1}, 0, 2}, {{1, 4}, 0, 5}});
  EXPECT_THAT(placing_refusal(scene, only_east_of(5)),
              AllOf(HasSubstr("starts.csv:5"), HasSubstr("(1.00, 4.00)"),
                    HasSubstr("cannot reach an exit")));
}

}  // namespace
}  // namespace footfall::test
