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
