// Opening, saving and quitting, with the file picker and the questions that they ask.
#include "render/window/dialogs.hpp"

#include <imgui_stdlib.h>

#include <cstdlib>

#include "engine/scene/examples.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

namespace fs = std::filesystem;

void dialog_title(std::string_view title) {
  text(title, palette::kText, Font::kLarge);
  ImGui::Dummy({0, 0});
}

// Starts a row of buttons at the lower right.
void start_answers(int count) {
  ImGui::Dummy(scaled(0, 4));
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({room - static_cast<float>(count) * (scaled(96) + scaled(8)), 0});
}

bool answer(const char* name, Emphasis emphasis = Emphasis::kNormal) {
  ImGui::SameLine(0, scaled(8));
  return button(name, emphasis, scaled(96));
}

// With a leading ~ taken for the home folder.
std::filesystem::path typed_path(const std::string& typed) {
  const char* home = std::getenv("HOME");
  if (home != nullptr && (typed == "~" || typed.starts_with("~/"))) return home + typed.substr(1);
  return typed;
}

bool is_run_folder(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "summary.json", ignored);
}

}  // namespace

void Dialogs::follow_changes(const Snapshot& before) {
  const Snapshot& now = *run_.now;
  if (now.path != before.path) last_saved_.clear();
  if (last_save_ > before.commands_done && last_save_ <= now.commands_done) {
    const std::function<void()> action = std::exchange(after_save_, {});
    if (now.saves == before.saves) last_saved_.clear();
    if (now.saves != before.saves && action) action();
  }
  if (now.file_changes != before.file_changes) {
    ask_unless_saved("The file has changed. Loading it again would lose your edits.",
                     [this] { run_.last_load = run_.player.post(&Playback::reload); });
  }
}

void Dialogs::ask_unless_saved(std::string question, std::function<void()> action) {
  if (!run_.has_unsaved_edits()) return action();
  question_ = std::move(question);
  after_answer_ = std::move(action);
  show(Dialog::kUnsaved);
}

void Dialogs::open(const fs::path& path) {
  show(Dialog::kNone);
  ask_unless_saved("Opening another file would lose your edits.", [this, path] {
    run_.last_load = run_.player.post([path](Playback& playback) { playback.open(path); });
  });
}

void Dialogs::reload() {
  ask_unless_saved("Loading the file again would lose your edits.",
                   [this] { run_.last_load = run_.player.post(&Playback::reload); });
}

void Dialogs::discard_edits() {
  ask_unless_saved("This takes back all your edits, and cannot be undone.",
                   [this] { run_.player.post(&Playback::discard_edits); });
}

void Dialogs::quit() {
  ask_unless_saved("Closing the window would lose your edits.", [this] { is_quitting_ = true; });
}

void Dialogs::ask_to_save() {
  if (!run_.now->is_live()) return;
  fs::path file = run_.now->path;
  if (!file.stem().string().ends_with("-edited")) {
    file.replace_filename(file.stem().string() + "-edited.toml");
  }
  path_text_ = (last_saved_.empty() ? file : last_saved_).string();
  asks_to_replace_ = false;
  after_save_ = {};
  show(Dialog::kSave);
}

void Dialogs::save(const fs::path& file) {
  show(Dialog::kNone);
  last_saved_ = file;
  last_save_ = run_.player.post([file](Playback& playback) { playback.save(file); });
}

void Dialogs::show(Dialog next) {
  shown_ = next;
  is_new_ = true;
}

