// Times the window's frames and edits, for the tables of docs/performance.md.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <thread>

#include "render/drawing/text.hpp"
#include "render/gl/offscreen.hpp"
#include "render/window/workspace.hpp"

namespace footfall::bench {
namespace {

namespace fs = std::filesystem;
using engine::Point;
using render::Clock;
using render::seconds_since;

constexpr double kSecondsOfFrames = 5;
constexpr double kDensity = 2;
constexpr double kAspect = 1.7;

constexpr const char* kField = R"toml(format = 1
name = "Field"
simulation = {{ routing = "shortest" }}
floor = [{{ name = "ground", walkable = "POLYGON ((0 0, {0} 0, {0} {1}, 0 {1}, 0 0))" }}]
exit = [{{ name = "west", area = "POLYGON ((0 0, 1 0, 1 2, 0 2, 0 0))" }}]
crowd = [{{ name = "all", count = {2} }}]
)toml";

// A whole window with its panels, drawn where no display is needed.
class Window {
 public:
  explicit Window(const fs::path& scene) {
    workspace_.dialogs.open(scene);
    while (workspace_.run.is_loading()) draw_after(std::chrono::milliseconds(100));
    if (!workspace_.run.now->is_loaded()) throw std::runtime_error(workspace_.run.now->load_error);
    draw_after({});
  }

  render::Workspace& workspace() { return workspace_; }

  double frames_a_second(bool is_playing) {
    workspace_.run.controls.is_playing = is_playing;
    for (int i = 0; i < 3; ++i) draw_after(std::chrono::milliseconds(300));
    const Clock::time_point start = Clock::now();
    int frames = 0;
    for (; seconds_since(start) < kSecondsOfFrames; ++frames) draw_after({});
    return frames / seconds_since(start);
  }

 private:
  void draw_after(Clock::duration pause) {
    std::this_thread::sleep_for(pause);
    workspace_.receive(player_.latest());
    render::draw_screen(workspace_, gui_, picture_, kSize, {});
    glFinish();
  }

  static constexpr render::WindowSize kSize = {1440, 900, 1};
  render::gl::Canvas canvas_{kSize.width, kSize.height};
  render::Gui gui_;
  render::Picture picture_;
  render::Player player_{{}, Backend::kAuto, [] {}};
  render::Workspace workspace_{player_};
};

void print_frame_rates(Window& window, double pixels_per_metre) {
  render::Workspace& workspace = window.workspace();
  workspace.view.zoom(pixels_per_metre / workspace.view.camera.pixels_per_metre(),
                      workspace.view.camera.middle_pixel());
  const double paused = window.frames_a_second(false);
  const double playing = window.frames_a_second(true);

  const engine::Frame& frame = workspace.run.now->frame();
  const auto in_view =
      std::ranges::count_if(frame.instances, [&](const engine::Instance& instance) {
        return instance.radius > 0 &&
               render::holds(workspace.view.camera.visible(),
                             frame.origins[0] + Point{instance.x, instance.y});
      });
  constexpr std::array kDetails = {"Density image", "Discs", "Bodies with headings"};
  fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.2f} |\n", render::grouped(frame.people),
             render::grouped(in_view), kDetails[static_cast<int>(detail_at(workspace.view.camera))],
             paused, playing, workspace.run.now->achieved_speed);
  std::fflush(stdout);
}

void measure_frames() {
  const render::gl::OffscreenContext context;
  fmt::print("{}\n\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  fmt::print("| People | In view | Drawn as | Frames/s, paused | Frames/s, playing | Pace |\n");
  const fs::path scene =
      fs::temp_directory_path() / fmt::format("footfall-field-{}.toml", getpid());
  const auto measure = [&](int people, std::initializer_list<double> scales) {
    const double height = std::round(std::sqrt(people / kDensity / kAspect));
    std::ofstream(scene) << fmt::format(kField, std::round(height * kAspect), height, people);
    Window window(scene);
    for (const double scale : scales) print_frame_rates(window, scale);
  };
  measure(100'000, {3.5, 2.2, 20});
  measure(1'000'000, {1.1, 20});
  fs::remove(scene);
}

// Walls of 10 m through people from all over the crowd, each undone before the next.
void time_edits(engine::Session& session) {
  constexpr int kEdits = 12;
  const engine::Frame frame = session.frame();
  std::vector<Point> places;
  for (const engine::Instance& instance : frame.instances) {
    if (instance.radius > 0) places.push_back(frame.origins[0] + Point{instance.x, instance.y});
  }
  std::ranges::sort(places, {}, &Point::x);

  std::vector<double> edits;
  std::vector<double> with_steps;
  for (std::size_t i = 0; i < kEdits; ++i) {
    const Point place = places[(places.size() - 1) * i / (kEdits - 1)];
    const double angle = std::numbers::pi * static_cast<double>(i) / 5;
    const Point half = Point{std::cos(angle), std::sin(angle)} * 5;
    const Clock::time_point start = Clock::now();
    session.edit(engine::DrawObstacle{0, render::wall_outline(place - half, place + half, 0.2)});
    edits.push_back(seconds_since(start) * 1e3);
    session.step();
    with_steps.push_back(seconds_since(start) * 1e3);
    session.undo();
  }
  std::ranges::sort(edits);
  std::ranges::sort(with_steps);
  fmt::print("| {:.0f} s | {} | {:.0f} | {:.0f} | {:.0f} | {:.0f} |\n", frame.time,
             render::grouped(std::ssize(places)), edits[kEdits / 2], edits.back(),
             with_steps[kEdits / 2], with_steps.back());
  std::fflush(stdout);
}

void measure_edits() {
  const char* configured = std::getenv("FOOTFALL_DATA");
  const fs::path scene = fs::path(FOOTFALL_SOURCE_DIR) /
                         (configured != nullptr ? configured : "../shared") /
                         "scenes/event-site.toml";
  if (!fs::exists(scene)) return fmt::print("Skipped the edits: there is no {}\n", scene.string());

  engine::Session session(scene, {}, Backend::kAuto);
  fmt::print(
      "| Time | Inside | Edit, median ms | Worst | With the next step, median ms | Worst |\n");
  for (const double time : {0, 300, 600, 1200, 1800}) {
    while (static_cast<double>(session.steps()) * session.scene()->settings.dt < time - 1e-6) {
      session.step();
    }
    time_edits(session);
  }
}

}  // namespace
}  // namespace footfall::bench

int main(int argc, char** argv) {
  const std::string_view part = argc > 1 ? argv[1] : "";
  if (argc > 2 || (argc == 2 && part != "frames" && part != "edits")) {
    std::fputs("Usage: footfall-view-bench [frames|edits]\n", stderr);
    return 2;
  }
  try {
    if (part != "edits") footfall::bench::measure_frames();
    if (part != "frames") footfall::bench::measure_edits();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
