#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "footfall/scene.hpp"
#include "tests/cli/program.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/fds_writer.hpp"

namespace footfall::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// A hall with a wide way out and a narrow one. A sleeper makes the times of the two tie.
constexpr std::string_view kHall = R"toml(format = 1
floor = [{ name = "g", walkable = "POLYGON ((-3 0, 14 0, 14 6.5, 14.2 6.5, 14.2 0, 17 0, 17 14, 14.2 14, 14.2 7.5, 14 7.5, 14 14, -3 14, -3 0))" }]
exit = [{ name = "Main", area = "POLYGON ((-3 0, -2 0, -2 14, -3 14, -3 0))" },
        { name = "side", area = "POLYGON ((16 0, 17 0, 17 14, 16 14, 16 0))" }]
room = [{ name = "0.1", area = "POLYGON ((0 0, 14 0, 14 14, 0 14, 0 0))", count = 100 }]
crowd = [{ name = "sleeper", positions = [[15, 1]], speed = 1, premovement = 130 }]
)toml";

constexpr std::string_view kScenarios = R"toml(
[project]
title = "The <hall>"
revision = 2
date = 2027-03-01
assumptions = ["Every seat is taken."]

[[scenario]]
name = "base"

[[scenario]]
name = "main lost"
set = { "exit.Main.open" = false, room."0.1".premovement = { uniform = [0, 4] } }

[[scenario]]
name = "smoke"
set.room."0.1".count = 10
[[scenario.hazard]]
name = "pall"
area = "POLYGON ((14.2 0, 17 0, 17 3, 14.2 3, 14.2 0))"
extinction = [[100, 0], [110, 1]]
)toml";

class Scenarios : public ProgramTest {
 protected:
  Scenarios() {
    folder.write("plain.toml", kHall);
    write_study(kScenarios);
  }

