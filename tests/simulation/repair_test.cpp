// After an event, the repaired plan and fields answer as fresh ones do.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "engine/base/section_file.hpp"
#include "engine/navigation/fields/router.hpp"
#include "engine/scene/allowed_ground.hpp"
#include "engine/simulation/state.hpp"
#include "kernels/forwarding_backend.hpp"
#include "tests/support/building.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random_plan.hpp"
#include "tests/support/random_rooms.hpp"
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

// A run on the model that starts with everyone where they are now.
Simulation start_afresh(const Scenario& scenario, const std::shared_ptr<const Model>& model) {
  std::vector<Person> people;
  for (const Pose& pose : scenario.simulation().poses())
    people.push_back(test::walker(pose.position));
  return {model, people, kernels::make_cpu_backend()};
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
      expect_same_field(scenario.simulation(), start_afresh(scenario, model));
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

void expect_same_bins(const Plan& switched, const Plan& fresh) {
  EXPECT_EQ(switched.bin_items, fresh.bin_items);
  EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(switched.bins)),
                                 std::as_bytes(std::span(fresh.bins))));
  EXPECT_TRUE(std::ranges::equal(switched.grid.tiles, fresh.grid.tiles, {},
                                 &kernels::Tile::first_bin, &kernels::Tile::first_bin));
  EXPECT_TRUE(std::ranges::equal(switched.openings, fresh.openings, {}, &Opening::is_there,
                                 &Opening::is_there));
  EXPECT_EQ(switched.wall_hashes, fresh.wall_hashes);
}

void expect_same_routes(const Navigation& switched, const Navigation& fresh) {
  EXPECT_EQ(switched.plan.region_tiles, fresh.plan.region_tiles);
  for (std::size_t field = 0; field < fresh.routes.size(); ++field) {
    EXPECT_EQ(switched.routes[field].can_leave, fresh.routes[field].can_leave);
    EXPECT_TRUE(std::ranges::equal(switched.routes[field].shortest, fresh.routes[field].shortest,
                                   {}, &Hop::cost, &Hop::cost));
    for (int tile = 0; tile < std::ssize(fresh.plan.grid.tiles); ++tile) {
      const int body = fresh.bodies.fields[field].body;
      EXPECT_TRUE(has_same_nodes(switched.plan, fresh.plan, body, tile)) << tile;
      EXPECT_TRUE(has_same_links(switched.plan, fresh.plan, body, tile)) << tile;
    }
  }
}

// Also that no way leads to the exits from ground that is cut off from them.
void expect_same_ways(const Simulation& repaired, const Simulation& fresh) {
  const Navigation& navigation = repaired.state().model().navigation;
  const kernels::Ground ground = navigation.plan.host_ground();
  const RouteChoice& choice = repaired.state().router.choice();
  const FlowSource found = choice.flows();
  const FlowSource expected = fresh.state().router.choice().flows();
  for (const kernels::Way& way : choice.graph().ways) {
    const int body = navigation.bodies.fields[way.owner].body;
    for (const int tile : navigation.network.way_fields[way.field].tiles) {
      for (int node = 0; node < kTileNodes; ++node) {
        const float cost = found(way.field, tile)[node].cost;
        ASSERT_NEAR(cost, expected(way.field, tile)[node].cost, 0.05) << tile;
        if (cost + way.rest >= kernels::kFar) continue;
        ASSERT_TRUE(
            navigation.routes[way.owner].can_leave[region_among_all(ground, body, {tile, node})]);
      }
    }
  }
}

TEST(Repair, SwitchedDoorsEqualAFreshStartInRandomBuildings) {
  int kept_ways = 0;
  int new_networks = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    const test::RandomRooms rooms = test::random_rooms(seed, "premovement = 999");
    Scenario scenario = test::start_scenario(rooms.text + rooms.switches(16, 0.1));
    for (int step = 1; step <= 16 && !HasFailure(); ++step) {
      SCOPED_TRACE(step);
      const auto earlier = scenario.model();
      scenario.step();
      const Navigation& switched = scenario.model()->navigation;
      ASSERT_NE(switched.plan.fabric, nullptr);
      ASSERT_EQ(switched.plan.fabric, earlier->navigation.plan.fabric);
      const auto model = compile(*scenario.scene());
      expect_same_bins(switched.plan, model->navigation.plan);
      expect_same_routes(switched, model->navigation);
      expect_same_field(scenario.simulation(), start_afresh(scenario, model));
      expect_same_ways(scenario.simulation(), start_afresh(scenario, scenario.model()));
      kept_ways += switched.network.has_stale_flows ? 1 : 0;
      new_networks += switched.network.premises != earlier->navigation.network.premises ? 1 : 0;
    }
  }
  EXPECT_GT(kept_ways, 20);
  EXPECT_GT(new_networks, 5);
}

