// The toolbar and the status bar.
#include <fmt/core.h>

#include "render/drawing/text.hpp"
#include "render/playback/ending.hpp"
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

void file_buttons(const RunControl& run, Dialogs& dialogs) {
  next_item(scaled(28), 0);
  if (button("Open", Emphasis::kQuiet)) dialogs.show(Dialog::kOpen);
  tooltip("Open a scene or a run", "Ctrl+O");
  next_item(scaled(28), 2);
  ImGui::BeginDisabled(!run.now->is_live());
  if (button("Save scene", run.has_unsaved_edits() ? Emphasis::kChosen : Emphasis::kQuiet)) {
    dialogs.ask_to_save();
  }
  tooltip("Write the scene with your edits as events", "Ctrl+S");
  ImGui::EndDisabled();
}

void transport(RunControl& run) {
  const bool is_running = run.is_running();
  next_item(scaled(32), 12);
  if (icon_button("reset", Icon::kReset)) run.reset();
  tooltip("Back to the start", "R");
  next_item(scaled(32), 4);
  if (icon_button("play", is_running ? Icon::kPause : Icon::kPlay, Emphasis::kPrimary)) {
    run.toggle_play();
  }
  tooltip(is_running ? "Pause" : "Play", "Space");
  next_item(scaled(32), 4);
  if (icon_button("step", Icon::kStep)) run.step();
  tooltip("One step", "S");
}

std::string name_speed(double speed) {
  if (speed == kFlatOut) return "Flat out";
  return speed < 1 ? fmt::format("1/{:g}×", 1 / speed) : fmt::format("{:g}×", speed);
}

void speed_slider(RunControl& run) {
  constexpr float kLast = kSpeeds.size() - 1;
  const auto share_of = [](double speed) {
    return static_cast<float>(std::find(kSpeeds.begin(), kSpeeds.end(), speed) - kSpeeds.begin()) /
           kLast;
  };
  double& speed = run.controls.speed;
  next_item(scaled(24), 12);
  if (const auto held = slider("speed", share_of(speed), scaled(130, 24), share_of(1))) {
    speed = kSpeeds[std::lround(*held * kLast)];
  }
  tooltip("Speed", "[  ]");
  fixed_text(name_speed(speed), scaled(48), palette::kText, Font::kBody, 8);
}

void time_slider(RunControl& run) {
  const Snapshot& now = *run.now;
  const bool is_seeking =
      run.pending.parameter == nullptr && now.commands_done < run.pending.command;
  const double time = is_seeking ? run.pending.value : now.frame().time;
  const float width = ImGui::GetWindowWidth() - ImGui::GetItemRectMax().x - scaled(125);
  next_item(scaled(24), 4);
  const auto share = static_cast<float>(now.duration > 0 ? time / now.duration : 0);
  if (const auto held = slider("time", share, {width, scaled(24)})) {
    run.controls.is_playing = false;
    if (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0) {
      run.seek(*held * now.duration);
    }
  }
  fixed_text(clock_time(now.duration), scaled(50), palette::kDimText, Font::kBody, 8);
}

void clock_and_name(RunControl& run) {
  const engine::Frame& frame = run.now->frame();
  const std::string clock = clock_time(frame.time);
  fixed_text(clock, std::max(scaled(64), text_size(Font::kLarge, clock).x), palette::kText,
             Font::kLarge, 14);
  if (!run.now->is_live()) return time_slider(run);

  fixed_text(describe_head_count(frame, run.now->visuals.head_counts), scaled(180),
             palette::kDimText, Font::kBody, 10);
  const ImVec2 end(ImGui::GetWindowWidth() - scaled(56), ImGui::GetWindowHeight() / 2);
  if (end.x - text_size(Font::kStrong, frame.scene->name).x > ImGui::GetItemRectMax().x) {
    draw_text(*ImGui::GetWindowDrawList(), Font::kStrong, end, palette::kText, frame.scene->name,
              {1, 0.5F});
  }
}

std::string describe_activity(const RunControl& run) {
  const Snapshot& now = *run.now;
  if (run.is_loading()) return "Loading…";
  if (!now.is_loaded()) return "Nothing is open";
  if (now.is_catching_up) return "Returning to the moment of the edit…";
  if (now.is_finished) return "Ended";
  if (!run.controls.is_playing) return "Paused";
  const char* verb = now.live ? "Running" : "Replaying";
  const double asked = run.controls.speed;
  if (now.achieved_speed == 0 || asked < 1 || now.achieved_speed > 0.85 * asked) return verb;
  return fmt::format("{} at {:.{}f}×", verb, now.achieved_speed, now.achieved_speed < 10 ? 1 : 0);
}

void describe_machine(const RunControl& run, double frames_a_second) {
  const Snapshot& now = *run.now;
  std::string machine = "Replay";
  if (now.live) {
    machine = now.live->is_on_gpu
                  ? "GPU"
                  : fmt::format("CPU, {} thread{}", now.threads, now.threads == 1 ? "" : "s");
    machine = fmt::format("Seed {}  ·  {}", now.scene().settings.seed, machine) +
              describe_focus(now.frame());
  }
  machine += describe_fates(now.visuals);
  if (run.is_running()) {
    machine = fmt::format("{:.0f} frames/s  ·  {}", frames_a_second, machine);
  }
  ImGui::SameLine(ImGui::GetWindowWidth() - text_size(Font::kSmall, machine).x - scaled(14));
  text(machine, palette::kDimText, Font::kSmall);
  if (now.live && !now.live->backend_reason.empty()) {
    tooltip("No GPU is used: " + now.live->backend_reason);
  }
}

}  // namespace

void show_toolbar(RunControl& run, Dialogs& dialogs, const Viewport& place) {
  begin_panel("toolbar", place, scaled(10, 0));
  ImGui::Dummy({0, 0});
  file_buttons(run, dialogs);
  divider();
  ImGui::BeginDisabled(!run.now->is_loaded());
  transport(run);
  speed_slider(run);
  ImGui::EndDisabled();
  divider();
  if (run.now->is_loaded()) clock_and_name(run);

  next_item(scaled(28), 0);
  ImGui::SetCursorPosX(place.width - scaled(40));
  if (icon_button("help", Icon::kHelp, Emphasis::kNormal, 28)) dialogs.show(Dialog::kHelp);
  tooltip("Mouse and keys", "F1");
  ImGui::End();
}

void show_status_bar(const RunControl& run, const Viewport& place, std::optional<Point> pointer,
                     double frames_a_second) {
  begin_panel("status", place, scaled(14, 6));
  text(describe_activity(run), palette::kText, Font::kSmall);
  if (run.now->is_loaded()) {
    if (pointer) {
      ImGui::SameLine(scaled(250));
      text(fmt::format("x {:.2f}   y {:.2f}", pointer->x, pointer->y), palette::kDimText,
           Font::kSmall);
    }
    describe_machine(run, frames_a_second);
  }
  ImGui::End();
}

}  // namespace footfall::render