// Has the keyboard in a new dialog. Returns true on Enter.
bool Dialogs::path_field() {
  if (std::exchange(is_new_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  const bool is_entered =
      ImGui::InputText("##path", &path_text_,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive()) Probe::mark("path field");
  return is_entered;
}

void Dialogs::draw_save() {
  dialog_title("Save scene");
  paragraph("Your edits are saved as timed events, so \"footfall run\" repeats this run exactly.");
  const std::string before = path_text_;
  const bool is_entered = path_field();
  if (path_text_ != before) asks_to_replace_ = false;
  const fs::path file = typed_path(path_text_);

  if (asks_to_replace_) paragraph("That file exists. Replace it?", palette::kCaution);
  start_answers(2);
  if (answer("Cancel")) show(Dialog::kNone);
  ImGui::BeginDisabled(!file.has_filename());
  if (asks_to_replace_) {
    if (answer("Replace", Emphasis::kPrimary)) save(file);
  } else if (answer("Save", Emphasis::kPrimary) || (is_entered && file.has_filename())) {
    std::error_code ignored;
    asks_to_replace_ = fs::exists(file, ignored);
    if (!asks_to_replace_) save(file);
  }
  ImGui::EndDisabled();
}

void Dialogs::draw_unsaved() {
  dialog_title("Unsaved edits");
  paragraph(question_);
  start_answers(3);
  if (answer("Cancel")) show(Dialog::kNone);
  if (answer("Discard")) {
    show(Dialog::kNone);
    after_answer_();
  }
  if (answer("Save first", Emphasis::kPrimary)) {
    ask_to_save();
    after_save_ = after_answer_;
  }
}

void Dialogs::list_folder(const fs::path& folder) {
  std::error_code error;
  folder_ = fs::weakly_canonical(fs::absolute(folder, error), error);
  entries_.clear();
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.')) continue;
    if (std::error_code ignored; entry->is_directory(ignored)) {
      entries_.emplace_back(is_run_folder(*entry) ? EntryKind::kRun : EntryKind::kFolder, name);
    } else if (entry->path().extension() == ".toml") {
      entries_.emplace_back(EntryKind::kScene, name);
    }
  }
  std::sort(entries_.begin(), entries_.end());
  path_text_ = (folder_ / "").string();
}

void Dialogs::list_first_folder() {
  const fs::path& loaded = run_.now->path;
  list_folder(loaded.empty() ? "." : loaded / "..");
  const bool has_only_folders = entries_.empty() || entries_.back().first == EntryKind::kFolder;
  if (const auto examples = engine::examples_folder(); examples && has_only_folders) {
    list_folder(*examples);
  }
}

void Dialogs::go_to(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored) && !is_run_folder(path)) return list_folder(path);
  open(path);
}

std::optional<fs::path> Dialogs::show_entries() const {
  std::optional<fs::path> chosen;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::kWell);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scaled(5, 5));
  ImGui::BeginChild(folder_.empty() ? "none" : folder_.c_str(), scaled(0, 296), true);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  if (row("..", false, Icon::kFolder)) chosen = folder_.parent_path();
  for (const auto& [kind, name] : entries_) {
    const bool is_folder = kind == EntryKind::kFolder;
    const Icon icon = kind == EntryKind::kRun ? Icon::kPlay : Icon::kScene;
    if (row(name, false, is_folder ? Icon::kFolder : icon,
            is_folder ? palette::kDimText : palette::kAccent)) {
      chosen = folder_ / name;
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  return chosen;
}

void Dialogs::draw_picker() {
  if (is_new_) list_first_folder();
  dialog_title("Open a scene or a run");
  if (button("Working folder")) list_folder(".");
  if (const std::optional<fs::path> examples = engine::examples_folder()) {
    ImGui::SameLine();
    if (button("Examples")) list_folder(*examples);
  }
  const bool is_entered = path_field();
  if (const std::optional<fs::path> chosen = show_entries()) go_to(*chosen);

  start_answers(2);
  if (answer("Cancel")) show(Dialog::kNone);
  if ((answer("Go", Emphasis::kPrimary) || is_entered) && !path_text_.empty()) {
    go_to(typed_path(path_text_));
  }
}

void Dialogs::draw() {
  constexpr const char* kName = "dialog";
  const Dialog dialog = shown_;
  if (dialog != Dialog::kNone && !ImGui::IsPopupOpen(kName)) ImGui::OpenPopup(kName);
  ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({scaled(dialog == Dialog::kHelp ? 760 : 600), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scaled(22, 20));
  const bool is_open = ImGui::BeginPopupModal(
      kName, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!is_open) return;
  if (dialog == Dialog::kOpen) draw_picker();
  if (dialog == Dialog::kSave) draw_save();
  if (dialog == Dialog::kUnsaved) draw_unsaved();
  if (dialog == Dialog::kHelp) {
    dialog_title("Mouse and keys");
    list_shortcuts();
    start_answers(1);
    if (answer("Close", Emphasis::kPrimary)) show(Dialog::kNone);
  }
  if (shown_ == Dialog::kNone) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace footfall::render
