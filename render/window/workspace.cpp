// Lays out the window, and gives each panel the parts of the state that it needs.
#include "render/window/workspace.hpp"

#include <array>

#include "render/picture/picture.hpp"

namespace footfall::render {
namespace {

struct TabInfo {
  Tab tab;
  const char* name;
  bool is_in_replay;
  void (*show)(Workspace& workspace);
};

constexpr std::array<TabInfo, 5> kTabs = {{
    {Tab::kView, "View", true, [](Workspace& w) { show_view_tab(w.run, w.view, w.tools); }},
    {Tab::kModel, "Model", false, [](Workspace& w) { show_model_tab(w.run); }},
    {Tab::kExits, "Exits", true, [](Workspace& w) { show_exits_tab(w.run, w.view.pointed_exit); }},
    {Tab::kEvents, "Events", false, [](Workspace& w) { show_events_tab(w.run, w.dialogs); }},
    {Tab::kPath, "Path", true, [](Workspace& w) { show_path_tab(*w.run.now, w.tools); }},
}};

void show_side_panel(Workspace& workspace, const Viewport& place) {
  begin_panel("side", place, {0, 0});
  workspace.view.pointed_exit.reset();
  const float width = std::floor((place.width - scaled(28 + 8)) / kTabs.size());
  ImGui::SetCursorPos(scaled(14, 10));
  for (const TabInfo& info : kTabs) {
    const bool applies = info.is_in_replay || workspace.run.now->is_live();
    if (!applies && workspace.view.tab == info.tab) workspace.view.tab = Tab::kView;
    if (info.tab != Tab::kView) ImGui::SameLine(0, scaled(2));
    ImGui::BeginDisabled(!applies);
    if (button(info.name, workspace.view.tab == info.tab ? Emphasis::kChosen : Emphasis::kQuiet,
               width)) {
      workspace.view.tab = info.tab;
    }
    ImGui::EndDisabled();
  }

  const TabInfo& shown = kTabs[static_cast<std::size_t>(workspace.view.tab)];
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scaled(16, 2));
  ImGui::BeginChild(shown.name, {0, 0}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  shown.show(workspace);
  ImGui::Dummy(scaled(0, 6));
  ImGui::EndChild();
  ImGui::End();
}

struct Layout {
  Viewport toolbar;
  Viewport status;
  Viewport side;
  Viewport plots;
  Viewport map;
};

Layout lay_out(bool has_panels) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float top = scaled(50);
  const float bottom = size.y - scaled(26);
  const float right = size.x - (has_panels ? scaled(312) : 0);
  const float foot = bottom - (has_panels ? scaled(156) : 0);
  // Each stops a pixel short of the next, and that gap shows as a dark line.
  return {.toolbar = {0, 0, size.x, top},
          .status = {0, bottom + 1, size.x, size.y - bottom},
          .side = {right + 1, top + 1, size.x - right, bottom - top - 1},
          .plots = {0, foot, right, bottom - foot},
          .map = {0, top, std::max(right, 1.0F), std::max(foot - top, 1.0F)}};
}

void fit_plan(ViewState& view) {
  if (!view.fits_plan) return;
  const Visuals& visuals = view.now->visuals;
  if (view.now->is_stacked()) {
    fit_stack(view.camera, *visuals.building, {scaled(130), scaled(44)});
  } else {
    view.camera.fit(visuals.storey().bounds, {scaled(120), scaled(36)});
  }
}

Visuals visuals_with_path(const Snapshot& now, const ToolState& tools) {
  Visuals visuals = now.visuals;
  if (const PathResult* result = tools.path.shown()) {
    visuals.search = result->under_people;
    visuals.path = result->over_people;
    visuals.dims_people = tools.tool == Tool::kPath;
  }
  return visuals;
}

}  // namespace

void Workspace::receive(std::shared_ptr<const Snapshot> snapshot) {
  const std::shared_ptr<const Snapshot> before = std::exchange(run.now, std::move(snapshot));
  if (run.now->notice.serial != before->notice.serial) run.notice_since = Clock::now();
  if (run.now->path != before->path) run.controls.is_playing = true;
  view.follow_changes(*before);
  tools.follow_changes(*before);
  dialogs.follow_changes(*before);
}

void draw_screen(Workspace& workspace, Gui& gui, Picture& picture, WindowSize size,
                 std::span<const std::string> keys) {
  gui.begin_frame(size.width, size.height, size.scale);
  run_shortcuts(workspace, keys);
  const Snapshot& now = *workspace.run.now;
  const bool has_panels = now.is_loaded() && workspace.view.shows_panels;
  const Layout layout = lay_out(has_panels);
  workspace.view.camera.set_viewport(layout.map);

  show_toolbar(workspace.run, workspace.dialogs, layout.toolbar);
  if (has_panels) {
    show_side_panel(workspace, layout.side);
    show_plots(workspace.run, workspace.view.pointed_exit, layout.plots);
  }
  if (now.is_loaded()) {
    show_tools(workspace.run, workspace.view, workspace.tools);
    fit_plan(workspace.view);
    handle_map(workspace.run, workspace.view, workspace.tools);
    show_person(workspace.view);
  }
  show_status_bar(workspace.run, layout.status, workspace.tools.pointer, workspace.frames_a_second);
  show_messages(workspace.run, workspace.dialogs, layout.map, workspace.tools.tool);
  workspace.dialogs.draw();

  ViewSettings& settings = workspace.view.settings;
  settings.look_through(workspace.view.camera, size.scale);
  settings.takes_device_instances = picture.takes_device_instances() && !workspace.tools.pick_at;
  workspace.run.player.set_controls(workspace.run.controls);

  Picture::clear();
  if (now.is_loaded()) {
    const float lag = now.lag();
    workspace.tools.path.follow(now, settings);
    const Visuals visuals = visuals_with_path(now, workspace.tools);
    picture.paint(visuals, lag, workspace.view.camera, size.height, size.scale);
    annotate(visuals, lag, workspace.view.camera, now.floor());
    workspace.tools.path.draw_ends(workspace.view);
  }
  Gui::end_frame();
}

}  // namespace footfall::render