  void write_study(std::string_view scenarios) {
    folder.write("study.toml", fmt::format("{}{}", kHall, scenarios));
  }
  nlohmann::json run(const std::string& file, const Arguments& options) {
    Arguments arguments{"run", file, "--out", "one"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    last = footfall(arguments);
    EXPECT_EQ(last.status, 0) << last.errors;
    return nlohmann::json::parse(read_file(folder.path() / "one/summary.json"));
  }
  [[nodiscard]] Ended batch(const Arguments& options = {}) const {
    Arguments arguments{"batch", "study.toml", "--out", "out", "--runs", "2"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return footfall(arguments);
  }

  Ended last;
};

TEST_F(Scenarios, AreTheirOverridesAndGiveWayToSet) {
  const auto lost = run("study.toml", {"--scenario", "main lost"});
  EXPECT_THAT(last.output, HasSubstr("scenario \"main lost\": 101 people out"));
  EXPECT_EQ(lost["exits"]["Main"], 0);
  EXPECT_EQ(lost["state_hash"],
            run("plain.toml", {"--set", "exit.Main.open=false", "--set",
                               "room.0.1.premovement={uniform=[0,4]}"})["state_hash"]);
  EXPECT_GT(run("study.toml",
                {"--set", "exit.Main.open=true", "--scenario", "main lost"})["exits"]["Main"],
            0);

  const auto as_written = run("study.toml", {});
  EXPECT_THAT(last.errors, HasSubstr("no scenario was chosen, so this is the scene as written"));
  EXPECT_EQ(as_written["state_hash"], run("plain.toml", {})["state_hash"]);

  SceneOptions options;
  options.scenario = "main lost";
  const std::filesystem::path study = folder.path() / "study.toml";
  save_scene(study, folder.path() / "saved.toml", options);
  EXPECT_EQ(run("saved.toml", {})["state_hash"], lost["state_hash"]);
  EXPECT_THROW(save_scene(study, study, options), InputError);
}

TEST_F(Scenarios, AreAllCheckedAndRefusedAtTheirLine) {
  write_study(
      "[[scenario]]\nname = 'a'\n[[scenario]]\nname = 'b'\nset = { 'exit.*.open' = false }");
  const Ended checked = footfall({"check", "study.toml"});
  EXPECT_EQ(checked.status, 3);
  EXPECT_THAT(checked.output,
              AllOf(HasSubstr("\"a\", is ready"), HasSubstr("\"b\", has 101 people cut off")));
  EXPECT_THAT(checked.errors, HasSubstr("(in scenario \"b\")"));
  EXPECT_EQ(footfall({"check", "study.toml", "--scenario", "a"}).status, 0);
  EXPECT_THAT(batch({"--scenario", "c"}).errors, HasSubstr("no scenario is named \"c\""));

  for (const auto& [set, remedy] :
       {std::pair("{ 'exit.mian.open' = false }", "did you mean \"Main\""),
        {"{ exit.main.opne = false }", "did you mean \"open\""},
        {"{ 'simulation.dt' = 9 }", "out of range"},
        {"{ project.title = 'x' }", "the same in every scenario"},
        {"4", "expected a table"}}) {
    write_study(fmt::format("[[scenario]]\nname = 'a'\n[[scenario]]\nname = 'b'\nset = {}", set));
    for (const Ended& ended : {batch(), footfall({"check", "study.toml"})}) {
      EXPECT_EQ(ended.status, 2);
      EXPECT_THAT(ended.errors, AllOf(HasSubstr("study.toml:11: "), HasSubstr(remedy)));
    }
  }
  EXPECT_FALSE(exists(out));
}

TEST_F(Scenarios, AreTheCasesOfABatchWithAVerdictAndMapsForEach) {
  const Ended ended = batch();
  ASSERT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("\"smoke\": 2 runs, 2 NOT TENABLE"));
  const std::vector<Row> rows = read_csv(out / "runs.csv");
  ASSERT_EQ(rows.size(), 7);
  EXPECT_THAT(rows[0], ElementsAre("scenario", "seed", "status", "evacuation_time", "remaining",
                                   "state_hash", "untenable_people", "overcome", "least_visibility",
                                   "highest_temperature", "highest_fed"));
  // Only the sleeper is in the smoke, where an extinction of 1 leaves 3 m.
  EXPECT_THAT(rows[6],
              ElementsAre("smoke", "2", "ok", testing::_, "0", testing::_, "1", "0", "3", "", ""));

  std::vector<double> cleared;
  double congested = 0;
  for (const int seed : {1, 2}) {
    const auto single =
        run("study.toml", {"--scenario", "main lost", "--seed", std::to_string(seed)});
    EXPECT_EQ(rows[2 + seed][5], single["state_hash"]);
    cleared.push_back(single["rooms"]["0.1"]["clearance_time"]);
    const std::vector<Row> squares = read_csv(folder.path() / "one/report.maps.csv");
    for (const Row& it : std::span(squares).subspan(1))
      congested = std::max(congested, std::stod(it[6]));
  }
  const Row room = read_csv(out / "clearance.csv").at(3);
  EXPECT_THAT(std::span(room).first(5), ElementsAre("main lost", "room", "0.1", "g", "0"));
  EXPECT_EQ(std::stod(room[5]), (cleared[0] + cleared[1]) / 2);
  EXPECT_EQ(std::stod(room[7]), std::max(cleared[0], cleared[1]));
  const auto cases = nlohmann::json::parse(read_file(out / "summary.json"))["cases"];
  EXPECT_GT(congested, 0);
  EXPECT_EQ(cases[1]["congested_time"]["maximum"], congested);
  EXPECT_EQ(cases[1]["openings"][0]["width"], 1);
  EXPECT_EQ(cases[2]["tenability"]["untenable_runs"], 2);

  EXPECT_THAT(
      read_file(out / "report.html"),
      AllOf(HasSubstr("The &#60;hall&#62;"), HasSubstr("2027-03-01"),
            HasSubstr("Every seat is taken."), HasSubstr("Not tenable, in scenario 3."),
            HasSubstr("Exit &#34;Main&#34; is closed."), Not(HasSubstr("got out in every run")),
            HasSubstr("Scenario 1: base (seed"), HasSubstr("Scenario 2: main lost (seed"),
            HasSubstr("g: margin where people were")));
}

TEST_F(Scenarios, AreNotCalledTenableWhereTheFireLeavesOutAFloorWithPeople) {
  FdsWriter fds(folder.path());
  fds.mesh(FdsWriter::even(0, 10, 5), FdsWriter::even(0, 10, 5))
      .slice({"SOOT EXTINCTION COEFFICIENT", FdsWriter::constant(0.01)});
  folder.write("study.toml", R"toml(format = 1
floor = [{ name = "low", walkable = "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))" },
         { name = "high", elevation = 4, walkable = "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))" }]
exit = [{ name = "a", floor = "low", area = "POLYGON ((0 0, 1 0, 1 2, 0 2, 0 0))" },
        { name = "b", floor = "high", area = "POLYGON ((0 0, 1 0, 1 2, 0 2, 0 0))" }]
crowd = [{ name = "c", floor = "high", positions = [[5, 5]] }]
)toml" + fds.entry());
  const auto unassessed =
      AllOf(HasSubstr("Partly assessed"), HasSubstr("leave out &#34;high&#34;"));
  run("study.toml", {});
  EXPECT_THAT(read_file(folder.path() / "one/report.html"), unassessed);
  const std::filesystem::path report = folder.path() / "out/report.html";
  ASSERT_EQ(batch().status, 0);
  EXPECT_THAT(read_file(report), AllOf(unassessed, Not(HasSubstr("Tenable"))));
  std::filesystem::remove_all(report.parent_path());
  ASSERT_EQ(batch({"--set", "crowd.c.floor=low"}).status, 0);
  EXPECT_THAT(read_file(report), AllOf(HasSubstr("Tenable"), Not(HasSubstr("Partly assessed"))));
}

TEST_F(Scenarios, AreMadeAgainOnlyIfTheyChange) {
  EXPECT_THAT(batch({"--scenario", "base", "--scenario", "smoke"}).output,
              HasSubstr("Made 4 runs"));
  EXPECT_THAT(read_file(out / "report.html"), HasSubstr("not run: &#34;main lost&#34;"));
  write_study(
      "[project]\nrevision = 3\n[[scenario]]\nname = 'as built'\n"
      "[[scenario]]\nname = 'smoke'\nset = { 'room.0.1.count' = 5 }");
  EXPECT_THAT(batch().output, HasSubstr("Made 2 runs"));
  const Ended crossed = footfall(
      {"batch", "study.toml", "--out", "crossed", "--runs", "1", "--sweep", "room.0.1.count=1,2"});
  EXPECT_THAT(crossed.errors, HasSubstr("are the same"));
  EXPECT_EQ(read_csv(folder.path() / "crossed/runs.csv").size(), 5);
}

TEST_F(Scenarios, AreNotNeededToMapAJamWhoseTimeTies) {
  ASSERT_EQ(footfall({"batch", "plain.toml", "--out", "out", "--runs", "1", "--sweep",
                      "exit.Main.open=true,false"})
                .status,
            0);
  const std::vector<Row> rows = read_csv(out / "runs.csv");
  ASSERT_EQ(rows[1][3], rows[2][3]);
  const std::string page = read_file(out / "report.html");
  const std::size_t second = page.find("id=\"case-2\"");
  EXPECT_THAT(page.substr(0, second), HasSubstr("g: never above 4 per m²"));
  EXPECT_THAT(page.substr(second, page.find("id=\"method\"") - second),
              AllOf(HasSubstr("g: time above 4 and 5 per m²"),
                    HasSubstr("exit.Main.open = false (seed 1)")));
}

}  // namespace
}  // namespace footfall::test
