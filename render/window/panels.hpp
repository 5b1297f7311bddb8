// The window's panels. Each draws itself and acts on its input, once a frame.
#pragma once

#include "render/window/dialogs.hpp"
#include "render/window/tools.hpp"
#include "render/window/widgets.hpp"

namespace footfall::render {

void show_toolbar(RunControl& run, Dialogs& dialogs, const Viewport& place);
void show_status_bar(const RunControl& run, const Viewport& place, std::optional<Point> pointer,
                     double frames_a_second);
void show_messages(RunControl& run, Dialogs& dialogs, const Viewport& map, Tool tool);
void list_shortcuts();

// The rest need something to be loaded.
void show_plots(RunControl& run, std::optional<int> pointed_exit, const Viewport& place);
void show_tools(RunControl& run, ViewState& view, ToolState& tools);
void handle_map(RunControl& run, ViewState& view, ToolState& tools);
void show_person(ViewState& view);

void show_view_tab(RunControl& run, ViewState& view, ToolState& tools);
void show_model_tab(RunControl& run);
void show_exits_tab(RunControl& run, std::optional<int>& pointed_exit);
void show_events_tab(RunControl& run, Dialogs& dialogs);
void show_path_tab(const Snapshot& now, ToolState& tools);

}  // namespace footfall::render
