// Tests the scattering of crowds.
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "tests/scene/population/fixtures.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/shape.hpp"

namespace footfall::test {
namespace {

using namespace engine;

constexpr Distribution kMixedRadii{Distribution::Kind::kUniform, 0.15, 0.25};

std::vector<Person> place(const Scene& scene, std::uint64_t seed = 1) {
  return populate(scene, seed, anyone_can_leave).people;
}

testing::AssertionResult places_well(const Scene& scene, std::uint64_t seed = 1) {
  return is_well_placed(scene, place(scene, seed));
}

TEST(Scatter, FillsRoomsAndCorridorsAtSixPerSquareMetre) {
  std::uint64_t seed = 0;
  for (const Point size :
       {Point{3, 2}, {3, 3}, {4, 5}, {20, 10}, {20, 0.8}, {20, 1.2}, {20, 2}, {70, 60}}) {
    for (const double angle : {0.0, 0.3, 2.0}) {
      SCOPED_TRACE(testing::Message() << size.x << " by " << size.y << " at " << angle);
      Scene scene = scene_on(turned_and_moved(box_area(0, 0, size.x, size.y), angle));
      add_scattered(scene, scene.floors[0].walkable, std::llround(6 * size.x * size.y));
      EXPECT_TRUE(places_well(scene, ++seed));
    }
  }
}

TEST(Scatter, HoldsOnRandomPlans) {
  for (int seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const Shape floor(random_plan(seed).floor);
    const double density = 1 + seed % 6;
    Scene scene = scene_on(floor.area());
    Crowd& crowd =
        add_scattered(scene, floor.area(), std::llround(density * floor.square_metres()));
    if (seed >= 12 && density < 6) crowd.radius = kMixedRadii;
    EXPECT_TRUE(places_well(scene, seed));
  }
}

TEST(Scatter, IsUniformAtEveryDensity) {
  for (const int count : {300, 3'000, 12'000, 21'000}) {
    SCOPED_TRACE(count);
    Scene scene = scene_on(box_area(-10, -10, 100, 100));
    add_scattered(scene, box_area(0.7, 0.3, 70.7, 50.3), count);
    std::vector<double> xs;
    std::vector<double> ys;
    for (const Person& person : place(scene)) {
      xs.push_back((person.start.x - 0.7) / 70);
      ys.push_back((person.start.y - 0.3) / 50);
    }
    EXPECT_LT(departure_from_uniform(xs), kUnlikelyDeparture);
    EXPECT_LT(departure_from_uniform(ys), kUnlikelyDeparture);
  }
}

TEST(Scatter, MixesCrowdsThatShareGround) {
  for (const auto& [side, density] : {std::pair{30, 2}, {30, 6}, {84, 6}}) {
    SCOPED_TRACE(testing::Message() << side << " m at " << density);
    Scene scene = scene_on(box_area(0, 0, side, side));
    add_scattered(scene, scene.floors[0].walkable, side * side * density / 2);
    add_scattered(scene, scene.floors[0].walkable, side * side * density / 2);
    const std::vector<Person> people = place(scene);
    EXPECT_TRUE(is_well_placed(scene, people));

    // Tossing a coin for each person would make the squared leads add up to the headcount.
    std::map<std::pair<int, int>, int> lead_by_block;
    for (const Person& person : people) {
      lead_by_block[{person.start.x / 3, person.start.y / 3}] += person.crowd == 0 ? 1 : -1;
    }
    double squares = 0;
    for (const auto& [block, lead] : lead_by_block) squares += lead * lead;
    EXPECT_LT(squares, 1.3 * static_cast<double>(people.size()));
  }
}

TEST(Scatter, GivesWayToADenseCrowdWithinItsArea) {
  Scene scene = scene_on(box_area(0, 0, 60, 30));
  add_scattered(scene, box_area(0, 0, 60, 30), 5000);
  add_scattered(scene, box_area(0, 0, 25, 30), 4200);
  EXPECT_TRUE(places_well(scene));
}

TEST(Scatter, MixesSizes) {
  Scene scene = scene_on(box_area(0, 0, 20, 20));
  add_scattered(scene, scene.floors[0].walkable, 2400).radius = kMixedRadii;
  EXPECT_TRUE(places_well(scene));

  scene.crowds.clear();
  add_scattered(scene, scene.floors[0].walkable, 1200);
  add_scattered(scene, scene.floors[0].walkable, 20).radius.first = 1.0;
  add_scattered(scene, scene.floors[0].walkable, 500).radius.first = 0.1;
  EXPECT_TRUE(places_well(scene));
}

TEST(Scatter, KeepsOffForbiddenTerrainOnly) {
  Scene scene = scene_on(box_area(0, 0, 20, 10));
  scene.terrains.push_back({"pond", "", 0, 0, box_area(3, 3, 7, 7)});
  scene.terrains.push_back({"lawn", "", 0, 1, box_area(13, 3, 17, 7)});
  add_scattered(scene, scene.floors[0].walkable, 900).forbidden_terrains = 1;
  const std::vector<Person> people = place(scene);
  EXPECT_TRUE(is_well_placed(scene, people));
  const Shape lawn(scene.terrains[1].area);
  EXPECT_GT(std::ranges::count_if(people, [&](const Person& p) { return lawn.covers(p.start); }),
            60);
}

TEST(Scatter, KeepsClearOfGivenPeopleWhoAreThereAtTheStart) {
  for (const double appear_time : {0.0, 5.0}) {
    std::vector<GivenPosition> rows;
    for (int x = 0; x < 10; ++x) {
      for (int y = 0; y < 10; ++y) rows.push_back({{x + 0.5, y + 0.5}, appear_time});
    }
    Scene scene = scene_on(box_area(0, 0, 10, 10));
    add_scattered(scene, scene.floors[0].walkable, appear_time == 0 ? 350 : 600);
    add_given(scene, rows);
    const std::vector<Person> people = place(scene);
    EXPECT_TRUE(is_well_placed(scene, people));
    EXPECT_EQ(people.back().start, rows.back().point);
    EXPECT_EQ(people.back().appear_time, appear_time);
  }
}

TEST(Scatter, IgnoresPeopleOnOtherFloors) {
  Scene scene = scene_on(box_area(0, 0, 5, 5));
  scene.floors.push_back(scene.floors[0]);
  add_scattered(scene, box_area(0, 0, 5, 5), 140);
  add_scattered(scene, box_area(0, 0, 5, 5), 140).floor = 1;
  EXPECT_TRUE(places_well(scene));
}

TEST(Scatter, CopesWithHugeSparseTinyAndFinelyDrawnAreas) {
  Ring circle(20'000);
  for (int i = 0; i < std::ssize(circle); ++i) {
    const double angle = 2 * std::numbers::pi * i / static_cast<double>(circle.size());
    circle[i] = Point{std::cos(angle), std::sin(angle)} * 30;
  }
  for (const Area& floor :
       {box_area(0, 0, 19'000, 19'000), turned_and_moved(box_area(0, 0, 19'000, 1), 0.8),
        Area{Polygon{circle}}}) {
    Scene scene = scene_on(floor);
    add_scattered(scene, floor, 3000);
    EXPECT_TRUE(places_well(scene));
  }
  Scene scene = scene_on(box_area(0, 0, 10, 10));
  add_scattered(scene, box_area(3.99, 3.99, 4.01, 4.01), 1);
  EXPECT_TRUE(places_well(scene));
}

TEST(Scatter, DependsOnTheSeedButNotOnTheThreads) {
  Scene scene = scene_on(turned_and_moved(box_area(0, 0, 40, 25), 1));
  add_scattered(scene, scene.floors[0].walkable, 5000).radius = kMixedRadii;
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 7);
  const auto draws = [&](int threads, std::uint64_t seed) {
    std::vector<double> numbers;
    for (const Person& p : tbb::task_arena(threads).execute([&] { return place(scene, seed); })) {
      numbers.insert(numbers.end(), {p.start.x, p.start.y, p.radius, p.speed});
    }
    return numbers;
  };
  EXPECT_TRUE(draws(1, 5) == draws(7, 5));
  EXPECT_FALSE(draws(1, 5) == draws(1, 6));
}

TEST(GivenPositions, MayOverlapButExactDuplicatesArePartedOnTheFloor) {
  Scene scene = scene_on(box_area(0, 0, 10, 10));
  std::vector<GivenPosition> rows{{{5, 5}}, {{5.1, 5}}, {{0.01, 5}}};
  rows.resize(12, {{0, 0}});
  add_given(scene, rows);
  add_given(scene, {{{5, 5}}});
  rows.push_back({{5, 5}});
  const std::vector<Person> people = place(scene);
  ASSERT_EQ(people.size(), rows.size());
  for (std::size_t i = 0; i < people.size(); ++i) {
    EXPECT_NEAR(length(people[i].start - rows[i].point), i < 4 ? 0 : 0.00125, i < 4 ? 0 : 0.00026);
    EXPECT_GE(std::min(people[i].start.x, people[i].start.y), 0);
    for (std::size_t j = 0; j < i; ++j) EXPECT_NE(people[i].start, people[j].start);
  }
}

}  // namespace
}  // namespace footfall::test
