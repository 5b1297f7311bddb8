#include <gmock/gmock.h>

#include "footfall/version.hpp"
#include "kernels/backends.hpp"
#include "tests/cli/program.hpp"
#include "tests/output/readers.hpp"

namespace footfall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Usage : public ProgramTest {
 protected:
  void expect_refusal(const Arguments& arguments, const std::string& mention) const {
    SCOPED_TRACE(testing::PrintToString(arguments));
    const Ended ended = footfall(arguments);
    EXPECT_EQ(ended.status, 2);
    EXPECT_EQ(ended.output, "");
    EXPECT_THAT(ended.errors, HasSubstr(mention));
  }

  // Replaces the crowd's area and count by a file of positions.
  void use_positions(const std::string& file, const std::string& rows) {
    std::string text = read_file(scene);
    const std::size_t start = text.find("area = \"POLYGON ((8 1");
    text.replace(start, text.find("[[measure]]") - start, "positions = \"" + file + "\"\n");
    folder.write("room.toml", text);
    folder.write(file, rows);
  }
};

TEST_F(Usage, PrintsTheVersionAndHelp) {
  EXPECT_EQ(footfall({"--version"}).output, "footfall " + std::string(version()) + "\n");
  EXPECT_THAT(footfall({"--help"}).output, HasSubstr("check"));
  const Ended help = footfall({"run", "--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.output, HasSubstr("--trajectories"));
}

TEST_F(Usage, RefusesBadArgumentsAndCreatesNothing) {
  expect_refusal({}, "a command is required");
  expect_refusal({"walk", "room.toml"}, "\"walk\"");
  expect_refusal({"run", "room.toml"}, "--out");
  expect_refusal({"run", "--out", "out"}, "SCENE");
  expect_refusal({"run", "absent.toml", "--out", "out"}, "absent.toml");
  expect_refusal({"run", "room.toml", "--out", ""}, "no folder");
  expect_refusal({"run", "room.toml", "--out", "room.toml/out"}, "is not a folder");
  expect_refusal(run_room({"--fast"}), "--fast");
  expect_refusal(run_room({"--backend", "gpu"}), "auto, cpu or cuda");
  expect_refusal(run_room({"--set", "count"}), "count");
  for (const char* seed : {"-1", "1.5", "0x10", "18446744073709551616"}) {
    expect_refusal(run_room({"--seed", seed}), seed);
  }
  for (const char* threads : {"0", "-2", "two", "100000"}) {
    expect_refusal(run_room({"--threads", threads}), threads);
  }
  for (const char* fps : {"0", "-5", "nan", "inf", "2,5", "5000"}) {
    expect_refusal(run_room({"--trajectories", "--fps", fps}), fps);
  }
  EXPECT_THAT(list_folder(folder.path()), ElementsAre("room.toml"));
}

TEST_F(Usage, RefusesCudaWhereItCannotRun) {
  const std::string reason = kernels::cuda_unavailable_reason();
  if (reason.empty()) GTEST_SKIP() << "CUDA runs on this machine";
  expect_refusal(run_room({"--backend", "cuda"}), reason);
}

TEST_F(Usage, BadInputOverwritesNoEarlierResult) {
  ASSERT_EQ(footfall(run_room({"--trajectories"})).status, 0);
  const auto before = files_in_out();

  expect_refusal(run_room({"--set", "crowd.staff.count=-1"}), "crowd.staff");
  expect_refusal(run_room({"--set", "crowd.staff.count=5000"}), "crowd.staff");
  folder.write("room.toml", "format = 1\n[[floor");
  expect_refusal(run_room(), "room.toml:2");

  EXPECT_TRUE(files_in_out() == before);
}

TEST_F(Usage, ResultsNeverReplaceAPositionsFile) {
  use_positions("people.csv", "x,y\n10,5\n");
  expect_refusal({"run", "room.toml", "--out", "."}, "is an input");
  EXPECT_EQ(read_file(folder.path() / "people.csv"), "x,y\n10,5\n");
}

TEST_F(Usage, WarnsOnStandardErrorEvenWhenQuiet) {
  const Ended ended = footfall(run_room({"--quiet", "--fps", "5"}));
  EXPECT_EQ(ended.status, 0);
  EXPECT_EQ(ended.output, "");
  EXPECT_THAT(ended.errors, testing::StartsWith("warning: --fps"));
}

TEST_F(Usage, CheckDescribesAGoodSceneAndWritesNothing) {
  const Ended ended =
      footfall({"check", "--set", "crowd.staff.count=7", "room.toml", "--seed", "4"});
  EXPECT_EQ(ended.status, 0);
  EXPECT_EQ(ended.output,
            "Room is ready to run: 7 people, 1 exit, 1 floor, 200 m2 walkable\n\n"
            "Openings, with the people whose shortest way they are on:\n"
            "   width    capacity   people     time  opening\n"
            "  4.00 m     4.81 /s        7      1 s  exit \"west\" at (0.0, 5.0)\n");
  EXPECT_THAT(list_folder(folder.path()), ElementsAre("room.toml"));
}

TEST_F(Usage, CheckSaysWhichExitsHaveNoLimit) {
  const Ended ended = footfall(
      {"check", "--set", "exit.west.area=POLYGON ((4 4, 6 4, 6 6, 4 6, 4 4))", "room.toml"});
  EXPECT_THAT(ended.output, HasSubstr("Exit \"west\" stands free of walls, so there is no limit"));
}

TEST_F(Usage, ARetiredParameterIsOnlyAWarning) {
  const Ended ended = footfall({"check", "--set", "model.exit_drag=2", "room.toml"});
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.errors, HasSubstr("model.exit_drag"));
  EXPECT_THAT(ended.errors, HasSubstr("no longer has any effect"));
  folder.write("late.toml", read_file(folder.path() / "room.toml") +
                                "\n[[event]]\nat = 5\nset = { \"model.repulsion_range\" = 0.5 }");
  EXPECT_THAT(footfall({"check", "late.toml"}).errors, HasSubstr("no longer has any effect"));
}

TEST_F(Usage, CheckRefusesACrowdThatDoesNotFitOrCannotLeave) {
  expect_refusal({"check", "room.toml", "--set", "crowd.staff.count=5000"}, "crowd.staff");
  expect_refusal({"check", "room.toml", "--set",
                  "floor.ground.obstacles=[\"POLYGON ((3 0, 3.05 0, 3.05 10, 3 10, 3 0))\"]"},
                 "crowd.staff");
}

}  // namespace
}  // namespace footfall::test
