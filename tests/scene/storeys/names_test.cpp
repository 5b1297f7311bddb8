// Names with dots, and patterns, in overrides.

#include <gmock/gmock.h>

#include "engine/run/live_edits.hpp"
#include "tests/scene/hall.hpp"
#include "tests/support/building.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Each of 20 m2, with one person.
std::string numbered_rooms() {
  std::string text;
  for (const char* name : {"2", "2.01", "2.02", "12.01", "St. Mary's = A"}) {
    text += entry("room", name, "count = 1\narea = " + box({{0, 0}, {5, 4}}));
  }
  return text;
}

std::vector<std::int64_t> people_by_room(const engine::Scene& scene) {
  std::vector<std::int64_t> people;
  for (const engine::Room& room : scene.rooms) people.push_back(room.people);
  return people;
}

std::vector<std::int64_t> people_after(const std::string& assignment) {
  return people_by_room(read_hall(numbered_rooms(), {assignment}));
}

TEST(DottedNames, AreReachedWithQuotesOrAsAShellLeavesThem) {
  for (const char* key : {R"(room."2.01")", "room.'2.01'", "room.2.01", R"(Room . "2.01" )"}) {
    EXPECT_THAT(people_after(key + std::string(".load=5")), ElementsAre(1, 4, 1, 1, 1)) << key;
  }
  EXPECT_THAT(people_after("room.2.load=5"), ElementsAre(4, 1, 1, 1, 1));
  EXPECT_THAT(people_after(R"(room."st. mary's = a".count=7)"), ElementsAre(1, 1, 1, 1, 7));
  const engine::Scene scene = read_hall(numbered_rooms(), {"room.2.01.speed.uniform=[1, 2]"});
  EXPECT_EQ(scene.crowds.at(2).speed.second, 2);
}

TEST(DottedNames, ServeForExitsEventsAndShares) {
  const std::string text = entry("exit", "0.1", "area = " + box({{19, 0}, {20, 2}})) +
                           entry("event", "a.b", "at = 1\nclose = '0.1'");
  const engine::Scene scene =
      read_hall(text, {R"(event."a.b".at=3)", R"(event."a.b".set."model.time_gap"=1)",
                       R"(crowd.staff.exits."0.1"=2)"});
  EXPECT_EQ(scene.events.at(0).step, 30);
  EXPECT_EQ(scene.events.at(0).summary, "time_gap = 1; close 0.1");
  EXPECT_THAT(scene.crowds[0].exits, ElementsAre(1));
  EXPECT_THAT(hall_refusal(text, {"event.a.b.at=-1"}), HasSubstr(R"(event."a.b".at = -1)"));
}

TEST(OverridePatterns, SetEveryEntryThatMatches) {
  EXPECT_THAT(people_after("room.*.load=5"), ElementsAre(4, 4, 4, 4, 4));
  EXPECT_THAT(people_after(R"(room."2.*".count=3)"), ElementsAre(1, 3, 3, 1, 1));
  EXPECT_THAT(people_after("room.2.*.count=3"), ElementsAre(1, 3, 3, 1, 1));
  EXPECT_THAT(people_after(R"(room."*2*1".count=3)"), ElementsAre(1, 3, 1, 3, 1));
  EXPECT_THAT(people_after("room.*MARY*.count=3"), ElementsAre(1, 1, 1, 1, 3));
  const engine::Scene scene = read_hall(numbered_rooms(), {"room.*.speed.uniform=[1, 2]"});
  EXPECT_EQ(scene.crowds.back().speed.second, 2);
}

TEST(OverridePatterns, ThatMatchNothingAreRefused) {
  for (const Fault& fault : Faults{{R"(room."3.*".load=5)", R"(no room has a name like "3.*")"},
                                   {"room.3.*.load=5", R"(no room has a name like "3.*")"},
                                   {"room.3.01.load=5", R"(no room is named "3.01")"},
                                   {"door.*.open=false", "the scene defines none"},
                                   {R"(room."2.01"=5)", "list entries go by name"}}) {
    EXPECT_THAT(hall_refusal(numbered_rooms(), {fault.input}), HasSubstr(fault.message));
  }
}

TEST(OverridePatterns, AreKeptInASavedScene) {
  TemporaryFolder folder;
  SceneOptions options;
  options.overrides = {R"(room."2.*".load=5)"};
  engine::SceneFile(folder.write("a.toml", kHall + numbered_rooms()), options)
      .save(folder.path() / "b.toml", "");
  EXPECT_THAT(people_by_room(engine::read_scene(folder.path() / "b.toml")),
              ElementsAre(1, 4, 4, 1, 1));
}

}  // namespace
}  // namespace footfall::test
