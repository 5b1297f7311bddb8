#include "engine/output/results/result_folder.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "footfall/error.hpp"
#include "tests/output/fixtures.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/files.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;
using test::list_folder;
using testing::ElementsAre;

constexpr ResultKind kRun = ResultKind::kRun;

void stage(const ResultFolder& results, const std::string& contents) {
  std::ofstream(results.staging() / kSummaryFile) << R"({"format":1,"version":"","state_hash":""})";
  std::ofstream(results.staging() / kPeopleFile) << contents;
}

void publish(const fs::path& folder, const std::string& contents) {
  ResultFolder results(folder, kRun);
  stage(results, contents);
  results.publish();
}

std::vector<std::string> files_for_floors(const std::vector<std::string>& names) {
  return trajectory_file_names(test::named<Floor>(names));
}

TEST(ResultFolder, ReplacesEarlierResultsOnlyWhenPublished) {
  const test::TemporaryFolder out;
  publish(out.path(), "old");
  {
    ResultFolder results(out.path(), kRun);
    stage(results, "new");
    EXPECT_EQ(test::read_file(out.path() / kPeopleFile), "old");
    results.publish();
  }
  EXPECT_EQ(test::read_file(out.path() / kPeopleFile), "new");
  EXPECT_THAT(list_folder(out.path()), ElementsAre("people.csv", "summary.json"));
}

TEST(ResultFolder, LeavesNoTraceIfNeverPublished) {
  const test::TemporaryFolder parent;
  stage(ResultFolder(parent.path() / "new/deeper/", kRun), "new");
  EXPECT_THAT(list_folder(parent.path()), testing::IsEmpty());
}

TEST(ResultFolder, RemovesOnlyTheTrajectoriesThatTheFirstReleaseListed) {
  test::TemporaryFolder out;
  out.write("summary.json", R"({"format": 1, "version": "0.1.0", "state_hash": "",
    "trajectories": {"a": "trajectories.a.sqlite", "b": "notes.txt",
                     "c": "trajectories.d/kept.sqlite"}})");
  fs::create_directory(out.path() / "trajectories.d");
  const fs::path nested = out.write("trajectories.d/kept.sqlite", "");
  for (const char* name :
       {"people.csv", "trajectories.a.sqlite", "trajectories.mine.sqlite", "notes.txt"}) {
    out.write(name, "");
  }
  publish(out.path(), "new");
  EXPECT_THAT(list_folder(out.path()), ElementsAre("notes.txt", "people.csv", "summary.json",
                                                   "trajectories.d", "trajectories.mine.sqlite"));
  EXPECT_TRUE(fs::exists(nested));
}

TEST(ResultFolder, KeepsBothItsResultsAndAFileThatCameInTheirWay) {
  test::TemporaryFolder out;
  const fs::path target = out.write("mine.csv", "mine");
  fs::create_symlink(target, out.path() / kPeopleFile);
  EXPECT_THROW(publish(out.path(), "new"), InputError);
  const std::vector<std::string> names = list_folder(out.path());
  ASSERT_THAT(names, ElementsAre("mine.csv", "people.csv", testing::StartsWith("results-")));
  EXPECT_EQ(test::read_file(out.path() / kPeopleFile), "mine");
  EXPECT_EQ(test::read_file(out.path() / names[2] / kPeopleFile), "new");
}

TEST(ResultFolder, SweepsUpAfterAKilledRunButNotALiveOne) {
  test::TemporaryFolder out;
  const ResultFolder live(out.path(), kRun);
  stage(live, "live");
  const fs::path empty = out.path() / ".footfall-unfinished-empty";
  fs::create_directory(empty);
  fs::create_directory(out.path() / ".footfall-unfinished-killed");
  const fs::path abandoned = out.write(".footfall-unfinished-killed/people.csv", "");

  const ResultFolder next(out.path(), kRun);

  EXPECT_FALSE(fs::exists(abandoned.parent_path()));
  EXPECT_FALSE(fs::exists(empty));
  EXPECT_EQ(test::read_file(live.staging() / kPeopleFile), "live");
}

TEST(ResultFolder, IsRefusedWhereSomethingIsInTheWay) {
  test::TemporaryFolder out;
  const fs::path file = out.write("file", "");
  fs::create_directory(out.path() / kPeopleFile);
  const std::vector<std::string> names = {std::string(kPeopleFile)};

  for (const fs::path& folder : {fs::path(), file, file / "below", out.path()}) {
    EXPECT_THROW(require_room_for_results(folder, kRun, names, {}), InputError) << folder;
  }
  EXPECT_THROW(ResultFolder(out.path() / "new" / std::string(300, 'x'), kRun), InputError);
  EXPECT_NO_THROW(require_room_for_results(out.path() / "new/deeper", kRun, names, {}));
  EXPECT_THAT(list_folder(out.path()), ElementsAre("file", "people.csv"));
}

TEST(TrajectoryFileNames, NameTheFloorOnlyWhereThereAreSeveral) {
  EXPECT_THAT(files_for_floors({"ground"}), ElementsAre("trajectories.sqlite"));
  EXPECT_THAT(files_for_floors({"Level 1", "Süd"}),
              ElementsAre("trajectories.Level 1.sqlite", "trajectories.Süd.sqlite"));
}

TEST(TrajectoryFileNames, AreSafeAndDistinctInAnyLetterCase) {
  EXPECT_THAT(files_for_floors({"a/b", "A\\b", "a\nb", "a_b-2"}),
              ElementsAre("trajectories.a_b.sqlite", "trajectories.A_b-2.sqlite",
                          "trajectories.a_b-3.sqlite", "trajectories.a_b-2-2.sqlite"));
}

TEST(TrajectoryFileNames, AreCutBetweenCharacters) {
  std::string name = "x";
  for (int i = 0; i < 200; ++i) name += "门";
  const std::vector<std::string> files = files_for_floors({name, name + "2"});
  EXPECT_THAT(files, ElementsAre(testing::EndsWith("门.sqlite"), testing::EndsWith("门-2.sqlite")));
  EXPECT_LE(files[1].size(), 255);
}

}  // namespace
}  // namespace footfall::engine
