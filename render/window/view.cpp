#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <thread>

#include "render/commands.hpp"
#include "render/playback/source.hpp"
#include "render/window/input.hpp"
#include "render/window/panels.hpp"
#include "render/window/screen.hpp"

namespace footfall::render {
namespace {

// ImGui takes a few frames to lay out what a click has changed, and a moment to dim behind a
// dialog.
constexpr int kSettlingFrames = 4;
constexpr double kDimmingSeconds = 0.3;

// For displays that do not hold the frames back themselves.
constexpr std::chrono::microseconds kShortestFrame(8000);

std::string title_of(const Workspace& workspace) {
  if (!workspace.now->is_loaded()) return "Footfall";
  return fmt::format("{}{}{} - Footfall", workspace.now->scene().name,
                     workspace.is_live() ? "" : " (replay)",
                     workspace.has_unsaved_edits() ? " *" : "");
}

class Application {
 public:
  explicit Application(const ViewOptions& options)
      : options_(options),
        player_(options.scene, options.backend, glfwPostEmptyEvent),
        path_worker_(options.scene.threads, glfwPostEmptyEvent) {
    if (options.path.empty()) {
      workspace_.show(Dialog::kOpen);
    } else {
      workspace_.open(options.path);
    }
  }

  bool run() {
    while (!workspace_.is_quitting) {
      wait_for_work();
      if (take_news()) frames_owed_ = kSettlingFrames;
      if (needs_frame()) draw_frame();
    }
    glfwHideWindow(window_.handle());  // at once, though a slow step must still end
    return workspace_.now->loads > 0 || workspace_.now->failed_loads == 0;
  }

 private:
  [[nodiscard]] bool needs_frame() const {
    const bool is_dimming = seconds_since(dialog_since_) < kDimmingSeconds;
    return surface_.width > 0 && surface_.height > 0 &&
           (frames_owed_ > 0 || input_.has_events() || is_dimming || workspace_.now->lag() > 0);
  }

  void wait_for_work() const {
    if (needs_frame()) return glfwPollEvents();
    if (shows_notice_) return glfwWaitEventsTimeout(0.25);
    glfwWaitEvents();
  }

  // Returns whether anything has happened that may change the layout.
  bool take_news() {
    bool has_news = input_.has_events();
    if (glfwWindowShouldClose(window_.handle()) == GLFW_TRUE) {
      glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
      workspace_.quit();
      has_news = true;
    }
    if (const auto path = input_.take_dropped()) workspace_.open(*path);
    const NativeWindow::Surface surface = window_.surface();
    if (std::exchange(surface_, surface) != surface) has_news = true;

    if (std::shared_ptr<const Snapshot> latest = player_.latest(); latest != workspace_.now) {
      const bool has_failed = latest->failed_loads != workspace_.now->failed_loads;
      if (has_failed && options_.on_error) options_.on_error(latest->load_error);
      workspace_.receive(std::move(latest));
      frames_owed_ = std::max(frames_owed_, 1);
      // In a run, more frames will follow anyway, and spare ones would take its time.
      has_news = has_news || !workspace_.is_running();
    }
    if (auto latest = path_worker_.latest(); latest != workspace_.path_tool.result) {
      workspace_.path_tool.result = std::move(latest);
      has_news = true;
    }
    const bool shows_notice = is_notice_shown(workspace_);
    return std::exchange(shows_notice_, shows_notice) != shows_notice || has_news;
  }

  void draw_frame() {
    const Clock::time_point start = Clock::now();
    const std::vector<std::string> keys = input_.feed_frame();
    draw_screen(workspace_, gui_, picture_, surface_, keys);
    path_worker_.ask(workspace_.path_tool.request);
    glfwSwapBuffers(window_.handle());
    window_.set_title(title_of(workspace_));
    frames_owed_ = std::max(frames_owed_ - 1, 0);
    if (std::exchange(dialog_, workspace_.dialog) != workspace_.dialog) {
      dialog_since_ = Clock::now();
      frames_owed_ = kSettlingFrames;
    }
    count_frame();
    probe_.finish_frame(workspace_, !needs_frame());
    std::this_thread::sleep_until(start + kShortestFrame);
  }

  void count_frame() {
    ++frames_counted_;
    const double seconds = seconds_since(counting_since_);
    if (seconds < 1) return;
    workspace_.frames_a_second = std::exchange(frames_counted_, 0) / seconds;
    counting_since_ = Clock::now();
  }

  const ViewOptions& options_;
  NativeWindow window_;
  Gui gui_;
  Input input_{window_.handle()};
  Probe probe_;
  Picture picture_;
  Player player_;
  PathWorker path_worker_;
  Workspace workspace_{player_};

  NativeWindow::Surface surface_ = window_.surface();
  int frames_owed_ = kSettlingFrames;
  bool shows_notice_ = false;
  Dialog dialog_ = Dialog::kNone;
  Clock::time_point dialog_since_;
  int frames_counted_ = 0;
  Clock::time_point counting_since_ = Clock::now();
};

}  // namespace

bool view(const ViewOptions& options) {
  std::error_code ignored;
  if (!options.path.empty() && !std::filesystem::exists(options.path, ignored)) {
    throw InputError(fmt::format("there is no \"{}\". Give a scene, or the folder of a run.",
                                 options.path.string()));
  }
  check_options_apply(options.path, options.scene);
  return Application(options).run();
}

}  // namespace footfall::render
