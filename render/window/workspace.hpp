// The window's state, in four parts, and the drawing of a frame from it.
#pragma once

#include <span>
#include <string>

#include "render/picture/picture.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {

struct Workspace {
  explicit Workspace(Player& player) : run(player) {}
  Workspace(const Workspace&) = delete;  // the parts refer to each other

  // Takes up a newer snapshot, and acts on what has happened since the last.
  void receive(std::shared_ptr<const Snapshot> snapshot);

  RunControl run;
  ViewState view{run.now, run.controls.settings};
  ToolState tools{view};
  Dialogs dialogs{run};
  double frames_a_second = 0;
};

struct WindowSize {
  int width = 0;  // in pixels; zero while the window is minimised
  int height = 0;
  float scale = 1;  // 1 on an ordinary display

  friend bool operator==(const WindowSize&, const WindowSize&) = default;
};

void run_shortcuts(Workspace& workspace, std::span<const std::string> keys);

// One whole frame of the window, into the bound framebuffer: it lays out the panels, lets them act
// on the input, tells the player of the result and paints it all.
void draw_screen(Workspace& workspace, Gui& gui, Picture& picture, WindowSize size,
                 std::span<const std::string> keys);

}  // namespace footfall::render
