// `footfall view`: the desktop's window and its event loop.
#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <thread>

#include "footfall/error.hpp"
#include "render/commands.hpp"
#include "render/gl/objects.hpp"
#include "render/playback/source.hpp"
#include "render/window/input.hpp"
#include "render/window/workspace.hpp"

namespace footfall::render {
namespace {

std::string last_glfw_error() {
  const char* text = nullptr;
  glfwGetError(&text);
  return text != nullptr ? text : "no reason was given";
}

[[noreturn]] void refuse_without_display() {
  const char* display = std::getenv("DISPLAY");
  const std::string reason = display == nullptr || *display == '\0'
                                 ? "DISPLAY is not set"
                                 : fmt::format("DISPLAY is \"{}\", which does not answer", display);
  throw InputError(fmt::format(
      "there is no display to open a window on ({}). These need none:\n"
      "  footfall run SCENE --out DIR                  simulates it and writes the results\n"
      "  footfall render SCENE --at T --out FILE.png   draws it at second T",
      reason));
}

GLFWwindow* create_window() {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 24);
  glfwWindowHint(GLFW_STENCIL_BITS, 8);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Footfall");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "footfall");

  int width = 1440;
  int height = 900;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    int room_across = 0;
    int room_down = 0;
    float scale = 1;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_across, &room_down);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    if (room_across > 0 && room_down > 0 && scale > 0) {
      width = std::min(width, static_cast<int>(static_cast<float>(room_across) / scale));
      height = std::min(height, static_cast<int>(static_cast<float>(room_down) / scale));
    }
  }
  return glfwCreateWindow(width, height, "Footfall", nullptr, nullptr);
}

// The desktop's window, with its OpenGL context current. There is one at a time.
class NativeWindow {
 public:
  // Throws InputError where there is no display.
  NativeWindow();
  ~NativeWindow();
  NativeWindow(const NativeWindow&) = delete;
  NativeWindow& operator=(const NativeWindow&) = delete;

  [[nodiscard]] GLFWwindow* handle() const { return handle_; }
  [[nodiscard]] WindowSize size() const;

  void set_title(const std::string& title);

 private:
  GLFWwindow* handle_ = nullptr;
  std::string title_;
};

NativeWindow::NativeWindow() {
  if (glfwInit() == GLFW_FALSE) refuse_without_display();
  handle_ = create_window();
  if (handle_ == nullptr) {
    const std::string reason = last_glfw_error();
    glfwTerminate();
    throw std::runtime_error(fmt::format(
        "cannot open a window with OpenGL 3.3 ({}). Try again with LIBGL_ALWAYS_SOFTWARE=1, or "
        "use \"footfall render\".",
        reason));
  }
  glfwSetWindowSizeLimits(handle_, 860, 560, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(handle_);
  glfwSwapInterval(1);
  gl::start_drawing(glfwGetProcAddress);
}

NativeWindow::~NativeWindow() { glfwTerminate(); }

WindowSize NativeWindow::size() const {
  WindowSize size;
  if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE) return size;
  glfwGetFramebufferSize(handle_, &size.width, &size.height);
  glfwGetWindowContentScale(handle_, &size.scale, nullptr);
  size.scale = std::clamp(size.scale, 1.0F, 4.0F);
  return size;
}

void NativeWindow::set_title(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  glfwSetWindowTitle(handle_, title.c_str());
}

// ImGui takes a few frames to lay out what a click has changed, and a moment to dim behind a
// dialog.
constexpr int kSettlingFrames = 4;
constexpr double kDimmingSeconds = 0.3;

// For displays that do not hold the frames back themselves.
constexpr std::chrono::microseconds kShortestFrame(8000);

std::string title_of(const RunControl& run) {
  if (!run.now->is_loaded()) return "Footfall";
  return fmt::format("{}{}{} - Footfall", run.now->scene().name,
                     run.now->is_live() ? "" : " (replay)", run.has_unsaved_edits() ? " *" : "");
}

class Application {
 public:
  explicit Application(const ViewOptions& options)
      : options_(options),
        player_(options.scene, options.backend, glfwPostEmptyEvent),
        path_worker_(options.scene.threads, glfwPostEmptyEvent) {
    if (options.path.empty()) {
      workspace_.dialogs.show(Dialog::kOpen);
    } else {
      workspace_.dialogs.open(options.path);
    }
  }

  bool run() {
    while (!workspace_.dialogs.is_quitting()) {
      wait_for_work();
      if (take_changes()) frames_owed_ = kSettlingFrames;
      if (needs_frame()) draw_frame();
    }
    glfwHideWindow(window_.handle());  // at once, though a slow step must still end
    return workspace_.run.now->loads > 0 || workspace_.run.now->failed_loads == 0;
  }

 private:
  [[nodiscard]] bool needs_frame() const {
    const bool is_dimming = seconds_since(dialog_since_) < kDimmingSeconds;
    return size_.width > 0 && size_.height > 0 &&
           (frames_owed_ > 0 || input_.has_events() || is_dimming || workspace_.run.now->lag() > 0);
  }

  void wait_for_work() const {
    if (needs_frame()) return glfwPollEvents();
    if (shows_notice_) return glfwWaitEventsTimeout(0.25);
    glfwWaitEvents();
  }

  // Returns whether anything has happened that may change the layout.
  bool take_changes() {
    bool has_changes = input_.has_events();
    if (glfwWindowShouldClose(window_.handle()) == GLFW_TRUE) {
      glfwSetWindowShouldClose(window_.handle(), GLFW_FALSE);
      workspace_.dialogs.quit();
      has_changes = true;
    }
    if (const auto path = input_.take_dropped()) workspace_.dialogs.open(*path);
    const WindowSize size = window_.size();
    if (std::exchange(size_, size) != size) has_changes = true;

    if (std::shared_ptr<const Snapshot> latest = player_.latest(); latest != workspace_.run.now) {
      const bool has_failed = latest->failed_loads != workspace_.run.now->failed_loads;
      if (has_failed && options_.on_error) options_.on_error(latest->load_error);
      workspace_.receive(std::move(latest));
      frames_owed_ = std::max(frames_owed_, 1);
      // In a run, more frames will follow anyway, and spare ones would take its time.
      has_changes = has_changes || !workspace_.run.is_running();
    }
    if (auto latest = path_worker_.latest(); latest != workspace_.tools.path.result) {
      workspace_.tools.path.result = std::move(latest);
      has_changes = true;
    }
    const bool shows_notice = workspace_.run.shows_notice();
    return std::exchange(shows_notice_, shows_notice) != shows_notice || has_changes;
  }

  void draw_frame() {
    const Clock::time_point start = Clock::now();
    const std::vector<std::string> keys = input_.feed_frame();
    draw_screen(workspace_, gui_, picture_, size_, keys);
    path_worker_.ask(workspace_.tools.path.request);
    glfwSwapBuffers(window_.handle());
    window_.set_title(title_of(workspace_.run));
    frames_owed_ = std::max(frames_owed_ - 1, 0);
    if (std::exchange(dialog_, workspace_.dialogs.shown()) != workspace_.dialogs.shown()) {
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

  WindowSize size_ = window_.size();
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
