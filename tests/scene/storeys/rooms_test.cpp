// Rooms: their people, where those are placed, and when the rooms clear.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <map>
#include <random>

#include "engine/geometry/area.hpp"
#include "footfall/simulation.hpp"
#include "tests/output/readers.hpp"
#include "tests/scene/hall.hpp"
#include "tests/support/building.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

using engine::Box;
using testing::HasSubstr;

std::string room_at(std::string_view name, const Box& area, const std::string& keys = {}) {
  return entry("room", name, "area = " + box(area) + "\n" + keys);
}

// A corridor along the bottom with its exit in the west, and a wall with gaps at x = 2, 7 and 12.
std::string three_offices() {
  return Sketch()
      .floor({{0, 0}, {15, 7}}, {{{0, 2}, {2, 2.2}},
                                 {{3, 2}, {7, 2.2}},
                                 {{8, 2}, {12, 2.2}},
                                 {{13, 2}, {15, 2.2}},
                                 {{4.9, 2}, {5.1, 7}},
                                 {{9.9, 2}, {10.1, 7}}})
      .exit({{0, 0}, {0.5, 2}})
      .text();
}

const std::map<std::string, Box> kThreeOffices{{"1.01", {{0, 2.1}, {5, 7}}},
                                               {"1.02", {{5, 2.1}, {10, 7}}},
                                               {"1.03", {{10, 2.1}, {15, 7}}},
                                               {"corridor", {{0, 0}, {15, 2.1}}}};

std::string occupied_offices() {
  return three_offices() + room_at("1.01", kThreeOffices.at("1.01")) +
         room_at("1.02", kThreeOffices.at("1.02"), "load = 2") +
         room_at("1.03", kThreeOffices.at("1.03"),
                 "count = 5\npremovement = { uniform = [9, 19] }") +
         room_at("corridor", kThreeOffices.at("corridor"));
}

std::vector<std::optional<double>> clearance_times(const RunReport& report) {
  std::vector<std::optional<double>> times;
  for (const RoomReport& room : report.rooms) times.push_back(room.clearance_time);
  return times;
}

class RoomRuns : public testing::Test {
 protected:
  RunReport run(const std::string& text) {
    options.out = folder.path() / "out";
    options.backend = Backend::kCpu;
    return run_scene(folder.write("scene.toml", text), options);
  }

  TemporaryFolder folder;
  RunOptions options;
};

TEST(Rooms, HaveTheirLoadOverTheirGroundRoundedUp) {
  const auto people = [](const Box& area, const std::string& keys) {
    const engine::Scene scene = read_hall(room_at("2.01", area, keys));
    EXPECT_EQ(scene.crowds.back().name, "2.01");
    EXPECT_EQ(headcount(scene.crowds.back()), scene.rooms.at(0).people);
    return scene.rooms.at(0).people;
  };
  EXPECT_EQ(people({{0.1, 0.3}, {10.1, 5.3}}, "load = 5"), 10);
  EXPECT_EQ(people({{0, 0}, {10.1, 5}}, "load = 5"), 11);
  EXPECT_EQ(people({{0, 0}, {1, 1}}, "load = 30"), 1);
  EXPECT_EQ(people({{10, 5}, {90, 90}}, "load = 5"), 10);
  EXPECT_EQ(people({{0, 0}, {10, 5}}, "density = 0.5"), 25);
  EXPECT_EQ(people({{0, 0}, {10, 5}}, "count = 3"), 3);
  EXPECT_EQ(people({{0, 0}, {10, 5}}, "positions = [[1, 1], [2, 2]]"), 2);
}

TEST(Rooms, WithNoPeopleAreNoCrowdAndNeedNoExit) {
  const std::string text = Sketch().floor({{0, 0}, {9, 9}}).text() + room_at("a", {{0, 0}, {3, 3}});
  const engine::Scene scene = engine::parse_scene(text, "a.toml");
  EXPECT_EQ(scene.rooms.size(), 1);
  EXPECT_THAT(scene.crowds, testing::IsEmpty());
}

