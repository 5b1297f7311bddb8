#include "engine/scene/examples.hpp"
#include "render/window/dialogs.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

namespace fs = std::filesystem;
using EntryKind = Workspace::Listing::Kind;

bool is_run_folder(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "summary.json", ignored);
}

void list_folder(Workspace& workspace, const fs::path& folder) {
  std::error_code error;
  Workspace::Listing listing{fs::weakly_canonical(fs::absolute(folder, error), error), {}};
  for (fs::directory_iterator entry(listing.folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.')) continue;
    if (std::error_code ignored; entry->is_directory(ignored)) {
      listing.entries.emplace_back(is_run_folder(*entry) ? EntryKind::kRun : EntryKind::kFolder,
                                   name);
    } else if (entry->path().extension() == ".toml") {
      listing.entries.emplace_back(EntryKind::kScene, name);
    }
  }
  std::sort(listing.entries.begin(), listing.entries.end());
  workspace.path_text = (listing.folder / "").string();
  workspace.listing = std::move(listing);
}

void list_first_folder(Workspace& workspace) {
  const fs::path& open = workspace.now->path;
  list_folder(workspace, open.empty() ? "." : open / "..");
  const auto& entries = workspace.listing.entries;
  const bool has_only_folders = entries.empty() || entries.back().first == EntryKind::kFolder;
  if (const auto examples = engine::examples_folder(); examples && has_only_folders) {
    list_folder(workspace, *examples);
  }
}

void go_to(Workspace& workspace, const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored) && !is_run_folder(path)) return list_folder(workspace, path);
  workspace.open(path);
}

std::optional<fs::path> show_entries(const Workspace::Listing& listing) {
  std::optional<fs::path> chosen;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::kWell);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scaled(5, 5));
  ImGui::BeginChild(listing.folder.empty() ? "none" : listing.folder.c_str(), scaled(0, 296), true);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  if (row("..", false, Icon::kFolder)) chosen = listing.folder.parent_path();
  for (const auto& [kind, name] : listing.entries) {
    const bool is_folder = kind == EntryKind::kFolder;
    const Icon icon = kind == EntryKind::kRun ? Icon::kPlay : Icon::kScene;
    if (row(name, false, is_folder ? Icon::kFolder : icon,
            is_folder ? palette::kDimText : palette::kAccent)) {
      chosen = listing.folder / name;
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  return chosen;
}

}  // namespace

void show_picker(Workspace& workspace) {
  if (workspace.is_dialog_new) list_first_folder(workspace);
  dialog_title("Open a scene or a run");
  if (button("Working folder")) list_folder(workspace, ".");
  if (const std::optional<fs::path> examples = engine::examples_folder()) {
    ImGui::SameLine();
    if (button("Examples")) list_folder(workspace, *examples);
  }
  const bool is_entered = path_field(workspace);
  if (const std::optional<fs::path> chosen = show_entries(workspace.listing))
    go_to(workspace, *chosen);

  start_answers(2);
  if (answer("Cancel")) workspace.show(Dialog::kNone);
  if ((answer("Go", Emphasis::kPrimary) || is_entered) && !workspace.path_text.empty()) {
    go_to(workspace, typed_path(workspace));
  }
}

}  // namespace footfall::render
