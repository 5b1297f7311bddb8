// The fixture that works the real window under Xvfb.
#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "engine/geometry/shapes.hpp"
#include "tests/cli/program.hpp"

namespace footfall::test {

// An X server of the test's own. While it lasts, DISPLAY names it.
class Desktop {
 public:
  Desktop(int width, int height);
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  // Moves the mouse or presses keys there, by xdotool. The shell reads the arguments.
  void xdotool(const std::string& arguments) const;

 private:
  pid_t server_ = -1;
  std::string display_;
};

using engine::Point;

// The real `footfall view` on a desktop of its own, with corridor.toml in its folder. It is worked
// by mouse and keys alone, and seen through render/window/probe.hpp. Each wait throws in the end.
class WindowTest : public ProgramTest {
 protected:
  WindowTest();

  void start(Arguments arguments);
  // Starts it on the corridor, and pauses.
  void start_paused();
  Ended wait_for_exit();

  [[nodiscard]] std::string value(const std::string& name) const;
  void wait_until(const std::string& what, const std::function<bool()>& condition);
  void wait_for(const std::string& name, const std::string& wanted);
  void wait_for_control(const std::string& name);

  // The pixel at a share of the way across a control.
  Point control(const std::string& name, double share = 0.5);
  // The pixel of a place, in metres from the corridor's corner.
  [[nodiscard]] Point pixel_of(double x, double y) const;

  void click(Point pixel) const;
  void click(const std::string& name, double share = 0.5) { click(control(name, share)); }
  void hold(Point pixel) const;
  void release(Point pixel) const;
  void drag(Point from, Point to) const;
  void press(const std::string& keys) const { desktop.xdotool("key " + keys); }
  void type(const std::string& text) const { desktop.xdotool("type --delay 1 '" + text + "'"); }

  void step();
  // Runs flat out, and returns the hash that the window shows at the end.
  std::string run_to_the_end();
  // The summary of `footfall run` of a scene.
  [[nodiscard]] std::string summary_of(const std::string& file) const;

  Desktop desktop{1100, 700};

 private:
  void read_probe();

  TemporaryFolder probe_folder_;
  std::map<std::string, std::string> seen_;
  std::optional<Program> viewer_;
};

}  // namespace footfall::test
