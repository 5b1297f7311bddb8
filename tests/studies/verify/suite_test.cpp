#include <gmock/gmock.h>

#include <set>

#include "engine/scene/reading/read_scene.hpp"
#include "engine/studies/verify/runner.hpp"
#include "engine/studies/verify/suite.hpp"
#include "tests/support/files.hpp"

namespace footfall::engine::verification {
namespace {

std::vector<std::string> ids_selected(const Selection& selection) {
  std::vector<std::string> ids;
  for (const Case* subject : select_cases(selection)) ids.push_back(subject->id);
  return ids;
}

TEST(VerifySuite, HoldsEachSceneFileAsItIsAndUntuned) {
  int count = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(test::source_path("scenes/verification"))) {
    SCOPED_TRACE(file.path().string());
    const std::string_view text = scene_text(file.path().stem().string());
    EXPECT_EQ(text, test::read_file(file.path()));
    EXPECT_EQ(overridden_document(text, file.path(), {}).find("model"), nullptr);
    EXPECT_THAT(read_scene(file.path()).warnings, testing::IsEmpty());
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(VerifySuite, CoversEveryTestOfBothStandards) {
  for (const auto& [standard, tests] : {std::pair{"rimea-", 16}, {"imo-", 12}}) {
    for (int number = 1; number <= tests; ++number) {
      const std::string id = standard + std::to_string(100 + number).substr(1);
      EXPECT_NO_THROW(select_cases({.only = {id}})) << id;
    }
  }
  const std::vector<std::string> ids = ids_selected({});
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), ids.size());
}

TEST(VerifySuite, SelectsByPrefixProfileAndQuickness) {
  EXPECT_THAT(ids_selected({.only = {"IMO-04", "rimea-13", "imo-04"}}),
              testing::ElementsAre("rimea-13-v3", "rimea-13-v4", "imo-04"));
  EXPECT_THAT(ids_selected({.only = {"crossing"}, .profile = Profile::kMeasured}),
              testing::ElementsAre("crossing-measured"));
  EXPECT_THAT(ids_selected({.only = {"experiment-summary"}}), testing::SizeIs(16));
  std::set<Group> groups;
  for (const Case* subject : select_cases({.is_quick = true})) groups.insert(subject->group);
  EXPECT_THAT(groups, testing::SizeIs(5));
}

TEST(VerifySuite, FailsEachPlantedWrongModel) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> planted{
      {"time_gap=5", {"imo-08", "imo-11", "imo-12", "rimea-16", "capacity-stairs"}},
      {"time_gap=0.3", {"rimea-16", "experiment-single-file"}},
      {"density_sensitivity=6", {"corridor-2m", "imo-12"}},
      {"jam_density=12", {"corridor-2m", "experiment-corridor-180-180-070"}},
      {"standstill_distance=0.15", {"stop-and-go-design"}},
      {"stair_room=0.3", {"capacity-stairs"}}};
  Runner runner(false);
  for (const auto& [setting, ids] : planted) {
    for (const CaseResult& result :
         examine_all(select_cases({.only = ids}), {true, {"model." + setting}}, runner)) {
      EXPECT_EQ(result.findings.verdict, Verdict::kFail)
          << result.subject->id << " with " << setting;
    }
  }
}

TEST(VerifySuite, KeepsTheOtherCasesWhenOneThrowsOrLeavesPeopleInside) {
  const auto walk_with = [](const std::string& change) {
    return Case{"walk", Group::kOurs, "", "", [change](Examination& exam) {
                  exam.run({.scene = "lone-walker", .overrides = {change}, .seeds = 2});
                }};
  };
  const Case crowded = walk_with("crowd.people.count=500");
  const Case cut_short = walk_with("simulation.max_time=1");
  const Case sound = walk_with("crowd.people.speed=2");
  Runner runner(false);
  const Verification verification{
      {}, {}, {}, "cpu", examine_all(std::vector{&crowded, &cut_short, &sound}, {}, runner)};

  EXPECT_EQ(verification.results[0].findings.verdict, Verdict::kError);
  EXPECT_EQ(verification.results[1].findings.verdict, Verdict::kFail);
  EXPECT_EQ(verification.results[2].findings.verdict, Verdict::kPass);
  EXPECT_EQ(verification.totals(), "1 case passed, 2 failed");
  EXPECT_THAT(page_text(verification), testing::HasSubstr("Could not be run: walk.toml"));
}

}  // namespace
}  // namespace footfall::engine::verification
