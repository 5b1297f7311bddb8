#pragma once

#include <gmock/gmock.h>

#include <string>

#include "engine/run/session/session.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {

// A hall with an exit at each end and a wall in the middle, whose plan is in a file of its own.
class SessionFixture : public testing::Test {
 protected:
  static constexpr std::string_view kText = R"toml(# A hall.
format = 1

[simulation]
max_time = 90  # seconds

[[floor]]
name = "ground"
file = "plan.wkt"

[[exit]]
name = "west"
area = """
POLYGON ((0 4, 0.5 4,
          0.5 6, 0 6, 0 4))"""

[[exit]]
name = "=east \"B\""
area = "POLYGON ((29.5 4, 30 4, 30 6, 29.5 6, 29.5 4))"

# They stand anywhere.
[[crowd]]
name = "staff"
count = 120
radius = { uniform = [0.18, 0.2] }
)toml";

  SessionFixture() {
    folder.write("plan.wkt",
                 "POLYGON ((0 0, 30 0, 30 10, 0 10, 0 0), (14 2, 16 2, 16 8, 14 8, 14 2))");
  }

  std::filesystem::path write_scene(const std::string& appended = {}) {
    return folder.write("hall.toml", std::string(kText) + appended);
  }

  engine::Session open(const std::string& appended = {}, const SceneOptions& options = {}) {
    return {write_scene(appended), options, Backend::kCpu};
  }

  RunReport run(const std::filesystem::path& scene, bool trajectories = false) {
    RunOptions options;
    options.out = folder.path() / "out";
    options.backend = Backend::kCpu;
    options.trajectories = trajectories;
    return run_scene(scene, options);
  }

  static void step_to(engine::Session& session, std::int64_t step) {
    while (!session.finished() && session.steps() < step) session.step();
  }

  static std::string final_hash(engine::Session& session) {
    step_to(session, INT32_MAX);
    return session.state_hash();
  }

  static engine::Ring box(double left, double bottom, double right, double top) {
    return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
  }

  TemporaryFolder folder;
};

}  // namespace footfall::test
