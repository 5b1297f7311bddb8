// Opening and reloading files in the window.
#include <gmock/gmock.h>

#include "tests/render/window.hpp"

namespace footfall::test {
namespace {

using testing::HasSubstr;

class Opening : public WindowTest {
 protected:
  void change_corridor(const std::string& from, const std::string& to) {
    std::string text = read_file(folder.path() / "corridor.toml");
    folder.write("corridor.toml", text.replace(text.find(from), from.size(), to));
  }
};

TEST_F(Opening, ABadFileShowsItsErrorAndKeepsTheLastGoodScene) {
  start_paused();
  change_corridor("count = 30", "cuont = 31");
  wait_for_control("Try again");
  EXPECT_THAT(value("load_error"), HasSubstr("cuont"));
  EXPECT_EQ(value("people"), "78");
  step();

  change_corridor("cuont", "count");
  wait_for("people", "79");
  EXPECT_EQ(value("load_error"), "");
}

TEST_F(Opening, AChangedFileWaitsForAnAnswerIfEditsWouldBeLost) {
  start_paused();
  click("box");
  drag(pixel_of(4, 1), pixel_of(8, 3));
  wait_for("unsaved", "true");
  change_corridor("count = 30", "count = 5");
  wait_for_control("Discard");
  EXPECT_EQ(value("people"), "78");
  click("Discard");
  wait_for("people", "53");
  EXPECT_EQ(value("events"), "0");
}

TEST_F(Opening, ThePickerOpensASceneWithTheOverrides) {
  start({"--set", "crowd.staff.count=7"});
  click("room.toml");
  wait_for("scene", "Room");
  EXPECT_EQ(value("people"), "7");
  press("ctrl+o");
  click("corridor.toml");
  wait_for("scene", "Corridor");
}

TEST_F(Opening, NothingButABadFileEndsWithStatusTwo) {
  change_corridor("format = 1", "format = ");
  start({"corridor.toml"});
  wait_for_control("Try again");
  press("ctrl+q");
  const Ended ended = wait_for_exit();
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.errors, HasSubstr("corridor.toml:3"));
}

}  // namespace
}  // namespace footfall::test
