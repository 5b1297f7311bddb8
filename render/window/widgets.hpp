// Our own controls. Users' names pass through these as plain text, never as formats or ids.
#pragma once

#include <optional>
#include <string_view>

#include "render/picture/gui.hpp"
#include "render/window/probe.hpp"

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

// A window with no frame that fills that part of the screen. Each of these two needs ImGui::End.
void begin_panel(const char* name, const Viewport& place, ImVec2 padding);
// A window that floats over the plan, and is as large as its contents.
void begin_card(const char* name, ImVec2 place, ImVec2 anchor, ImVec2 padding);

void text(std::string_view words, Colour colour = palette::kText, Font face = Font::kBody);
// Wraps at the window's edge, or after that width.
void paragraph(std::string_view words, Colour colour = palette::kDimText, float width = 0);
// Ends on the right edge of the window or table cell.
void text_on_right(std::string_view words, Colour colour = palette::kText);
void heading(std::string_view words);
// A dim name, with its value on the right edge.
void fact(std::string_view name, std::string_view value);
// For the control before it.
void tooltip(std::string_view words, std::string_view shortcut = {});

enum class Emphasis { kQuiet, kNormal, kChosen, kPrimary };

bool button(const char* name, Emphasis emphasis = Emphasis::kNormal, float width = 0);
// One of a block of buttons that fills the width, `across` to a row.
bool choice_button(std::string_view name, bool is_chosen, std::size_t index, int across);
bool icon_button(const char* name, Icon icon, Emphasis emphasis = Emphasis::kQuiet,
                 float side = 32);
// Returns whether it was clicked.
bool toggle_switch(std::string_view name, bool is_on);
// Its title can be clicked too, and is its name unless one is given.
bool labelled_switch(std::string_view title, bool is_on, std::string_view remark = {},
                     std::string_view name = {});
// A line of a list.
bool row(std::string_view words, bool is_chosen, std::optional<Icon> icon = {},
         Colour icon_colour = palette::kDimText);

// Shares run from 0 to 1. While it is held, returns the share under the pointer.
std::optional<float> slider(std::string_view name, float share, ImVec2 size,
                            std::optional<float> notch = {});

}  // namespace footfall::render
