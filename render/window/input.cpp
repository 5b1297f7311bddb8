// Queues GLFW's events, and names the keys pressed.
#include "render/window/input.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <algorithm>
#include <cctype>

namespace footfall::render {
namespace {

constexpr std::array<std::pair<int, const char*>, 9> kKeyNames = {{{GLFW_KEY_SPACE, "Space"},
                                                                   {GLFW_KEY_ESCAPE, "Esc"},
                                                                   {GLFW_KEY_LEFT, "Left"},
                                                                   {GLFW_KEY_RIGHT, "Right"},
                                                                   {GLFW_KEY_UP, "Up"},
                                                                   {GLFW_KEY_DOWN, "Down"},
                                                                   {GLFW_KEY_PAGE_UP, "PgUp"},
                                                                   {GLFW_KEY_PAGE_DOWN, "PgDn"},
                                                                   {GLFW_KEY_F1, "F1"}}};

// Empty for a key that types a character, as those come by themselves in any layout.
std::string name_key(int key, int modifiers) {
  if ((modifiers & GLFW_MOD_CONTROL) != 0) {
    const char* name = key == GLFW_KEY_UNKNOWN ? nullptr : glfwGetKeyName(key, 0);
    if (name == nullptr) return "";
    // A layout without Latin letters goes by the key's place.
    const int letter = static_cast<unsigned char>(name[0]);
    return std::string("Ctrl+") + static_cast<char>(letter < 128 ? std::toupper(letter) : key);
  }
  for (const auto& [code, name] : kKeyNames) {
    if (code == key) return name;
  }
  return "";
}

}  // namespace

Input::Input(GLFWwindow* window) : window_(window) {
  ImGui_ImplGlfw_InitForOpenGL(window, false);
  ImGui::GetIO().ConfigInputTextCursorBlink = false;  // an idle window draws no frames
  glfwSetWindowUserPointer(window, this);
  install_callbacks();
}

Input::~Input() {
  glfwSetWindowUserPointer(window_, nullptr);
  ImGui_ImplGlfw_Shutdown();
}

void Input::push(GLFWwindow* window, const Event& event) {
  if (auto* input = static_cast<Input*>(glfwGetWindowUserPointer(window))) {
    input->events_.push_back(event);
  }
}

void Input::install_callbacks() {
  using Kind = Event::Kind;
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { push(window, {}); });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    push(window, {Kind::kMove, false, {static_cast<float>(x), static_cast<float>(y)}});
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int has_entered) {
    if (has_entered == GLFW_FALSE) push(window, {Kind::kMove, false, {-FLT_MAX, -FLT_MAX}});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    push(window, {Kind::kScroll, false, {static_cast<float>(x), static_cast<float>(y)}});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
    push(window, {Kind::kButton, true, {}, button, action});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int modifiers) {
    const bool is_command = key >= GLFW_KEY_ESCAPE || (modifiers & GLFW_MOD_CONTROL) != 0;
    push(window, {Kind::kKey, is_command && action != GLFW_REPEAT, {}, key, action, modifiers});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned int character) {
    push(window, {Kind::kCharacter, false, {}, static_cast<int>(character)});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    auto* input = static_cast<Input*>(glfwGetWindowUserPointer(window));
    if (input != nullptr && count > 0) input->dropped_ = paths[0];
    push(window, {});
  });
}

void Input::apply(const Event& event, std::vector<std::string>& keys) {
  using Kind = Event::Kind;
  if (event.kind == Kind::kMove) {
    const bool is_dragging = std::find(buttons_.begin(), buttons_.end(), true) != buttons_.end();
    if (!is_dragging || event.amount.x != -FLT_MAX) mouse_ = event.amount;
  } else if (event.kind == Kind::kScroll) {
    ImGui_ImplGlfw_ScrollCallback(window_, event.amount.x, event.amount.y);
  } else if (event.kind == Kind::kButton && event.code < std::ssize(buttons_)) {
    buttons_[event.code] = event.action == GLFW_PRESS;
  } else if (event.kind == Kind::kKey) {
    ImGui_ImplGlfw_KeyCallback(window_, event.code, 0, event.action, event.modifiers);
    const bool is_arrow = event.code >= GLFW_KEY_RIGHT && event.code <= GLFW_KEY_UP;
    if (event.action == GLFW_PRESS || (event.action == GLFW_REPEAT && is_arrow)) {
      keys.push_back(name_key(event.code, event.modifiers));
    }
  } else if (event.kind == Kind::kCharacter) {
    ImGui_ImplGlfw_CharCallback(window_, event.code);
    if (event.code < 128) keys.emplace_back(1, static_cast<char>(std::toupper(event.code)));
  }
}

std::vector<std::string> Input::feed_frame() {
  ImGui_ImplGlfw_NewFrame();
  std::vector<std::string> keys;
  for (bool is_first = true; has_events(); is_first = false) {
    const Event event = events_.front();
    if (event.needs_own_frame && !is_first) break;
    events_.pop_front();
    apply(event, keys);
    if (event.needs_own_frame) break;
  }
  std::erase(keys, "");

  // The back end has just sampled the mouse. It has also found the pixels to a unit of the window.
  ImGuiIO& io = ImGui::GetIO();
  const float pixels = mouse_.x == -FLT_MAX ? 1 : io.DisplayFramebufferScale.x;
  io.MousePos = {mouse_.x * pixels, mouse_.y * pixels};
  std::copy(buttons_.begin(), buttons_.end(), io.MouseDown);
  return keys;
}

}  // namespace footfall::render
