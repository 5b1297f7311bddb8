#include <gmock/gmock.h>

#include "tests/cli/program.hpp"

namespace footfall::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// By their paths below it.
std::map<std::string, std::string> files_below(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) files[entry.path().lexically_relative(folder)] = read_file(entry);
  }
  return files;
}

Arguments command(const std::string& name) {
  if (name == "verify") return {"verify", "--only", "rimea-01", "--out", "out"};
  Arguments arguments{name, "room.toml", "--out", "out", "--set", "crowd.staff.count=3"};
  if (name == "batch") {
    arguments.insert(arguments.end(), {"--runs", "2", "--sweep", "model.time_gap=0.9,1.2"});
  }
  return arguments;
}

class Overwriting : public ProgramTest {
 protected:
  void expect_refusal(const Arguments& arguments, const std::string& words) const {
    const auto before = files_below(folder.path());
    const Ended ended = footfall(arguments);
    EXPECT_EQ(ended.status, 2) << words;
    EXPECT_THAT(ended.errors, HasSubstr(words));
    EXPECT_TRUE(files_below(folder.path()) == before) << words;
  }

  void put_in_out(const std::string& name, const std::string& contents) {
    create_directories((out / name).parent_path());
    folder.write("out/" + name, contents);
  }
};

class OverwritingBy : public Overwriting, public testing::WithParamInterface<std::string> {};

TEST_P(OverwritingBy, SparesAStrangersFileOfEveryNameThatItWrites) {
  ASSERT_EQ(footfall(command(GetParam())).status, 0);
  const auto written = files_below(out);
  ASSERT_GE(written.size(), 3);
  for (const auto& [name, contents] : written) {
    // The names of the journal's runs are drawn afresh, and its lock is never written to.
    if (name.ends_with(".jsonl") || name == "journal/lock") continue;
    remove_all(out);
    put_in_out(name, "mine");
    expect_refusal(command(GetParam()), name);
  }
  for (const auto& [name, contents] : written) put_in_out(name, "mine");
  expect_refusal(command(GetParam()), "\"out");
}

TEST_P(OverwritingBy, ReplacesItsOwnResultsUnlessTheyWereEdited) {
  put_in_out("notes.txt", "mine");
  ASSERT_EQ(footfall(command(GetParam())).status, 0);
  ASSERT_EQ(footfall(command(GetParam())).status, 0);
  EXPECT_EQ(read_file(out / "notes.txt"), "mine");
  put_in_out("report.html", read_file(out / "report.html") + "Checked.");
  expect_refusal(command(GetParam()), "report.html\", which has changed since");

  remove_all(out);
  ASSERT_EQ(footfall(command(GetParam())).status, 0);
  const std::string index = GetParam() == "verify" ? "verification.json" : "summary.json";
  put_in_out(index, R"({"note": "signed",)" + read_file(out / index).substr(1));
  expect_refusal(command(GetParam()), index + "\", which has changed since");
}

TEST_P(OverwritingBy, SparesTheResultsOfTheOtherCommands) {
  ASSERT_EQ(footfall(command(GetParam())).status, 0);
  for (const std::string other : {"run", "batch", "verify"}) {
    if (other != GetParam()) expect_refusal(command(other), "\"out");
  }
}

INSTANTIATE_TEST_SUITE_P(, OverwritingBy, testing::Values("run", "batch", "verify"),
                         [](const auto& it) { return it.param; });

// Those whom one run left inside may start the next.
TEST_F(Overwriting, SparesAnInputEvenIfTheCommandWroteIt) {
  put_in_out("people.csv", "x,y\n5,5\n");
  expect_refusal(
      run_room({"--set", "crowd.staff.count=1", "--set", "crowd.staff.goals=out/people.csv"}),
      "people.csv\" is an input");
  remove_all(out);
  ASSERT_EQ(footfall(run_room({"--set", "simulation.max_time=1"})).status, 3);
  const std::string room = read_file(scene);
  folder.write("again.toml",
               room.substr(0, room.find("[[crowd]]")) +
                   "[[crowd]]\nname = \"again\"\npositions = \"out/report.remaining.csv\"\n");
  expect_refusal({"run", "again.toml", "--out", "out"}, "remaining.csv\" is an input");
}

TEST_F(Overwriting, LeavesNoEditedResultBesideThoseOfAnotherRun) {
  ASSERT_EQ(footfall(run_room({"--trajectories"})).status, 0);
  put_in_out("trajectories.sqlite", "edited");
  expect_refusal(run_room(), "trajectories.sqlite\", which has changed since");
}

TEST_F(Overwriting, IsNotMisledByAWayThroughAFolderYetToBeMade) {
  folder.write("queries.csv", "1,1,2,2\n");
  expect_refusal({"path", "room.toml", "--queries", "queries.csv", "--out", "new/../queries.csv"},
                 "Write it as \"queries.csv\"");
  expect_refusal({"run", "room.toml", "--out", "new/.."}, "a folder that does not exist");
}

}  // namespace
}  // namespace footfall::test
