#pragma once

#include <span>
#include <string>

#include "render/window/widgets.hpp"
#include "render/window/workspace.hpp"

// The parts of the window. Each draws itself and acts on its input, once a frame.
namespace footfall::render {

void show_toolbar(Workspace& workspace, const Viewport& place);
void show_status_bar(Workspace& workspace, const Viewport& place);
void show_messages(Workspace& workspace);
void show_dialog(Workspace& workspace);
void run_shortcuts(Workspace& workspace, std::span<const std::string> keys);

// These need something to be loaded.
void show_side_panel(Workspace& workspace, const Viewport& place);
void show_plots(Workspace& workspace, const Viewport& place);
void show_tools(Workspace& workspace);
void show_person(Workspace& workspace);
void handle_map(Workspace& workspace);
void place_path_end(Workspace& workspace, Point pixel);
// Also moves the ends away from walls that they would then overlap.
void set_path_radius(Workspace& workspace, double radius);
// Returns whether an end of the path has the mouse.
bool drag_path_end(Workspace& workspace, Point pixel, bool is_hovered);
void mark_path_ends(const Workspace& workspace);

// Contents of the side panel and of dialogs.
void show_floor_list(Workspace& workspace);
void show_view_tab(Workspace& workspace);
void show_model_tab(Workspace& workspace);
void show_exits_tab(Workspace& workspace);
void show_events_tab(Workspace& workspace);
void show_path_tab(Workspace& workspace);
void show_picker(Workspace& workspace);
void show_help(Workspace& workspace);

// Whether a passing message is still shown, and so frames are needed to take it away.
bool is_notice_shown(const Workspace& workspace);

}  // namespace footfall::render