// GEOS cuts the doors out, and the plan then has none that is shut.
TEST(Repair, ALeafLeavesTheWaysThatAWallInItsPlaceDoes) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    const test::RandomRooms rooms = test::random_rooms(seed, "");
    const Scenario scenario = test::start_scenario(rooms.text + rooms.switches(14, 0));
    Scene walled = *scenario.scene();
    walled.floors[0].walkable = less_shut_doors(walled, 0);
    std::erase_if(walled.doors, [](const Door& door) { return !door.is_open; });
    const Simulation expected = start_afresh(scenario, compile(walled));
    expect_same_field(scenario.simulation(), expected);
  }
}

bool passes_shut_door(const Scene& scene, const Segment& step) {
  return std::ranges::any_of(scene.doors, [&](const Door& door) {
    return !door.is_open && cut_each_other({door.line.front(), door.line.back()}, step);
  });
}

TEST(Repair, AmongSwitchingDoorsPeopleWalkExactlyWhileTheyHaveAWay) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    const test::RandomRooms rooms = test::random_rooms(seed, "");
    Scenario scenario = test::start_scenario(rooms.text + rooms.switches(20, 1.3));
    while (!scenario.finished() && scenario.simulation().steps() < 300) {
      const Scenario before = scenario;
      scenario.step();
      // An event moves those whom a leaf touches.
      if (scenario.model() != before.model()) continue;
      const Outcome from = before.outcome();
      const Outcome to = scenario.outcome();
      const Model& model = *scenario.model();
      for (std::uint32_t id = 0; id < to.people.size(); ++id) {
        const PersonOutcome& person = to.people[id];
        const Point start = from.people[id].position;
        ASSERT_FALSE(passes_shut_door(*scenario.scene(), {start, person.position})) << id;
        if (person.status == Status::kArrived) continue;
        const int crowd = scenario.simulation().state().records.crowds[id];
        const int field = model.itineraries.first_field(model.itineraries.alone[crowd].front());
        ASSERT_EQ(person.status != Status::kNoRoute, model.navigation.can_leave(field, 0, start))
            << id << " at step " << to.steps;
      }
    }
  }
}

TEST(Repair, ARunResumesToTheSameHashAmongSwitchingDoors) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const test::RandomRooms rooms = test::random_rooms(seed, "");
    const Scene scene =
        parse_scene(rooms.text + rooms.switches(20, 1.3) + rooms.opening_all(30), "trial.toml");
    const Outcome whole = test::play_out(test::start_scenario(scene));
    EXPECT_EQ(test::count_arrived(whole), whole.people.size()) << seed;

    const Prepared prepared = prepare(scene, {});
    std::optional<Scenario> run = test::start_scenario(scene);
    for (const int step : {5, 13, 40, 131, 260, 305}) {
      test::play_to(*run, step);
      const test::TemporaryFolder folder;
      SectionWriter writer(folder.path() / "checkpoint");
      run->save(Archive(writer));
      writer.close();
      SectionReader reader(folder.path() / "checkpoint");
      run.emplace(scene, prepared.model, prepared.people, prepared.events,
                  kernels::make_cpu_backend(), Archive(reader));
    }
    EXPECT_EQ(test::play_out(*run).state_hash, whole.state_hash) << seed;
  }
}

// Twenty rooms along a corridor, which has a door and an exit at each end.
std::string corridor_of_rooms() {
  std::vector<Box> walls;
  std::string doors;
  for (int room = 0; room < 20; ++room) {
    const double x = 5.0 * room;
    walls.push_back({{x - 1, 3}, {x + 3, 3.4}});
    walls.push_back({{x + 4.8, 3}, {x + 5, 9}});
    doors += test::entry("door", fmt::format("room{}", room),
                         "line = " + test::line({x + 3, 3.2}, {x + 4, 3.2}));
  }
  return Sketch()
      .floor({{0, 0}, {100, 9}}, walls)
      .exit({{0, 0}, {0.5, 3}})
      .exit({{99.5, 0}, {100, 3}})
      .crowd({{0, 4}, {100, 9}}, "count = 160")
      .add(doors + test::entry("door", "west", "line = " + test::line({2, 0}, {2, 3})))
      .text();
}

