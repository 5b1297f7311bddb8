#include <random>

#include "tests/output/readers.hpp"
#include "tests/run/session/fixture.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string kOwnEvents = R"toml(
[[event]]
at = 6
exit = { name = "exit 3", area = "POLYGON ((20 0, 22 0, 22 0.5, 20 0.5, 20 0))" }
[[event]]
at = 9
close = "exit 3"
crowd = { name = "late", density = 0.1 }
)toml";

class Sessions : public test::SessionFixture {
 protected:
  static Edit random_edit(std::mt19937& random, const Scene& scene) {
    const auto up_to = [&](double most) {
      return std::uniform_real_distribution(0.0, most)(random);
    };
    const double x = up_to(27);
    const double y = up_to(8);
    const Ring outline = box(x, y, x + 0.1 + up_to(3), y + 0.1 + up_to(3));
    const auto exit = static_cast<int>(random() % scene.exits.size());
    const ParameterInfo& info = parameter_table()[random() % parameter_table().size()];
    Parameters parameters = scene.settings.parameters;
    parameters.*info.member = info.min + static_cast<float>(up_to(0.5 * (info.max - info.min)));
    const std::vector<Edit> edits{
        DrawObstacle{0, outline},
        EraseObstacle{0, outline},
        AddExit{0, outline},
        AddCrowd{0, outline, 4, std::vector(random() % 2, exit)},
        SwitchOpening{{Switchable::Kind::kExit, exit}, !scene.exits[exit].is_open},
        TuneParameters{parameters},
        ChooseRouting{static_cast<Routing>(random() % 2)},
        ChooseModel{static_cast<SteeringModel>(random() % kModelNames.size())}};
    return edits[random() % edits.size()];
  }

  fs::path saved = folder.path() / "saved.toml";
};

TEST_F(Sessions, RandomEditsUndoesAndResetsReplayToTheSameHash) {
  int made = 0;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    std::mt19937 random(seed);
    Session session = open(kOwnEvents);
    for (int turn = 0; turn < 16; ++turn) {
      step_to(session, session.steps() + static_cast<std::int64_t>(random() % 3 * (random() % 20)));
      if (random() % 6 == 0) step_to(session, session.undo());
      if (random() % 12 == 0) session.reset();
      const std::string before = session.state_hash();
      try {
        session.edit(random_edit(random, *session.scene()), random() % 5 == 0);
        ++made;
      } catch (const InputError&) {
        EXPECT_EQ(session.state_hash(), before);
      }
    }
    session.save(saved);
    const RunReport replay = run(saved);
    if (replay.standstill) step_to(session, std::lround(replay.simulated_time / 0.1));
    EXPECT_EQ(replay.state_hash, replay.standstill ? session.state_hash() : final_hash(session))
        << test::read_file(saved);
  }
  EXPECT_GT(made, 100);
}

TEST_F(Sessions, UndoGoesOnAsThoughNothingHadHappened) {
  Session session = open(kOwnEvents);
  const std::string untouched = run(write_scene(kOwnEvents)).state_hash;
  for (const bool resets : {false, true}) {
    step_to(session, 33);
    session.edit(DrawObstacle{0, box(5, 0, 6, 10)});
    step_to(session, 40);
    session.edit(AddCrowd{0, box(20, 0, 25, 10), 10, {}}, true);
    if (resets) session.reset();
    step_to(session, 100);
    EXPECT_EQ(session.frame().people, 120 + 10 + 28);
    EXPECT_EQ(session.undo(), 33);
    EXPECT_EQ(session.steps(), resets ? 0 : 33);
    EXPECT_FALSE(session.can_undo());
    EXPECT_EQ(final_hash(session), untouched);
    session.reset();
  }
}

TEST_F(Sessions, ACrowdAddedAfterEveryoneIsOutReplaysToo) {
  Session session = open();
  final_hash(session);
  session.edit(AddCrowd{0, box(20, 0, 25, 10), 10, {}});
  EXPECT_FALSE(session.finished());
  session.save(saved);
  const RunReport report = run(saved);
  EXPECT_EQ(report.state_hash, final_hash(session));
  EXPECT_EQ(report.arrived, 130);
  EXPECT_EQ(test::read_csv(folder.path() / "out/people.csv").back()[1], "crowd 2");
}

TEST_F(Sessions, AnEditThatWouldSpoilALaterEventIsRefused) {
  Session session = open(kOwnEvents);
  EXPECT_THAT(
      [&] {
        session.edit(DrawObstacle{0, box(19, -1, 23, 1)});
      },
      ThrowsMessage<InputError>(HasSubstr("event.exit.exit 3.area")));
  EXPECT_FALSE(session.can_undo());
}

