// Starts Xvfb and the viewer, sends input by xdotool, and reads the probe.
#include "tests/render/window.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace footfall::test {
namespace {

constexpr std::chrono::seconds kPatience(60);
constexpr std::chrono::milliseconds kPollInterval(10);

std::string move_to(Point pixel) {
  return fmt::format("mousemove {:.0f} {:.0f}", pixel.x, pixel.y);
}

}  // namespace

Desktop::Desktop(int width, int height) {
  std::array<int, 2> pipe_ends{};
  if (pipe(pipe_ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  const std::string descriptor = std::to_string(pipe_ends[1]);
  const std::string screen = fmt::format("{}x{}x24", width, height);
  server_ = fork();
  if (server_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    // A key that a busy machine releases late must not repeat.
    execlp("Xvfb", "Xvfb", "-displayfd", descriptor.c_str(), "-screen", "0", screen.c_str(),
           "-nolisten", "tcp", "-noreset", "-ardelay", "60000", nullptr);
    _exit(127);
  }
  close(pipe_ends[1]);

  // The server finds a free number, and writes it when it is ready.
  for (char digit = 0; read(pipe_ends[0], &digit, 1) == 1 && digit != '\n';) display_ += digit;
  close(pipe_ends[0]);
  if (display_.empty()) throw std::runtime_error("cannot start Xvfb; is the package xvfb there?");
  display_.insert(0, ":");
  setenv("DISPLAY", display_.c_str(), 1);
  unsetenv("WAYLAND_DISPLAY");
}

Desktop::~Desktop() {
  unsetenv("DISPLAY");
  if (server_ <= 0) return;
  kill(server_, SIGTERM);
  waitpid(server_, nullptr, 0);
}

void Desktop::xdotool(const std::string& arguments) const {
  const std::string command = fmt::format("DISPLAY={} xdotool {}", display_, arguments);
  if (std::system(command.c_str()) != 0) throw std::runtime_error("this failed: " + command);
}

WindowTest::WindowTest() {
  folder.write("corridor.toml", read_file(source_path("tests/render/corridor.toml")));
  setenv("FOOTFALL_VIEW_PROBE", (probe_folder_.path() / "probe").c_str(), 1);
}

void WindowTest::start(Arguments arguments) {
  arguments.insert(arguments.begin(), "view");
  viewer_.emplace(folder.path(), arguments);
  wait_for_control("play");
}

void WindowTest::start_paused() {
  start({"corridor.toml"});
  wait_for("scene", "Corridor");
  click("play");
  wait_for("paused", "true");
}

Ended WindowTest::wait_for_exit() {
  wait_until("the program's end", [this] { return !viewer_->running(); });
  return viewer_->wait();
}

void WindowTest::read_probe() {
  seen_.clear();
  std::ifstream stream(probe_folder_.path() / "probe");
  for (std::string name, text; std::getline(stream, name, '\t') && std::getline(stream, text);) {
    seen_[name] = text;
  }
}

std::string WindowTest::value(const std::string& name) const {
  return seen_.contains(name) ? seen_.at(name) : "";
}

void WindowTest::wait_until(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (true) {
    const bool is_running = viewer_->running();
    read_probe();
    if (condition()) return;
    if (!is_running) throw std::runtime_error("the viewer has ended: " + viewer_->wait().errors);
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("waited in vain for " + what + ": " + testing::PrintToString(seen_));
    }
    std::this_thread::sleep_for(kPollInterval);
  }
}

void WindowTest::wait_for(const std::string& name, const std::string& wanted) {
  wait_until(name + " = " + wanted, [&] { return seen_.contains(name) && value(name) == wanted; });
}

void WindowTest::wait_for_control(const std::string& name) {
  wait_until("the control " + name, [&] { return seen_.contains("control " + name); });
}

Point WindowTest::control(const std::string& name, double share) {
  wait_for_control(name);
  Point low;
  Point high;
  std::istringstream(value("control " + name)) >> low.x >> low.y >> high.x >> high.y;
  return {std::lerp(low.x, high.x, share), (low.y + high.y) / 2};
}

Point WindowTest::pixel_of(double x, double y) const {
  Point zero;
  double pixels_per_metre = 0;
  std::istringstream(value("camera")) >> zero.x >> zero.y >> pixels_per_metre;
  return zero + Point{500'000 + x, -5'000'000 - y} * pixels_per_metre;
}

void WindowTest::click(Point pixel) const { desktop.xdotool(move_to(pixel) + " click 1"); }

void WindowTest::hold(Point pixel) const { desktop.xdotool(move_to(pixel) + " mousedown 1"); }

void WindowTest::release(Point pixel) const { desktop.xdotool(move_to(pixel) + " mouseup 1"); }

void WindowTest::drag(Point from, Point to) const {
  desktop.xdotool(fmt::format("{} mousedown 1 {} {} mouseup 1", move_to(from),
                              move_to((from + to) * 0.5), move_to(to)));
}

void WindowTest::step() {
  const std::string next = fmt::format("{:.2f}", std::stod(value("time")) + 0.1);
  click("step");
  wait_for("time", next);
}

std::string WindowTest::run_to_the_end() {
  click("speed", 0.99);
  click("play");
  wait_for("finished", "true");
  return value("state_hash");
}

std::string WindowTest::summary_of(const std::string& file) const {
  const Ended ended = footfall({"run", file, "--out", "out"});
  EXPECT_EQ(ended.status, 0) << ended.errors;
  return read_file(out / "summary.json");
}

}  // namespace footfall::test
