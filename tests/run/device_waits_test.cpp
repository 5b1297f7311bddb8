// How often a whole run waits for its back end, report included.

#include <gtest/gtest.h>

#include "footfall/run.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

// Over the second ten seconds, which leaves out the start and the end.
double waits_a_second(const std::string& scene, const std::string& model = "headway") {
  const TemporaryFolder folder;
  const auto waits_until = [&](const std::string& time) {
    RunOptions options;
    options.out = folder.path() / "out";
    options.backend = Backend::kCpu;
    options.scene.overrides = {"simulation.max_time=" + time, "simulation.model=" + model};
    const RunReport report = run_scene(source_path(scene), options);
    EXPECT_FALSE(report.evacuation_time);
    EXPECT_GT(report.host_seconds, 0);
    return static_cast<double>(report.device_waits);
  };
  return (waits_until("20") - waits_until("10")) / 10;
}

TEST(DeviceWaits, AreOneASecondWithChoiceSourcesAndOwnGoals) {
  for (const std::string name : {"hall", "station", "market"}) {
    EXPECT_NEAR(waits_a_second("scenes/" + name + ".toml"), 1, 0.11) << name;
  }
}

TEST(DeviceWaits, AreTwoASecondUnderTheContinuumModel) {
  EXPECT_NEAR(waits_a_second("scenes/hall.toml", "continuum"), 2, 0.11);
}

}  // namespace
}  // namespace footfall::test
