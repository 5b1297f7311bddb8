#pragma once

#include "render/picture/gui.hpp"

namespace footfall::render {

enum class Icon {
  kPlay,
  kPause,
  kStep,
  kReset,
  kUndo,
  kFit,
  kStack,
  kHelp,
  kClose,
  kSelect,
  kWall,
  kBox,
  kErase,
  kCrowd,
  kExit,
  kPath,
  kFolder,
  kScene,
};

// About 16 pixels across on an ordinary display. They are drawn, so they are sharp on any.
void draw_icon(ImDrawList& list, Icon icon, ImVec2 centre, Colour colour);

}  // namespace footfall::render