TEST(Rooms, AreRefusedWithTheirNames) {
  const Box area{{0, 0}, {4, 4}};
  for (const Fault& fault :
       Faults{{room_at("2.01", area, "load = 0"), R"(room."2.01".load = 0: out of range)"},
              {room_at("a", area, "load = 2\ncount = 2"), R"(cannot be given with "load")"},
              {room_at("a", area, "speed = 99"), "room.a.speed = 99"},
              {room_at("a", {{30, 0}, {34, 4}}), "the room lies off"},
              {room_at("staff", area, "load = 2"), "a crowd has this name already"},
              {entry("room", "a", "load = 2"), R"("area" is missing)"}}) {
    EXPECT_THAT(hall_refusal(fault.input), HasSubstr(fault.message));
  }
}

TEST(Rooms, ManyOnAFloorGetTheGroundThatEachWouldAlone) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> place(0, 60);
  const Sketch frame(31);
  const auto some_box = [&](double size) {
    const engine::Point low{place(random), place(random)};
    return Box{low, low + engine::Point{size, size}};
  };
  std::vector<Box> pillars(150);
  for (Box& pillar : pillars) pillar = some_box(1.5);
  std::string text = Sketch(frame).floor({{0, 0}, {63, 63}}, pillars).text();
  for (int room = 0; room < 200; ++room) {
    text += entry("room", std::to_string(room), "area = " + frame.box(some_box(6)));
  }
  const engine::Scene scene = engine::parse_scene(text, "many.toml");
  for (const engine::Room& room : scene.rooms) {
    EXPECT_NEAR(room.walkable_area,
                square_metres(intersect(room.zone.area, scene.floors[0].walkable)), 1e-8);
  }
}

TEST(Rooms, LeaveWhatIsBehindDesksEmptyWithoutAWord) {
  for (const double degrees : {0, 17, 45, 112}) {
    // Two thirds of the room lie behind a row of desks, whose gap is too narrow for anyone.
    const Sketch frame(degrees);
    Sketch sketch = frame;
    sketch.floor({{0, 0}, {12, 6}}, {{{6, 0}, {6.8, 2.85}}, {{6, 3.15}, {6.8, 6}}})
        .exit({{0, 2}, {0.5, 4}})
        .add(entry("room", "office", "load = 4\narea = " + frame.box({{3.5, 0}, {12, 6}})));
    const engine::Scene scene = engine::parse_scene(sketch.text(), "desks.toml");
    const engine::Prepared prepared = engine::prepare(scene, {});
    EXPECT_THAT(prepared.warnings, testing::IsEmpty());
    ASSERT_EQ(prepared.people.size(), 12);
    for (const engine::Person& person : prepared.people) {
      EXPECT_LT(Sketch(-degrees).place(person.start).x, 6);
    }
    EXPECT_EQ(count_arrived(play(sketch.text())), 12);
  }
}

TEST(Rooms, WithPeopleAndNoWayOutAreNamed) {
  const std::string walled =
      Sketch().floor({{0, 0}, {12, 6}}, {{{6, 0}, {6.2, 6}}}).exit({{0, 2}, {0.5, 4}}).text();
  const auto verdict = [&](const Box& area, const std::string& keys) {
    return refusal([&] { start_scenario(walled + room_at("2.01", area, keys)); });
  };
  EXPECT_THAT(verdict({{7, 0}, {12, 6}}, "load = 10"),
              HasSubstr(R"(room."2.01": the room has no way out)"));
  EXPECT_THAT(verdict({{5.5, 0}, {12, 6}}, "load = 0.5"), HasSubstr("m2 that have a way out"));
  EXPECT_EQ(verdict({{7, 0}, {12, 6}}, "count = 0"), "(accepted)");
  EXPECT_EQ(verdict({{7, 0}, {12, 6}}, ""), "(accepted)");
}

