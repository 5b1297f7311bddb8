#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.hpp"

namespace footfall::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kShutDoor = R"toml(
[[door]]
name = "across"
line = "LINESTRING (3 0, 3 10)"
open = false
)toml";

std::string wall_at(int time) {
  return fmt::format("[[event]]\nat = {}\nblock = \"POLYGON ((3 0, 3.2 0, 3.2 10, 3 10, 3 0))\"\n",
                     time);
}

class Readiness : public ProgramTest {
 protected:
  void add(std::string_view tables) { folder.write("room.toml", room_ + std::string(tables)); }
  [[nodiscard]] Ended check() const { return footfall({"check", "room.toml"}); }
  [[nodiscard]] nlohmann::json summary() const {
    return nlohmann::json::parse(read_file(out / "summary.json"));
  }

 private:
  std::string room_ = read_file(scene);
};

TEST_F(Readiness, CountsThoseWhoAreCutOffAndTheirRunEndsWhenNobodyCanMove) {
  const std::string door(kShutDoor);
  for (const std::string& tables : {door, door + "queue_when_shut = true\n", wall_at(0),
                                    door + "[[event]]\nat = 9000\nopen = \"across\"\n"}) {
    SCOPED_TRACE(tables);
    add(tables);
    const Ended checked = check();
    EXPECT_EQ(checked.status, 3);
    EXPECT_THAT(checked.output, HasSubstr("has 60 people cut off"));
    EXPECT_THAT(checked.errors, HasSubstr("on floor \"ground\""));

    const Ended ran = footfall(run_room());
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.output, HasSubstr("none of them has a way out, and no event is left"));
    EXPECT_EQ(summary()["standstill"], true);
    EXPECT_LT(summary()["simulated_time"], 60);
  }
}

TEST_F(Readiness, CountsThoseWhoseWayShutsBeforeTheySetOff) {
  const std::string late = R"toml(
[[source]]
name = "late"
area = "POLYGON ((8 1, 9 1, 9 9, 8 9, 8 1))"
schedule = [[10, 3], [100, 7]]
)toml";
  for (const std::string& shutting :
       {wall_at(60), std::string("[[event]]\nat = 60\nclose = \"west\"\n"),
        std::string("[[event]]\nat = 60\nblock = \"POLYGON ((7 0, 10 0, 10 10, 7 10, 7 0))\"\n")}) {
    add(late + shutting);
    EXPECT_THAT(check().output, HasSubstr("has 7 people cut off")) << shutting;
    EXPECT_THAT(footfall({"check", "room.toml", "--set", "crowd.staff.premovement=4000"}).errors,
                HasSubstr("60 of its 60 people never set off"));
  }
  add(late +
      "[[event]]\nat = 60\nevery = 60\nclose = \"west\"\n[[event]]\nat = 90\nevery = 60\nopen = "
      "\"west\"\n");
  EXPECT_THAT(check().output, HasSubstr("is ready to run"));
}

TEST_F(Readiness, WarnsOfAQueueAtADoorThatNeverOpens) {
  add(std::string(kShutDoor) + R"toml(queue_when_shut = true
[[exit]]
name = "east"
area = "POLYGON ((19.5 3, 20 3, 20 7, 19.5 7, 19.5 3))"
)toml");
  const Ended checked = check();
  EXPECT_EQ(checked.status, 0);
  EXPECT_THAT(checked.errors, HasSubstr("door.across: it never opens"));
}

TEST_F(Readiness, WaitsForADoorThatOpensLater) {
  add(std::string(kShutDoor) + "[[event]]\nat = 200\nopen = \"across\"\n");
  EXPECT_THAT(check().output, HasSubstr("is ready to run"));
  EXPECT_EQ(footfall(run_room()).status, 0);
  EXPECT_GT(summary()["evacuation_time"], 200);
}

TEST_F(Readiness, LetsThoseLeaveFirstWhoStillCan) {
  add(wall_at(1) + R"toml(
[[crowd]]
name = "late"
area = "POLYGON ((1 1, 2 1, 2 9, 1 9, 1 1))"
count = 2
premovement = 100
)toml");
  EXPECT_EQ(footfall(run_room()).status, 3);
  EXPECT_EQ(summary()["arrived"], 2);
  EXPECT_THAT(summary()["simulated_time"].get<double>(),
              testing::AllOf(testing::Gt(100), testing::Lt(130)));
}

TEST_F(Readiness, TellsThoseWhoNeverAppearFromThoseInside) {
  add(R"toml(
[simulation]
max_time = 95
[[source]]
name = "slow"
area = "POLYGON ((1 1, 2 1, 2 9, 1 9, 1 1))"
rate = 0.1
end = 200
)toml");
  const Ended checked = check();
  EXPECT_THAT(checked.output, HasSubstr("needs mending"));
  EXPECT_THAT(checked.errors, HasSubstr("of its 20 people never appear"));
  EXPECT_THAT(footfall(run_room()).output, testing::ContainsRegex("and 1[01] yet to appear"));
}

TEST_F(Readiness, WarnsOfALineThatCanCountNobody) {
  const auto with_line = [&](std::string_view points) {
    add(fmt::format("[[measure]]\nname = \"other\"\nline = \"LINESTRING ({})\"\n", points));
    return check();
  };
  EXPECT_THAT(with_line("0.2 3, 0.2 7").errors, HasSubstr("4.0 m of it lies inside an exit"));
  EXPECT_THAT(with_line("30 0, 30 10").errors, HasSubstr("nobody can cross it"));
  EXPECT_THAT(with_line("30 0, 30 10").output, HasSubstr("needs mending"));
  EXPECT_EQ(with_line("0.5 3, 0.5 7").errors, "");
}

}  // namespace
}  // namespace footfall::test
