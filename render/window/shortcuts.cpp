// The keys, and the help that lists them.

#include <array>

#include "render/overlays/overlay.hpp"
#include "render/window/dialogs.hpp"
#include "render/window/panels.hpp"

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
  if (workspace.drag_start) return workspace.drag_start.reset();
  if (workspace.tool == Tool::kSelect) {
    workspace.controls.interest.person.reset();
    workspace.path_tool.clear();
  }
  workspace.choose(Tool::kSelect);
}

void zoom_middle(Workspace& workspace, double factor) {
  workspace.zoom(factor, workspace.camera.middle_pixel());
}

// Lines with no action are for the help alone.
const std::array<ShortcutGroup, 4> kShortcuts = {{
    {"Run",
     {{"Space", "Play or pause", [](Workspace& w) { w.toggle_play(); }},
      {"S", "One step", [](Workspace& w) { w.step(); }},
      {"R", "Back to the start", [](Workspace& w) { w.reset(); }},
      {"[", "Slower", [](Workspace& w) { w.shift_speed(-1); }},
      {"]", "Faster", [](Workspace& w) { w.shift_speed(1); }}}},
    {"Look",
     {{"Wheel", "Zoom to the pointer; also + and -", nullptr},
      {"+", "", [](Workspace& w) { zoom_middle(w, 1.5); }},
      {"=", "", [](Workspace& w) { zoom_middle(w, 1.5); }},
      {"-", "", [](Workspace& w) { zoom_middle(w, 1 / 1.5); }},
      {"Drag", "Pan; also right button and arrows", nullptr},
      {"Left", "",
       [](Workspace& w) {
         w.pan({scaled(60), 0});
       }},
      {"Right", "",
       [](Workspace& w) {
         w.pan({-scaled(60), 0});
       }},
      {"Up", "",
       [](Workspace& w) {
         w.pan({0, scaled(60)});
       }},
      {"Down", "",
       [](Workspace& w) {
         w.pan({0, -scaled(60)});
       }},
      {"Click", "Show a person and their route", nullptr},
      {"P", "Find a path between two points", [](Workspace& w) { w.choose(Tool::kPath); }},
      {"F", "Fit the plan", [](Workspace& w) { w.fits_plan = true; }},
      {"C", "Next colouring", [](Workspace& w) { w.next_colouring(); }},
      {"1, 2…", "Overlays", nullptr},
      {"PgUp", "The floor above; PgDn, below", [](Workspace& w) { w.shift_floor(1); }},
      {"PgDn", "", [](Workspace& w) { w.shift_floor(-1); }},
      {"D", "All floors in 3D, where a drag orbits",
       [](Workspace& w) { w.show_stacked(!w.controls.interest.is_stacked); }},
      {"H", "Hide or show the panels", [](Workspace& w) { w.shows_panels = !w.shows_panels; }}}},
    {"Edit",
     {{"V", "Select and pan", [](Workspace& w) { w.choose(Tool::kSelect); }},
      {"W", "Draw a wall", [](Workspace& w) { w.choose(Tool::kWall); }},
      {"B", "Draw a box", [](Workspace& w) { w.choose(Tool::kBox); }},
      {"E", "Erase walls", [](Workspace& w) { w.choose(Tool::kErase); }},
      {"A", "Add a crowd", [](Workspace& w) { w.choose(Tool::kCrowd); }},
      {"X", "Add an exit; close or open a way", [](Workspace& w) { w.choose(Tool::kExit); }},
      {"Esc", "Cancel", cancel},
      {"Ctrl+Z", "Undo", [](Workspace& w) { w.undo(); }}}},
    {"Files and help",
     {{"Ctrl+O", "Open; or drop a file on the window", [](Workspace& w) { w.show(Dialog::kOpen); }},
      {"Ctrl+S", "Save the scene", [](Workspace& w) { w.ask_to_save(); }},
      {"Ctrl+R", "Load the file again", [](Workspace& w) { w.reload(); }},
      {"Ctrl+Q", "Quit", [](Workspace& w) { w.quit(); }},
      {"F1", "This help; also ?", [](Workspace& w) { w.show(Dialog::kHelp); }},
      {"?", "", [](Workspace& w) { w.show(Dialog::kHelp); }}}},
}};

void run_shortcut(Workspace& workspace, const std::string& key) {
  for (std::size_t i = 0; i < all_overlays().size(); ++i) {
    if (key == std::to_string(i + 1)) workspace.toggle(all_overlays()[i]);
  }
  for (const ShortcutGroup& group : kShortcuts) {
    for (const Shortcut& shortcut : group.shortcuts) {
      if (shortcut.key == key && shortcut.act != nullptr) shortcut.act(workspace);
    }
  }
}

void list_shortcuts(const ShortcutGroup& group) {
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
    if (workspace.dialog == Dialog::kNone) {
      if (!ImGui::GetIO().WantTextInput) run_shortcut(workspace, key);
    } else if (key == "Esc" || (key == "F1" && workspace.dialog == Dialog::kHelp)) {
      workspace.show(Dialog::kNone);
    } else if (key == "Ctrl+Q") {
      workspace.quit();
    }
  }
}

void show_help(Workspace& workspace) {
  dialog_title("Mouse and keys");
  if (ImGui::BeginTable("keys", 2)) {
    for (std::size_t i = 0; i < kShortcuts.size(); ++i) {
      if (i % 2 == 0) ImGui::TableNextColumn();
      list_shortcuts(kShortcuts[i]);
    }
    ImGui::EndTable();
  }
  start_answers(1);
  if (answer("Close", Emphasis::kPrimary)) workspace.show(Dialog::kNone);
}

}  // namespace footfall::render
