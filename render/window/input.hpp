// The queue of mouse and key events between GLFW and ImGui.
#pragma once

#include <imgui.h>

#include <array>
#include <cfloat>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

struct GLFWwindow;

namespace footfall::render {

// Passes the window's events to ImGui in order, with each click in a frame of its own. ImGui 1.86
// only samples the mouse, so when frames are slow it would put a click or a drag in the wrong
// place.
class Input {
 public:
  // ImGui must outlive it.
  explicit Input(GLFWwindow* window);
  ~Input();
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  [[nodiscard]] bool has_events() const { return !events_.empty(); }

  // Comes before each of ImGui's frames. Returns the keys pressed, as "W", "Space" or "Ctrl+S".
  std::vector<std::string> feed_frame();

  std::optional<std::filesystem::path> take_dropped() { return std::exchange(dropped_, {}); }

 private:
  struct Event {
    enum class Kind { kRedraw, kMove, kScroll, kButton, kKey, kCharacter };

    Kind kind = Kind::kRedraw;
    bool needs_own_frame = false;
    ImVec2 amount{};
    int code = 0;
    int action = 0;
    int modifiers = 0;
  };

  static void push(GLFWwindow* window, const Event& event);
  void install_callbacks();
  void apply(const Event& event, std::vector<std::string>& keys);

  GLFWwindow* window_;
  std::deque<Event> events_;
  ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
  std::array<bool, 3> buttons_{};
  std::optional<std::filesystem::path> dropped_;
};

}  // namespace footfall::render
