// Lets the tests see the window.
#pragma once

#include <string>
#include <string_view>

namespace footfall::render {

struct Workspace;

// Where FOOTFALL_VIEW_PROBE names a file, that file holds the state and the place of each control,
// as lines of a name, a tab and a value. It changes nothing.
class Probe {
 public:
  // ImGui must outlive it.
  Probe();
  ~Probe();
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;

  // Names the control that ImGui has just laid out. No two on show may share a name.
  static void mark(std::string_view name);

  void finish_frame(const Workspace& workspace, bool is_idle);

 private:
  std::string file_;
  std::string controls_;
  std::string controls_before_;
};

}  // namespace footfall::render
