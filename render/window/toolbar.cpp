#include <fmt/core.h>

#include "render/drawing/text.hpp"
#include "render/window/panels.hpp"

namespace footfall::render {
namespace {

// Starts the next item of the bar, centred on its height.
void next_item(float height, float gap) {
  ImGui::SameLine(0, scaled(gap));
  ImGui::SetCursorPosY(std::round((ImGui::GetWindowHeight() - height) / 2));
}

// Text in a place of fixed width, so that what follows stays still as it changes.
void fixed_text(std::string_view words, float width, Colour colour, Font face, float gap) {
  next_item(font(face)->FontSize, gap);
  draw_text(*ImGui::GetWindowDrawList(), face, ImGui::GetCursorScreenPos(), colour, words);
  ImGui::Dummy({width, font(face)->FontSize});
}

void divider() {
  next_item(scaled(22), 12);
  const ImVec2 top = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(top, top + scaled(1, 22), palette::kBorder);
  ImGui::Dummy(scaled(1, 22));
}

void file_buttons(Workspace& workspace) {
  next_item(scaled(28), 0);
  if (button("Open", Emphasis::kQuiet)) workspace.show(Dialog::kOpen);
  tooltip("Open a scene or a run", "Ctrl+O");
  next_item(scaled(28), 2);
  ImGui::BeginDisabled(!workspace.is_live());
  if (button("Save scene", workspace.has_unsaved_edits() ? Emphasis::kChosen : Emphasis::kQuiet)) {
    workspace.ask_to_save();
  }
  tooltip("Write the scene with your edits as events", "Ctrl+S");
  ImGui::EndDisabled();
}

void transport(Workspace& workspace) {
  const bool is_running = workspace.is_running();
  next_item(scaled(32), 12);
  if (icon_button("reset", Icon::kReset)) workspace.reset();
  tooltip("Back to the start", "R");
  next_item(scaled(32), 4);
  if (icon_button("play", is_running ? Icon::kPause : Icon::kPlay, Emphasis::kPrimary)) {
    workspace.toggle_play();
  }
  tooltip(is_running ? "Pause" : "Play", "Space");
  next_item(scaled(32), 4);
  if (icon_button("step", Icon::kStep)) workspace.step();
  tooltip("One step", "S");
}

std::string name_speed(double speed) {
  if (speed == kFlatOut) return "Flat out";
  return speed < 1 ? fmt::format("1/{:g}×", 1 / speed) : fmt::format("{:g}×", speed);
}

void speed_slider(Workspace& workspace) {
  constexpr float kLast = kSpeeds.size() - 1;
  const auto share_of = [](double speed) {
    return static_cast<float>(std::find(kSpeeds.begin(), kSpeeds.end(), speed) - kSpeeds.begin()) /
           kLast;
  };
  double& speed = workspace.controls.speed;
  next_item(scaled(24), 12);
  if (const auto held = slider("speed", share_of(speed), scaled(130, 24), share_of(1))) {
    speed = kSpeeds[std::lround(*held * kLast)];
  }
  tooltip("Speed", "[  ]");
  fixed_text(name_speed(speed), scaled(48), palette::kText, Font::kBody, 8);
}

void time_slider(Workspace& workspace) {
  const Snapshot& now = *workspace.now;
  const bool is_seeking =
      workspace.pending.parameter == nullptr && now.commands_done < workspace.pending.command;
  const double time = is_seeking ? workspace.pending.value : now.frame().time;
  const float width = ImGui::GetWindowWidth() - ImGui::GetItemRectMax().x - scaled(125);
  next_item(scaled(24), 4);
  const auto share = static_cast<float>(now.duration > 0 ? time / now.duration : 0);
  if (const auto held = slider("time", share, {width, scaled(24)})) {
    workspace.controls.is_playing = false;
    if (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0) {
      workspace.seek(*held * now.duration);
    }
  }
  fixed_text(clock_time(now.duration), scaled(50), palette::kDimText, Font::kBody, 8);
}

void clock_and_name(Workspace& workspace) {
  const engine::Frame& frame = workspace.now->frame();
  const std::string clock = clock_time(frame.time);
  fixed_text(clock, std::max(scaled(64), text_size(Font::kLarge, clock).x), palette::kText,
             Font::kLarge, 14);
  if (!workspace.is_live()) return time_slider(workspace);

  fixed_text(describe_head_count(frame, workspace.now->sight.head_counts), scaled(180),
             palette::kDimText, Font::kBody, 10);
  const ImVec2 end(ImGui::GetWindowWidth() - scaled(56), ImGui::GetWindowHeight() / 2);
  if (end.x - text_size(Font::kStrong, frame.scene->name).x > ImGui::GetItemRectMax().x) {
    draw_text(*ImGui::GetWindowDrawList(), Font::kStrong, end, palette::kText, frame.scene->name,
              {1, 0.5F});
  }
}

}  // namespace

void show_toolbar(Workspace& workspace, const Viewport& place) {
  begin_panel("toolbar", place, scaled(10, 0));
  ImGui::Dummy({0, 0});
  file_buttons(workspace);
  divider();
  ImGui::BeginDisabled(!workspace.now->is_loaded());
  transport(workspace);
  speed_slider(workspace);
  ImGui::EndDisabled();
  divider();
  if (workspace.now->is_loaded()) clock_and_name(workspace);

  next_item(scaled(28), 0);
  ImGui::SetCursorPosX(place.width - scaled(40));
  if (icon_button("help", Icon::kHelp, Emphasis::kNormal, 28)) workspace.show(Dialog::kHelp);
  tooltip("Mouse and keys", "F1");
  ImGui::End();
}

}  // namespace footfall::render
