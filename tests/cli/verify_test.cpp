#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "tests/cli/program.hpp"
#include "tests/output/readers.hpp"

namespace footfall::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class VerifyCommand : public ProgramTest {
 protected:
  static Arguments verify(Arguments options) {
    options.insert(options.begin(), {"verify", "--out", "out"});
    return options;
  }

  [[nodiscard]] json verification() const {
    return json::parse(read_file(out / "verification.json"));
  }
};

TEST_F(VerifyCommand, WritesTheFindingsAndAPage) {
  const Ended ended = footfall(verify({"--only", "imo-01", "--only", "iso-19"}));
  ASSERT_EQ(ended.status, 0) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("2 cases passed, 0 failed"));
  EXPECT_THAT(list_folder(out), ElementsAre("cases", "report.html", "verification.json"));

  const json all = verification();
  EXPECT_EQ(all.at("format"), 1);
  EXPECT_EQ(all.at("passed"), true);
  EXPECT_EQ(all.at("cases").at(1).at("verdict"), "pass");
  const json time = all.at("cases").at(0).at("criteria").at(0);
  EXPECT_NEAR(time.at("value").get<double>(), 40, 0.01);
  EXPECT_EQ(time.at("low"), 39.6);
  EXPECT_EQ(time.at("origin"), "standard-with-our-limit");
  EXPECT_THAT(read_file(out / "report.html"),
              testing::AllOf(HasSubstr("not the full verification"), HasSubstr("<svg")));
}

TEST_F(VerifyCommand, PassesTheQuickCases) {
  const Ended ended = footfall(verify({"--quick"}));
  EXPECT_EQ(ended.status, 0) << ended.output << ended.errors;
  EXPECT_EQ(verification().at("model"), "headway");
}

TEST_F(VerifyCommand, FailsABrokenModel) {
  const Ended ended = footfall(verify(
      {"--quick", "--only", "corridor-2m", "--only", "imo-01", "--set", "model.time_gap=4"}));
  EXPECT_EQ(ended.status, 3) << ended.errors;
  EXPECT_THAT(ended.output, HasSubstr("FAIL corridor-2m speed-1:"));
  EXPECT_EQ(verification().at("passed"), false);
  EXPECT_EQ(verification().at("cases").at(0).at("verdict"), "pass");
  const std::string page = read_file(out / "report.html");
  EXPECT_LT(page.find("model.time_gap=4"), page.find("Failures"));
  EXPECT_LT(page.find("Failures"), page.find("All cases"));
}

TEST_F(VerifyCommand, GivesScenesThatRepeatItsFigures) {
  const Ended ended =
      footfall(verify({"--quick", "--only", "imo-04", "--set", "model.time_gap=1.5"}));
  const json flow = verification().at("cases").at(0).at("criteria").at(0).at("value");
  double quickest = 0;
  for (const char* seed : {"1", "2"}) {
    ASSERT_EQ(footfall({"run", "out/cases/imo-04.toml", "--out", "again", "--seed", seed}).status,
              0);
    std::set<std::string> seen;
    double last = 0;
    const std::vector<Row> rows = read_csv(folder.path() / "again/crossings.csv");
    for (std::size_t i = 1; i < rows.size(); ++i) {
      if (seen.insert(rows[i][1]).second) last = std::stod(rows[i][2]);
    }
    quickest = std::max(quickest, 99 / (last - std::stod(rows[1][2])));
  }
  EXPECT_NEAR(flow.get<double>(), quickest, 1e-4) << ended.output;
}

TEST_F(VerifyCommand, GivesTheSameFilesWhateverTheThreads) {
  const auto files_with = [&](const std::string& threads) {
    const Ended ended = footfall(verify({"--quick", "--only", "rimea-06", "--only",
                                         "experiment-corner", "--quiet", "--threads", threads}));
    EXPECT_EQ(ended.output + ended.errors, "");
    return read_file(out / "verification.json") + read_file(out / "report.html");
  };
  EXPECT_EQ(files_with("1"), files_with("5"));
}

TEST_F(VerifyCommand, ReplacesItsEarlierScenesAndNothingElse) {
  ASSERT_EQ(footfall(verify({"--only", "imo-01"})).status, 0);
  folder.write("out/cases/mine.toml", "mine");
  json listing = verification();
  listing.erase("files");  // as release 0.1.0 wrote it
  listing["cases"][0]["scenes"].push_back({{"file", "../../room.toml"}});
  folder.write("out/verification.json", listing.dump());

  ASSERT_EQ(footfall(verify({"--only", "rimea-01"})).status, 0);
  EXPECT_THAT(list_folder(out / "cases"), ElementsAre("mine.toml", "rimea-01.toml"));
  EXPECT_TRUE(std::filesystem::exists(scene));
}

TEST_F(VerifyCommand, RefusesBadOptionsAndCreatesNothing) {
  const std::vector<std::pair<Arguments, std::string>> refusals{
      {{"verify"}, "--out"},
      {{"verify", "--out", "room.toml"}, "is not a folder"},
      {verify({"--only", "rimae-04"}), "did you mean \"rimea-04\""},
      {verify({"--only", "rimea-04", "--quick"}), "Leave out --quick"},
      {verify({"--only", "imo", "--profile", "measured"}), "Leave out --profile"},
      {verify({"--profile", "fast"}), "design or measured"},
      {verify({"--set", "model.time_gapp=1"}), "did you mean \"time_gap\""},
      {verify({"--set", "simulation.dt=9"}), "simulation.dt"},
      {verify({"--set", "crowd.people.count=1"}), "only what all cases share"},
      {verify({"--threads", "0"}), "threads is 0"}};
  for (const auto& [arguments, mention] : refusals) {
    const Ended ended = footfall(arguments);
    EXPECT_EQ(ended.status, 2) << mention;
    EXPECT_THAT(ended.errors, HasSubstr(mention));
  }
  EXPECT_THAT(list_folder(folder.path()), ElementsAre("room.toml"));
}

TEST_F(VerifyCommand, ShowsProgressAndLeavesValidResultsWhenInterrupted) {
  Program program(folder.path(), verify({"--only", "rimea-08"}),
                  {.largest_file = {}, .errors_to_terminal = true});
  while (program.running() && !std::filesystem::exists(out)) std::this_thread::yield();
  program.send(SIGINT);
  const Ended ended = program.wait();

  ASSERT_EQ(ended.status, 130) << ended.errors;
  EXPECT_THAT(ended.errors, HasSubstr("0 of 1 case done"));
  EXPECT_EQ(verification().at("interrupted"), true);
  EXPECT_EQ(verification().at("passed"), false);
  EXPECT_EQ(verification().at("cases").at(0).at("verdict"), "not-run");
  EXPECT_THAT(list_folder(out), ElementsAre("report.html", "verification.json"));
}

}  // namespace
}  // namespace footfall::test
