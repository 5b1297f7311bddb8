// Tests placement in whole scenes.
#include <gmock/gmock.h>

#include "engine/scene/reading/read_scene.hpp"
#include "tests/scene/population/fixtures.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/shape.hpp"

namespace footfall::test {
namespace {

TEST(OwnScenes, AreReadWithoutWarningsAndHoldTheirPeople) {
  for (const auto& [name, people] : {std::pair{"bottleneck", 150},
                                     {"counterflow", 200},
                                     {"hall", 1'000},
                                     {"office", 200},
                                     {"stadium", 50'000},
                                     {"streets", 4'000}}) {
    SCOPED_TRACE(name);
    const engine::Scene scene =
        engine::read_scene(source_path(std::string("scenes/") + name + ".toml"));
    EXPECT_THAT(scene.warnings, testing::IsEmpty());
    const engine::Population population = populate(scene, 1, anyone_can_leave);
    EXPECT_EQ(population.people.size(), people);
    EXPECT_TRUE(is_well_placed(scene, population.people));
  }
}

TEST(RandomPlan, ReadsAsASceneThatHoldsItsPeople) {
  for (int seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    const RandomPlan plan = random_plan(seed);
    const engine::Scene scene = engine::parse_scene(plan.scene_text() + "count = 50", "plan.toml");
    EXPECT_NEAR(Shape(scene.floors[0].walkable).square_metres(), Shape(plan.floor).square_metres(),
                0.05);
    EXPECT_TRUE(is_well_placed(scene, populate(scene, seed, anyone_can_leave).people));
  }
}

}  // namespace
}  // namespace footfall::test
