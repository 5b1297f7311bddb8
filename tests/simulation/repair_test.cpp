// After an event, the repaired plan and fields answer as fresh ones do.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "engine/navigation/fields/router.hpp"
#include "engine/simulation/state.hpp"
#include "kernels/forwarding_backend.hpp"
#include "tests/support/play.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/shape.hpp"
#include "tests/support/trial.hpp"

namespace footfall::engine {
namespace {

using test::Sketch;

void expect_same_plan(const Navigation& repaired, const Navigation& fresh) {
  const TileGrid& grid = fresh.plan.grid;
  for (int tile = 0; tile < std::ssize(grid.tiles); ++tile) {
    const int twin = repaired.plan.grid.tile(0, grid.tiles[tile].x, grid.tiles[tile].y);
    ASSERT_NE(twin, kNone);
    const kernels::Node* found = nodes_of(repaired.plan.host_ground(), 0, twin);
    const kernels::Node* expected = nodes_of(fresh.plan.host_ground(), 0, tile);
    for (int node = 0; node < kTileNodes; ++node) {
      ASSERT_EQ(std::bit_cast<std::uint32_t>(found[node]),
                std::bit_cast<std::uint32_t>(expected[node]));
    }
    const auto costs = [](const Navigation& navigation, int cluster) {
      std::vector<float> to_go;
      for (const int transition : navigation.graph.clusters[cluster].transitions) {
        to_go.push_back(navigation.routes[0].shortest[transition].cost);
      }
      std::ranges::sort(to_go);
      return to_go;
    };
    EXPECT_THAT(costs(repaired, twin),
                testing::Pointwise(testing::FloatNear(0.3F), costs(fresh, tile)));
  }
  EXPECT_EQ(repaired.seeds.size(), fresh.seeds.size());
}

// People stand all over these plans, so both runs refine nearly all of them.
void expect_same_field(const Simulation& repaired, const Simulation& fresh) {
  const TileGrid& grid = fresh.state().model().navigation.plan.grid;
  FlowReader found(repaired.state().router.refiner());
  FlowReader expected(fresh.state().router.refiner());
  int compared = 0;
  for (int tile = 0; tile < std::ssize(grid.tiles); ++tile) {
    const int twin = repaired.state().model().navigation.plan.grid.tile(0, grid.tiles[tile].x,
                                                                        grid.tiles[tile].y);
    if (expected(0, tile) == nullptr) continue;
    ASSERT_NE(found(0, twin), nullptr);
    for (int node = 0; node < kTileNodes; ++node) {
      ASSERT_NEAR(found(0, twin)[node].cost, expected(0, tile)[node].cost, 0.05) << tile;
    }
    ++compared;
  }
  EXPECT_GT(compared, 0);
}

TEST(Repair, EqualsAFreshStartAfterRandomEvents) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(seed);
    const test::RandomPlan plan = test::random_plan(seed);
    std::string text = plan.scene_text() + "count = 150\npremovement = 999\n";
    const std::vector<Pose> start = test::start_scenario(text).simulation().poses();
    std::mt19937 random(seed);
    const auto triangle = [&] {
      const Point at = start[random() % start.size()].position;
      const double size = std::uniform_real_distribution(1.0, 3.0)(random);
      return test::Shape::polygon(
                 {at + Point{-size, -0.4}, at + Point{size, -1}, at + Point{0.3, size}})
          .wkt();
    };
    text += fmt::format("[[event]]\nat = 0.1\nexit = {{ name = \"new\", area = \"{}\" }}\n",
                        triangle());
    for (int step = 2; step <= 8; ++step) {
      text += fmt::format(
          "[[event]]\nat = 0.{}\n{}\n", step,
          step == 5 ? "close = \"new\""
                    : fmt::format("{}block = \"{}\"", step % 3 == 0 ? "un" : "", triangle()));
    }

    Scenario scenario = test::start_scenario(text);
    for (int step = 1; step <= 8 && !HasFailure(); ++step) {
      SCOPED_TRACE(step);
      scenario.step();
      const auto model = compile(*scenario.scene());
      expect_same_plan(scenario.model()->navigation, model->navigation);
      std::vector<Person> people;
      for (const Pose& pose : scenario.simulation().poses())
        people.push_back(test::walker(pose.position));
      expect_same_field(scenario.simulation(),
                        Simulation(model, people, kernels::make_cpu_backend()));
    }
  }
}

class ClearCounter final : public kernels::ForwardingBackend {
 public:
  ClearCounter() : ForwardingBackend(kernels::make_cpu_backend()) {}

  void run(const kernels::Stage& stage) override {
    if (const auto* relax = std::get_if<kernels::RelaxTiles>(&stage)) cleared += relax->blank_count;
    ForwardingBackend::run(stage);
  }

  int cleared = 0;
};

TEST(Repair, RebuildsOnlyTheTilesAtAnObstacleAndSolvesOnlyThoseFurtherFromTheExit) {
  std::vector<Box> pillars;
  for (int x = 4; x < 160; x += 8) {
    for (int y = 4; y < 160; y += 8) pillars.push_back({{1.0 * x, 1.0 * y}, {x + 0.5, y + 0.5}});
  }
  Sketch sketch;
  sketch.floor({{0, 0}, {160, 160}}, pillars)
      .exit({{0, 0}, {1, 160}})
      .crowd({{0, 0}, {160, 160}}, "count = 2000")
      .add("[[event]]\nat = 0.1\nblock = " + sketch.box({{138, 82}, {139, 86}}));
  const Scene scene = parse_scene(sketch.text(), "trial.toml");
  const Prepared prepared = prepare(scene, {});
  const auto backend = std::make_shared<ClearCounter>();
  Scenario scenario(scene, prepared.model, prepared.people, prepared.events, backend);
  EXPECT_GE(std::exchange(backend->cleared, 0), 400);
  EXPECT_GE(scenario.model()->navigation.plan.linked_tiles, 400);

  scenario.step();
  EXPECT_THAT(scenario.model()->navigation.plan.linked_tiles,
              testing::AllOf(testing::Ge(1), testing::Le(4)));
  // Three of the twenty columns of tiles lie as far out as the obstacle.
  EXPECT_THAT(backend->cleared, testing::AllOf(testing::Ge(3), testing::Le(3 * 20)));
}

}  // namespace
}  // namespace footfall::engine
