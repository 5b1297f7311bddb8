// Editing a run in the window, with undo, saving and replaying.
#include <gmock/gmock.h>

#include "tests/render/window.hpp"

namespace footfall::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Editing : public WindowTest {
 protected:
  void save_as_suggested() {
    click("Save scene");
    click("Save");
    wait_for("saves", "1");
  }
};

TEST_F(Editing, ATunedAndWalledRunReplaysToTheSameHash) {
  start_paused();
  step();
  click("Model");
  drag(control("time_gap", 0.5), control("time_gap", 0.7));
  wait_for("events", "1");
  step();
  click("wall");
  drag(pixel_of(33, -1), pixel_of(33, 9));
  wait_for("events", "2");
  save_as_suggested();
  const std::string hash = run_to_the_end();
  ASSERT_NE(hash, "");
  EXPECT_EQ(value("loads"), "1");

  const std::string saved = read_file(folder.path() / "corridor-edited.toml");
  EXPECT_THAT(saved, HasSubstr("time_gap"));
  EXPECT_THAT(saved, ContainsRegex("block = .POLYGON \\(\\(50003[23]"));
  EXPECT_THAT(saved, Not(ContainsRegex("[0-9]\\.[0-9]{3}")));
  const std::string summary = summary_of("corridor-edited.toml");
  EXPECT_THAT(summary, HasSubstr('"' + hash + '"'));
  EXPECT_THAT(summary, HasSubstr("\"east\": 0"));
  EXPECT_THAT(summary_of("corridor.toml"), HasSubstr("\"east\": 48"));
}

TEST_F(Editing, EveryOtherEditReplaysToo) {
  start_paused();
  click("box");
  drag(pixel_of(4, 1), pixel_of(8, 7));
  click("erase");
  drag(pixel_of(3, 3), pixel_of(9, 5));
  step();
  click("exit");
  drag(pixel_of(30, 7), pixel_of(32, 9));
  click(pixel_of(39.5, 4));
  click("crowd");
  drag(pixel_of(30, 1), pixel_of(37, 6));
  wait_for("people", "128");
  click("Model");
  click("Shortest");
  click("Social force");
  wait_for("events", "7");
  step();
  drag(control("force_relaxation_time", 0.5), control("force_relaxation_time", 0.4));
  wait_for("events", "8");
  save_as_suggested();
  const std::string hash = run_to_the_end();
  ASSERT_NE(hash, "");

  const std::string summary = summary_of("corridor-edited.toml");
  EXPECT_THAT(summary, HasSubstr('"' + hash + '"'));
  EXPECT_THAT(summary, HasSubstr("\"east\": 0"));
  EXPECT_THAT(summary, HasSubstr("\"arrived\": 128"));
}

TEST_F(Editing, UndoReturnsToTheMomentOfEachEdit) {
  start_paused();
  const std::string before_wall = value("time");
  click("wall");
  drag(pixel_of(33, -1), pixel_of(33, 9));
  wait_for("events", "1");
  step();
  const std::string before_drag = value("time");

  // One drag, with a step in the middle of it.
  click("Model");
  hold(control("time_gap", 0.3));
  wait_for("events", "2");
  press("s");
  wait_until("a step", [&] { return value("time") != before_drag; });
  release(control("time_gap", 0.8));
  wait_for("events", "3");
  step();

  click("undo");
  wait_for("events", "1");
  EXPECT_EQ(value("time"), before_drag);
  press("ctrl+z");
  wait_for("events", "0");
  EXPECT_EQ(value("time"), before_wall);
  EXPECT_EQ(value("unsaved"), "false");
  const std::string hash = run_to_the_end();
  EXPECT_THAT(summary_of("corridor.toml"), HasSubstr('"' + hash + '"'));
}

TEST_F(Editing, ARefusedEditSaysWhyAndChangesNothing) {
  start_paused();
  click("crowd");
  drag(pixel_of(20, -4), pixel_of(25, -2));
  wait_until("a message", [this] { return !value("notice").empty(); });
  EXPECT_THAT(value("notice"), HasSubstr("floor"));
  EXPECT_EQ(value("events"), "0");
  EXPECT_EQ(value("people"), "78");
}

TEST_F(Editing, AsksBeforeLosingEditsOrReplacingAFile) {
  const std::filesystem::path taken = folder.write("taken.toml", "mine");
  start_paused();
  click("Exits");
  click("exit east");
  wait_for("unsaved", "true");
  press("ctrl+q");
  click("Save first");
  wait_for_control("path field");
  type("taken.toml");
  press("Return");
  wait_for_control("Replace");
  EXPECT_EQ(read_file(taken), "mine");
  click("Replace");
  EXPECT_EQ(wait_for_exit().status, 0);
  EXPECT_THAT(read_file(taken), HasSubstr("close = \"east\""));
}

}  // namespace
}  // namespace footfall::test
