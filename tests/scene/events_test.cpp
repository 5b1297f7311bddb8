// Tests the reading of events.
#include "engine/geometry/area.hpp"
#include "engine/scene/changes.hpp"
#include "tests/scene/hall.hpp"

namespace footfall::engine {
namespace {

using test::hall_refusal;
using test::read_hall;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kSquare = R"w("POLYGON ((4 4, 6 4, 6 6, 4 6, 4 4))")w";

std::string event_text(double at, const std::string& keys) {
  return "[[event]]\nat = " + std::to_string(at) + "\n" + keys + "\n";
}

Scene at_end(Scene scene) {
  for (const Event& it : std::vector(scene.events)) {
    for (const Change& change : it.changes) engine::apply(change, scene);
  }
  return scene;
}

TEST(ReadEvents, GoByStepAndThenByTheFilesOrder) {
  const Scene scene =
      read_hall(event_text(9, "open = \"East\"") + event_text(3, "close = \"west\"") +
                event_text(2.95, "open = \"west\"") +
                event_text(1, "exit = { name = \"east\", area = " + kSquare + " }"));
  std::vector<std::pair<int, std::string>> found;
  found.reserve(scene.events.size());
  for (const Event& it : scene.events) found.emplace_back(it.step, it.summary);
  EXPECT_THAT(found, ElementsAre(std::pair(10, "add exit \"east\""), std::pair(30, "close west"),
                                 std::pair(30, "open west"), std::pair(90, "open east")));
  EXPECT_EQ(scene.exits.size(), 1) << "the scene is as it starts";
}

TEST(ReadEvents, ANewExitServesOnlyCrowdsThatListNone) {
  const Scene scene =
      at_end(read_hall("[[crowd]]\nname = \"loyal\"\ncount = 1\nexits = \"west\"\n" +
                       event_text(1, "exit = { name = \"east\", area = " + kSquare + " }")));
  EXPECT_THAT(scene.crowds[0].exits, ElementsAre(0, 1));
  EXPECT_THAT(scene.crowds[1].exits, ElementsAre(0));
}

TEST(ReadEvents, ACrowdsDensityCountsTheGroundOfItsTime) {
  const Scene scene =
      at_end(read_hall(event_text(1, "block = " + kSquare) +
                       event_text(2, "[event.crowd]\nname = \"late\"\ndensity = 1")));
  EXPECT_EQ(std::get<Scatter>(scene.crowds[1].start).count, 196);
}

TEST(ReadEvents, UnblockingStaysWithinTheFloorsFirstBounds) {
  const Scene scene =
      at_end(read_hall(event_text(1, "block = \"POLYGON ((15 -1, 21 -1, 21 11, 15 11, 15 -1))\"") +
                       event_text(2, "unblock = \"POLYGON ((10 0, 30 0, 30 2, 10 2, 10 0))\"")));
  EXPECT_DOUBLE_EQ(square_metres(scene.floors[0].walkable), 150 + 10);
}

TEST(ReadEvents, SettingsMayBeQuotedNestedOrOverridden) {
  const Scene scene = at_end(
      read_hall(event_text(1,
                           "name = \"alarm\"\nset = { \"model.time_gap\" = 2, model.patience = 9, "
                           "simulation = { routing = \"Shortest\" } }"),
                {"event.alarm.set.model.time_gap=3", "event.alarm.at=7"}));
  EXPECT_EQ(scene.events[0].step, 70);
  EXPECT_EQ(scene.settings.parameters.time_gap, 3);
  EXPECT_EQ(scene.settings.parameters.patience, 9);
  EXPECT_EQ(scene.settings.routing, Routing::kShortest);
}

TEST(ReadEvents, WarnOfThoseWithNoEffect) {
  const std::string far = "\"POLYGON ((40 4, 60 4, 60 6, 40 4))\"";
  EXPECT_THAT(read_hall(event_text(4000, "close = \"west\"") + event_text(1, "block = " + far) +
                        event_text(2, "unblock = " + far))
                  .warnings,
              ElementsAre(HasSubstr("hall.toml:12: event.at = 4000: comes after the run's end"),
                          HasSubstr("hall.toml:16: event.block"),
                          HasSubstr("only from (0, 0) to (20, 10)")));
}

TEST(ReadEvents, FaultsNameThePlaceAndTheRemedy) {
  const test::Faults faults{
      {"[[event]]\nclose = \"west\"", "hall.toml:11: event: \"at\" is missing"},
      {event_text(-1, "close = \"west\""), "hall.toml:12: event.at = -1: out of range"},
      {event_text(1, ""), "hall.toml:11: event: the event does nothing; add "},
      {event_text(1, "clos = \"west\""), "did you mean \"close\"?"},
      {event_text(1, "close = \"wets\""),
       "hall.toml:13: event.close = \"wets\": unknown door, exit, stair or lift; did you"},
      {event_text(1, "close = []"), "names nothing"},
      {event_text(1, "close = \"west\"\nfloor = \"ground\""), "only for \"block\" and \"unblock\""},
      {event_text(1, "exit = \"west\""), "expected the keys of a new exit"},
      {event_text(1, "exit = { name = \"west\", area = " + kSquare + " }"),
       "a duplicate of another"},
      {event_text(1, "crowd = { name = \"staff\", count = 1 }"), "a duplicate of another crowd's"},
      {event_text(1, "set = { time_gap = 1 }"), "did you mean \"model.time_gap\"?"},
      {event_text(1, "set = { \"simulation.dt\" = 1 }"), "can set only the keys of [model]"},
      {event_text(1, "set = { \"model.time_gap\" = 9 }"), "give a value from 0.1 to 5 s"},
      {event_text(1, "set = 1"), "expected settings"},
      {event_text(1, "block = \"POLYGON ((-1 -1, 99 -1, -1 99, -1 -1))\""),
       "covers the whole floor"},
      {event_text(1, "block = " + kSquare) +
           event_text(2, "crowd = { name = \"b\", count = 1, area = " + kSquare + " }"),
       "hall.toml:16: event.crowd.b.area"},
      {event_text(1, "name = \"a\"\nopen = \"west\"") +
           event_text(1, "name = \"a\"\nopen = \"west\""),
       "a duplicate of another event's name"},
  };
  for (const auto& [input, message] : faults) EXPECT_THAT(hall_refusal(input), HasSubstr(message));
}

}  // namespace
}  // namespace footfall::engine