TEST_F(Sessions, AWallOrAnErasureWithNoEffectIsRefused) {
  Session session = open();
  const auto expect_refused = [&](const Edit& edit, const std::string& message) {
    EXPECT_THAT([&] { session.edit(edit); }, ThrowsMessage<InputError>(HasSubstr(message)));
  };
  expect_refused(DrawObstacle{0, box(40, 0, 41, 1)}, "covers none of this floor's ground");
  expect_refused(DrawObstacle{0, box(14, 3, 15, 4)}, "covers none of this floor's ground");
  expect_refused(EraseObstacle{0, box(40, 0, 41, 1)}, "nothing to erase");
  expect_refused(EraseObstacle{0, box(2, 2, 4, 4)}, "nothing to erase");
  EXPECT_FALSE(session.can_undo());
  session.edit(EraseObstacle{0, box(13, 3, 15, 4)});
  EXPECT_TRUE(session.can_undo());
}

TEST_F(Sessions, TheTimelineListsEventsAndEditsInOrder) {
  Session session = open(kOwnEvents);
  step_to(session, 70);
  session.edit(SwitchOpening{{Switchable::Kind::kExit, 0}, false});
  session.edit(SwitchOpening{{Switchable::Kind::kExit, 0}, false});
  const std::vector<TimelineEntry> timeline = session.timeline();
  ASSERT_EQ(timeline.size(), 3);
  EXPECT_EQ(timeline[1].summary, "close west");
  EXPECT_TRUE(timeline[1].is_edit && timeline[1].has_happened && !timeline[2].has_happened);
}

TEST_F(Sessions, SavingKeepsTheTextAndAddsTheEdits) {
  Session session = open();
  step_to(session, 3);
  session.edit(SwitchOpening{{Switchable::Kind::kExit, 0}, false});
  EXPECT_TRUE(session.has_unsaved_edits());
  session.save(saved);
  EXPECT_FALSE(session.has_unsaved_edits());
  EXPECT_EQ(test::read_file(saved),
            std::string(kText) + "\n[[event]]\nat = 0.3\nclose = \"west\"\n");
}

TEST_F(Sessions, SavingElsewhereKeepsOverridesSeedFilesAndComments) {
  SceneOptions options;
  options.overrides = {"name=2024", "crowd.staff.density=0.25", "crowd.staff.speed.uniform=[1, 2]",
                       "model.patience=1e2"};
  options.seed = UINT64_MAX - 1;
  Session session = open("[event]\nat = 1\nset = { \"model.time_gap\" = 1.0 }\n", options);
  step_to(session, 30);
  session.edit(SwitchOpening{{Switchable::Kind::kExit, 1}, false});
  const test::TemporaryFolder elsewhere;
  saved = elsewhere.path() / "saved.toml";
  session.save(saved);

  const RunReport report = run(saved);
  EXPECT_EQ(report.state_hash, final_hash(session));
  EXPECT_EQ(report.name, "2024");
  for (const char* comment : {"# A hall.\nformat", "# seconds\nmax_time", "anywhere.\n[[crowd]]"}) {
    EXPECT_THAT(test::read_file(saved), HasSubstr(comment));
  }
}

TEST_F(Sessions, AnInlineListOfEventsCanBeAddedTo) {
  for (const std::string list : {"event = []\n", "event = [{ at = 1, close = \"west\" }]\n"}) {
    Session session(folder.write("inline.toml", list + std::string(kText)), {}, Backend::kCpu);
    session.edit(AddExit{0, box(8, 0, 10, 1)});
    session.save(saved);
    EXPECT_EQ(run(saved).state_hash, final_hash(session));
  }
}

TEST_F(Sessions, AFailedSaveSaysWhyAndLeavesNothing) {
  Session session = open();
  session.edit(SwitchOpening{{Switchable::Kind::kExit, 0}, false});
  EXPECT_THAT([&] { session.save(folder.path() / "absent/saved.toml"); },
              ThrowsMessage<std::exception>(HasSubstr("absent/saved.toml: No such file")));
  EXPECT_THAT([&] { session.save(folder.path() / "plan.wkt"); },
              ThrowsMessage<InputError>(HasSubstr("is an input")));
  EXPECT_THAT(test::list_folder(folder.path()), testing::ElementsAre("hall.toml", "plan.wkt"));
  EXPECT_TRUE(session.has_unsaved_edits());
}

}  // namespace
}  // namespace footfall::engine