TEST(Repair, ARoomsDoorCostsItsOwnTilesAndAMainDoorGetsANewNetwork) {
  const Scene scene =
      parse_scene(corridor_of_rooms() + test::event(0.1, "close = \"room1\"") +
                      test::event(0.2, "open = \"room1\"") + test::event(0.3, "close = \"room2\"") +
                      test::event(0.4, "close = \"west\""),
                  "trial.toml");
  const Prepared prepared = prepare(scene, {});
  const Network& first = prepared.model->navigation.network;
  ASSERT_FALSE(first.ways.empty());
  const auto backend = std::make_shared<ClearCounter>();
  Scenario scenario(scene, prepared.model, prepared.people, prepared.events, backend);
  // The first switch gives the run its own fields for the ways.
  scenario.step();
  const int all = backend->cleared;
  for (int step = 2; step <= 3; ++step) {
    backend->cleared = 0;
    scenario.step();
    const Navigation& navigation = scenario.model()->navigation;
    EXPECT_THAT(navigation.plan.linked_tiles, testing::AllOf(testing::Ge(1), testing::Le(4)));
    EXPECT_THAT(backend->cleared, testing::AllOf(testing::Ge(1), testing::Lt(all / 5)));
    EXPECT_EQ(navigation.network.premises, first.premises);
    EXPECT_TRUE(navigation.network.keeps_choices);
  }
  scenario.step();
  EXPECT_EQ(scenario.model()->navigation.plan.fabric, prepared.model->navigation.plan.fabric);
  EXPECT_NE(scenario.model()->navigation.network.premises, first.premises);
}

// The hall's door starts shut, which cuts everyone off and so keeps the network.
TEST(Repair, ACrowdThatADoorLetsOutSplitsAsIfItHadJustSetOff) {
  const auto outcome_with = [](const std::string& door, const std::string& crowd,
                               const std::string& events) {
    return test::play(
        Sketch()
            .floor({{0, 0}, {30, 20}}, {{{20, -1}, {20.2, 2}}, {{20, 8}, {20.2, 21}}})
            .exit({{0, 4}, {0.5, 5}})
            .exit({{0, 18}, {0.5, 19}})
            .crowd({{21, 0}, {30, 10}}, "count = 150\n" + crowd)
            .add(test::entry("door", "hall", door + "line = " + test::line({20.1, 2}, {20.1, 8})))
            .add(events)
            .text());
  };
  const Outcome let_out = outcome_with("open = false\n", "", test::event(20, "open = \"hall\""));
  const Outcome set_off = outcome_with("", "premovement = 20", "");
  EXPECT_NEAR(test::count_through(let_out, 1), test::count_through(set_off, 1), 6);
  EXPECT_NEAR(test::last_arrival(let_out) / test::last_arrival(set_off), 1, 0.05);
}

// Each leaves a slit that nodes would be linked through, were the door only a leaf.
TEST(Repair, ADoorThatMakesANarrowPlaceIsCutOutOfTheGround) {
  const auto shut = [](const std::vector<Box>& walls, Point from, Point to) {
    return test::start_scenario(
        Sketch()
            .floor({{0, 0}, {20, 4}}, walls)
            .exit({{19.5, 0}, {20, 2}})
            .crowd({{16, 2.2}, {20, 4}}, "count = 5")
            .add(test::entry("door", "shutter", "open = false\nline = " + test::line(from, to)))
            .text());
  };
  // The way out is round a wall's end. One door lies just before that, and one ends just short of
  // it.
  for (Scenario scenario : {shut({{{10.3, 2}, {21, 2.2}}}, {10, 0}, {10, 4}),
                            shut({{{10.3, 2}, {21, 2.2}}}, {10.3, 2.5}, {14, 4})}) {
    EXPECT_EQ(scenario.model()->navigation.plan.fabric, nullptr);
    scenario.step();
    EXPECT_EQ(test::count_with(scenario.outcome(), Status::kNoRoute), 5);
  }
}

}  // namespace
}  // namespace footfall::engine
