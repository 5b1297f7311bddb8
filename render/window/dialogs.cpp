#include "render/window/dialogs.hpp"

#include <imgui_stdlib.h>

#include <cstdlib>

#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

void show_save_dialog(Workspace& workspace) {
  dialog_title("Save scene");
  paragraph("Your edits are saved as timed events, so \"footfall run\" repeats this run exactly.");
  const std::string before = workspace.path_text;
  const bool is_entered = path_field(workspace);
  if (workspace.path_text != before) workspace.asks_to_replace = false;
  const std::filesystem::path file = typed_path(workspace);

  if (workspace.asks_to_replace) paragraph("That file exists. Replace it?", palette::kCaution);
  start_answers(2);
  if (answer("Cancel")) workspace.show(Dialog::kNone);
  ImGui::BeginDisabled(!file.has_filename());
  if (workspace.asks_to_replace) {
    if (answer("Replace", Emphasis::kPrimary)) workspace.save(file);
  } else if (answer("Save", Emphasis::kPrimary) || (is_entered && file.has_filename())) {
    std::error_code ignored;
    workspace.asks_to_replace = std::filesystem::exists(file, ignored);
    if (!workspace.asks_to_replace) workspace.save(file);
  }
  ImGui::EndDisabled();
}

void show_unsaved_dialog(Workspace& workspace) {
  dialog_title("Unsaved edits");
  paragraph(workspace.question);
  start_answers(3);
  if (answer("Cancel")) workspace.show(Dialog::kNone);
  if (answer("Discard")) {
    workspace.show(Dialog::kNone);
    workspace.after_answer();
  }
  if (answer("Save first", Emphasis::kPrimary)) {
    workspace.ask_to_save();
    workspace.after_save = workspace.after_answer;
  }
}

}  // namespace

void dialog_title(std::string_view title) {
  text(title, palette::kText, Font::kLarge);
  ImGui::Dummy({0, 0});
}

bool path_field(Workspace& workspace) {
  if (std::exchange(workspace.is_dialog_new, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  const bool is_entered =
      ImGui::InputText("##path", &workspace.path_text,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive()) Probe::mark("path field");
  return is_entered;
}

std::filesystem::path typed_path(const Workspace& workspace) {
  const std::string& typed = workspace.path_text;
  const char* home = std::getenv("HOME");
  if (home != nullptr && (typed == "~" || typed.starts_with("~/"))) return home + typed.substr(1);
  return typed;
}

void start_answers(int count) {
  ImGui::Dummy(scaled(0, 4));
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({room - static_cast<float>(count) * (scaled(96) + scaled(8)), 0});
}

bool answer(const char* name, Emphasis emphasis) {
  ImGui::SameLine(0, scaled(8));
  return button(name, emphasis, scaled(96));
}

void show_dialog(Workspace& workspace) {
  constexpr const char* kName = "dialog";
  const Dialog dialog = workspace.dialog;
  if (dialog != Dialog::kNone && !ImGui::IsPopupOpen(kName)) ImGui::OpenPopup(kName);
  ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({scaled(dialog == Dialog::kHelp ? 760 : 600), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scaled(22, 20));
  const bool is_open = ImGui::BeginPopupModal(
      kName, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!is_open) return;
  if (dialog == Dialog::kOpen) show_picker(workspace);
  if (dialog == Dialog::kSave) show_save_dialog(workspace);
  if (dialog == Dialog::kUnsaved) show_unsaved_dialog(workspace);
  if (dialog == Dialog::kHelp) show_help(workspace);
  if (workspace.dialog == Dialog::kNone) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace footfall::render