TEST_F(RoomRuns, ClearWithinASecondOfTheLastPersonInThem) {
  footfall::Simulation simulation(folder.write("scene.toml", occupied_offices()), {});
  std::map<std::string, double> last_seen;
  while (!simulation.finished()) {
    for (const PersonPosition& it : simulation.positions()) {
      for (const auto& [name, area] : kThreeOffices) {
        if (overlap(area, {{it.x, it.y}, {it.x, it.y}})) last_seen[name] = simulation.time();
      }
    }
    // To ask on the way must change nothing.
    if (simulation.steps() == 15) {
      EXPECT_FALSE(simulation.report().rooms.at(2).clearance_time);
    }
    simulation.step();
  }
  const RunReport report = simulation.report();
  ASSERT_EQ(report.rooms.size(), 4);
  EXPECT_EQ(report.rooms[0].clearance_time, 0);
  for (const RoomReport& room : std::span(report.rooms).subspan(1)) {
    EXPECT_GT(room.clearance_time, last_seen.at(room.name)) << room.name;
    EXPECT_LE(room.clearance_time, last_seen.at(room.name) + 1) << room.name;
  }
  // Nobody starts in the corridor, and it is the last to clear.
  EXPECT_EQ(report.rooms[3].people, 0);
  EXPECT_EQ(report.rooms[3].clearance_time, report.evacuation_time);
  EXPECT_EQ(clearance_times(run(occupied_offices())), clearance_times(report));
}

TEST_F(RoomRuns, SayInEveryResultWhichNeverCleared) {
  options.scene.overrides = {R"(room."1.03".premovement=99)", "simulation.max_time=40.5"};
  const RunReport report = run(occupied_offices());
  const auto rooms = nlohmann::json::parse(read_file(options.out / "summary.json")).at("rooms");
  EXPECT_EQ(rooms.at("1.02").at("people"), 12);
  EXPECT_NEAR(rooms.at("1.02").at("area"), 4.8 * 4.8 + 0.1, 1e-3);
  EXPECT_EQ(rooms.at("1.02").at("clearance_time"), report.rooms.at(1).clearance_time.value());
  EXPECT_TRUE(rooms.at("1.03").at("clearance_time").is_null());
  EXPECT_THAT(read_csv(options.out / "report.rooms.csv").at(3),
              testing::ElementsAre("1.03", testing::_, "23.62", "5", ""));
  EXPECT_THAT(read_file(options.out / "report.html"), HasSubstr("Never cleared"));
  EXPECT_EQ(read_csv(options.out / "people.csv").at(1).at(1), "1.02");
}

TEST_F(RoomRuns, KeepTheirTimesThroughACheckpoint) {
  const RunReport whole = run(occupied_offices());
  // After the first of them has cleared, and between two looks.
  auto steps = static_cast<int>(10 * whole.rooms.at(1).clearance_time.value()) + 13;
  options.checkpoint_every = 1e6;
  options.cancelled = [&] { return steps-- == 0; };
  ASSERT_TRUE(run(occupied_offices()).cancelled);
  options.resume = true;
  EXPECT_EQ(clearance_times(run(occupied_offices())), clearance_times(whole));
}

TEST_F(RoomRuns, AddNoWaitAndChangeNothing) {
  const std::string plain = Sketch()
                                .floor({{0, 0}, {40, 6}})
                                .exit({{0, 2}, {0.5, 4}})
                                .crowd({{30, 0}, {40, 6}}, "count = 20")
                                .text();
  const RunReport without = run(plain);
  const RunReport with = run(plain + room_at("all", {{0, 0}, {40, 6}}));
  EXPECT_EQ(with.device_waits, without.device_waits);
  EXPECT_EQ(with.state_hash, without.state_hash);
}

}  // namespace
}  // namespace footfall::test
