#include "render/window/screen.hpp"

#include "render/picture/annotations.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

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

void fit_plan(Workspace& workspace) {
  if (!workspace.fits_plan) return;
  const Sight& sight = workspace.now->sight;
  if (workspace.is_stacked()) {
    fit_stack(workspace.camera, *sight.building, {scaled(130), scaled(44)});
  } else {
    workspace.camera.fit(sight.storey().bounds, {scaled(120), scaled(36)});
  }
}

Sight sight_with_path(const Workspace& workspace) {
  Sight sight = workspace.now->sight;
  if (const PathResult* result = workspace.path_tool.shown()) {
    sight.search = result->under_people;
    sight.path = result->over_people;
    sight.dims_people = workspace.tool == Tool::kPath;
  }
  return sight;
}

}  // namespace

void draw_screen(Workspace& workspace, Gui& gui, Picture& picture, NativeWindow::Surface surface,
                 std::span<const std::string> keys) {
  gui.begin_frame(surface.width, surface.height, surface.scale);
  run_shortcuts(workspace, keys);
  const Snapshot& now = *workspace.now;
  const bool has_panels = now.is_loaded() && workspace.shows_panels;
  const Layout layout = lay_out(has_panels);
  workspace.camera.set_viewport(layout.map);

  show_toolbar(workspace, layout.toolbar);
  if (has_panels) {
    show_side_panel(workspace, layout.side);
    show_plots(workspace, layout.plots);
  }
  if (now.is_loaded()) {
    show_tools(workspace);
    fit_plan(workspace);
    handle_map(workspace);
    show_person(workspace);
  }
  show_status_bar(workspace, layout.status);
  show_messages(workspace);
  show_dialog(workspace);

  Interest& interest = workspace.controls.interest;
  interest.look_through(workspace.camera, surface.scale);
  interest.takes_device_instances = picture.takes_device_instances() && !workspace.pick_at;
  workspace.player.set_controls(workspace.controls);

  Picture::clear();
  if (now.is_loaded()) {
    const float lag = now.lag();
    workspace.path_tool.follow(now, interest);
    const Sight sight = sight_with_path(workspace);
    picture.paint(sight, lag, workspace.camera, surface.height, surface.scale);
    annotate(sight, lag, workspace.camera, workspace.floor());
    mark_path_ends(workspace);
  }
  Gui::end_frame();
}

}  // namespace footfall::render
