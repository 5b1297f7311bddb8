#include "footfall/path.hpp"

#include <gmock/gmock.h>

#include "tests/cli/program.hpp"

namespace footfall::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class PathCommand : public ProgramTest {
 protected:
  PathCommand() {
    folder.write("a.map", "type octile\nheight 3\nwidth 5\nmap\n..T.@\n..T@.\nWW...\n");
    folder.write("q.csv", "sx,sy,gx,gy\n0,0,1,1\n0,0,3,0\n4,0,0,0\n9,9,0,0\n");
  }

  [[nodiscard]] Ended path(Arguments options = {}, const std::string& queries = "q.csv") const {
    options.insert(options.begin(), {"path", "a.map", "--queries", queries, "--out", "out/p.csv"});
    return footfall(options);
  }
  [[nodiscard]] std::string answers() const { return read_file(out / "p.csv"); }
};

TEST_F(PathCommand, AnswersEachRowInOrder) {
  EXPECT_THAT(path().output, HasSubstr("auto found 1 path for 4 queries"));
  const Ended ended = path({"--planner", "jps"});
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.output, HasSubstr("jps found 1 path for 4 queries"));
  EXPECT_THAT(ended.errors, HasSubstr("q.csv:5: an end lies off the map"));
  EXPECT_THAT(answers(),
              testing::MatchesRegex("query,found,length,expanded,micros\n1,1,1.414214,1,[0-9.]+\n"
                                    "2,0,,0,[0-9.]+\n3,0,,0,[0-9.]+\n4,0,,0,[0-9.]+\n"));
  EXPECT_EQ(files_in_out().size(), 1);
}

TEST_F(PathCommand, ListsEachCellUnlessItSmooths) {
  ASSERT_EQ(path({"--planner", "hpa", "--terrain", "ground,trees", "--paths"}).status, 0);
  EXPECT_THAT(answers(), HasSubstr(",\"LINESTRING (0.5 0.5, 1.5 0.5, 2.5 0.5, 3.5 0.5)\"\n"));
  ASSERT_EQ(path({"--terrain", "ground,trees", "--paths", "--smooth"}).status, 0);
  EXPECT_THAT(answers(), HasSubstr(",\"LINESTRING (0.5 0.5, 3.5 0.5)\"\n"));
}

TEST_F(PathCommand, TakesTheAgentsOfScenariosUnlessToldOtherwise) {
  folder.write("a.scen", "version 1\n0\ta.map\t5\t3\t0\t2\t1\t2\t1\n");
  folder.write("a.scenario", "2\na.map\t0\t0\t1\t0\t68\t2\t2\na.map\t0\t0\t1\t0\t4\t2\t2\n");
  ASSERT_EQ(path({}, "a.scen").status, 0);
  EXPECT_THAT(answers(), HasSubstr("\n1,1,1.0"));
  ASSERT_EQ(path({"--planner", "haa"}, "a.scenario").status, 0);
  EXPECT_THAT(answers(), ContainsRegex("\n1,1,1.0.*\n2,0,"));
  ASSERT_EQ(path({"--size", "1"}, "a.scenario").status, 0);
  EXPECT_THAT(answers(), HasSubstr("\n2,1,1.0"));
}

TEST_F(PathCommand, RefusesBadInputAndKeepsEarlierAnswers) {
  ASSERT_EQ(path().status, 0);
  const auto earlier = files_in_out();
  const auto expect_refusal = [&](const Ended& ended, const std::string& text) {
    EXPECT_EQ(ended.status, 2) << text;
    EXPECT_THAT(ended.errors, HasSubstr(text));
    EXPECT_EQ(files_in_out(), earlier);
  };
  expect_refusal(path({"--planner", "jps", "--grid", "hex"}), "needs a square grid");
  expect_refusal(path({"--cluster", "99"}), "from 4 to 32");
  expect_refusal(path({"--terrain", "lava"}), "no terrain \"lava\"");
  expect_refusal(path({}, "absent.csv"), "absent.csv");
  expect_refusal(footfall({"path", "a.map", "--queries", "q.csv", "--out", "q.csv"}),
                 "is an input");
  folder.write("n.csv", "x,y\n0,0\n");
  expect_refusal(footfall({"path", "a.map", "--queries", "q.csv", "--planner", "waypoints",
                           "--waypoints", "n.csv", "--out", "n.csv"}),
                 "is an input");
  folder.write("a.map", "type octile\nheight 3\nwidth 5\nmap\n.....\n...");
  expect_refusal(path(), "a.map:6: the row has 3 cells");
  folder.write("a.map", "type octile\nheight 2000000000\nwidth 5\nmap\n.....\n");
  expect_refusal(path(), "a.map:5: the map ends after 1 rows");
}

TEST_F(PathCommand, KeepsTheRowsThatAreDoneWhenCancelled) {
  std::string rows;
  for (int row = 0; row < 1000; ++row) rows += "0,0,1,1\n";
  PathFileOptions options;
  options.queries = folder.write("q.csv", rows);
  options.out = out / "p.csv";
  options.cancelled = [asked = 0]() mutable { return ++asked > 1; };
  const PathFileReport report = find_paths(folder.path() / "a.map", options);
  EXPECT_GT(report.answered, 0);
  EXPECT_LT(report.answered, 1000);
  EXPECT_EQ(std::ranges::count(answers(), '\n'), report.answered + 1);
}

TEST_F(PathCommand, ResultsOfARunNameOwnGoals) {
  folder.write("g.toml",
               "format = 1\n[[floor]]\nname = \"f\"\nfile = \"a.map\"\n[[crowd]]\nname = "
               "\"c\"\ncount = 2\ngoals = \"anywhere\"\n");
  ASSERT_EQ(footfall({"run", "g.toml", "--out", "out"}).status, 0);
  EXPECT_THAT(read_file(out / "people.csv"), HasSubstr("\n2,c,0,goal,"));
  EXPECT_THAT(read_file(out / "summary.json"), HasSubstr("\"goals_reached\": 2"));
}

}  // namespace
}  // namespace footfall::test
