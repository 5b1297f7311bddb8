// The keys, and the help that lists them.
#include <array>

#include "render/overlays/overlay.hpp"
#include "render/window/workspace.hpp"

namespace footfall::render {
namespace {

struct Shortcut {
  std::string_view key;
  std::string_view meaning;  // empty for one that the help covers on another line
  void (*act)(Workspace& workspace);
};

struct ShortcutGroup {
  std::string_view title;
  std::vector<Shortcut> shortcuts;
};

void cancel(Workspace& workspace) {
  if (workspace.tools.drag_start) return workspace.tools.drag_start.reset();
  if (workspace.tools.tool == Tool::kSelect) {
    workspace.view.settings.person.reset();
    workspace.tools.path.clear();
  }
  workspace.tools.choose(Tool::kSelect);
}

void zoom_middle(ViewState& view, double factor) { view.zoom(factor, view.camera.middle_pixel()); }

void pan_by(ViewState& view, float x, float y) { view.pan({scaled(x), scaled(y)}); }

// Lines with no action are for the help alone.
const std::array<ShortcutGroup, 4> kShortcuts = {{
    {"Run",
     {{"Space", "Play or pause", [](Workspace& w) { w.run.toggle_play(); }},
      {"S", "One step", [](Workspace& w) { w.run.step(); }},
      {"R", "Back to the start", [](Workspace& w) { w.run.reset(); }},
      {"[", "Slower", [](Workspace& w) { w.run.shift_speed(-1); }},
      {"]", "Faster", [](Workspace& w) { w.run.shift_speed(1); }}}},
    {"Look",
     {{"Wheel", "Zoom to the pointer; also + and -", nullptr},
      {"+", "", [](Workspace& w) { zoom_middle(w.view, 1.5); }},
      {"=", "", [](Workspace& w) { zoom_middle(w.view, 1.5); }},
      {"-", "", [](Workspace& w) { zoom_middle(w.view, 1 / 1.5); }},
      {"Drag", "Pan; also right button and arrows", nullptr},
      {"Left", "", [](Workspace& w) { pan_by(w.view, 60, 0); }},
      {"Right", "", [](Workspace& w) { pan_by(w.view, -60, 0); }},
      {"Up", "", [](Workspace& w) { pan_by(w.view, 0, 60); }},
      {"Down", "", [](Workspace& w) { pan_by(w.view, 0, -60); }},
      {"Click", "Show a person and their route", nullptr},
      {"P", "Find a path between two points", [](Workspace& w) { w.tools.choose(Tool::kPath); }},
      {"F", "Fit the plan", [](Workspace& w) { w.view.fits_plan = true; }},
      {"C", "Next colouring", [](Workspace& w) { w.view.next_colouring(); }},
      {"1, 2…", "Overlays", nullptr},
      {"PgUp", "The floor above; PgDn, below", [](Workspace& w) { w.view.shift_floor(1); }},
      {"PgDn", "", [](Workspace& w) { w.view.shift_floor(-1); }},
      {"D", "All floors in 3D, where a drag orbits",
       [](Workspace& w) { w.tools.show_stacked(!w.view.settings.is_stacked); }},
      {"H", "Hide or show the panels",
       [](Workspace& w) { w.view.shows_panels = !w.view.shows_panels; }}}},
    {"Edit",
     {{"V", "Select and pan", [](Workspace& w) { w.tools.choose(Tool::kSelect); }},
      {"W", "Draw a wall", [](Workspace& w) { w.tools.choose(Tool::kWall); }},
      {"B", "Draw a box", [](Workspace& w) { w.tools.choose(Tool::kBox); }},
      {"E", "Erase walls", [](Workspace& w) { w.tools.choose(Tool::kErase); }},
      {"A", "Add a crowd", [](Workspace& w) { w.tools.choose(Tool::kCrowd); }},
      {"X", "Add an exit; close or open a way", [](Workspace& w) { w.tools.choose(Tool::kExit); }},
      {"Esc", "Cancel", cancel},
      {"Ctrl+Z", "Undo", [](Workspace& w) { w.run.undo(); }}}},
    {"Files and help",
     {{"Ctrl+O", "Open; or drop a file on the window",
       [](Workspace& w) { w.dialogs.show(Dialog::kOpen); }},
      {"Ctrl+S", "Save the scene", [](Workspace& w) { w.dialogs.ask_to_save(); }},
      {"Ctrl+R", "Load the file again", [](Workspace& w) { w.dialogs.reload(); }},
      {"Ctrl+Q", "Quit", [](Workspace& w) { w.dialogs.quit(); }},
      {"F1", "This help; also ?", [](Workspace& w) { w.dialogs.show(Dialog::kHelp); }},
      {"?", "", [](Workspace& w) { w.dialogs.show(Dialog::kHelp); }}}},
}};

void run_shortcut(Workspace& workspace, const std::string& key) {
  for (std::size_t i = 0; i < all_overlays().size(); ++i) {
    if (key == std::to_string(i + 1)) workspace.view.toggle(all_overlays()[i]);
  }
  for (const ShortcutGroup& group : kShortcuts) {
    for (const Shortcut& shortcut : group.shortcuts) {
      if (shortcut.key == key && shortcut.act != nullptr) shortcut.act(workspace);
    }
  }
}

void list_group(const ShortcutGroup& group) {
  heading(group.title);
  for (const Shortcut& shortcut : group.shortcuts) {
    if (shortcut.meaning.empty()) continue;
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(text_size(Font::kSmall, shortcut.key).x + scaled(12), scaled(22)),
                      scaled(19));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(start - scaled(0, 2), start + size - scaled(0, 2), rgb(0x313a48), scaled(4));
    draw_text(list, Font::kSmall, start + size * 0.5F - scaled(0, 2), palette::kText, shortcut.key,
              {0.5F, 0.5F});
    ImGui::SetCursorScreenPos(start + scaled(66, 0));
    text(shortcut.meaning, palette::kDimText);
  }
}

}  // namespace

void run_shortcuts(Workspace& workspace, std::span<const std::string> keys) {
  for (const std::string& key : keys) {
    if (workspace.dialogs.shown() == Dialog::kNone) {
      if (!ImGui::GetIO().WantTextInput) run_shortcut(workspace, key);
    } else if (key == "Esc" || (key == "F1" && workspace.dialogs.shown() == Dialog::kHelp)) {
      workspace.dialogs.show(Dialog::kNone);
    } else if (key == "Ctrl+Q") {
      workspace.dialogs.quit();
    }
  }
}

void list_shortcuts() {
  if (!ImGui::BeginTable("keys", 2)) return;
  for (std::size_t i = 0; i < kShortcuts.size(); ++i) {
    if (i % 2 == 0) ImGui::TableNextColumn();
    list_group(kShortcuts[i]);
  }
  ImGui::EndTable();
}

}  // namespace footfall::render
