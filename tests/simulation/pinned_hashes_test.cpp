// Results that a change to the code's structure must leave as they are. A change to the model puts
// its new hashes here, and says in the changelog that results change.

#include <gtest/gtest.h>

#include "tests/support/files.hpp"
#include "tests/support/play.hpp"

namespace footfall::test {
namespace {

struct Pin {
  std::string scene;
  std::string override;
  std::string state_hash;
};

const std::vector<Pin> kPins{
    {"cuda_check/scenes/choice", "", "8c73cde00727e3f8"},
    {"cuda_check/scenes/counterflow", "", "feb3c52900f7b911"},
    {"cuda_check/scenes/crush", "", "dbc35413f6ce0550"},
    {"cuda_check/scenes/events", "", "0041d48eb91e353c"},
    {"cuda_check/scenes/fire", "", "903e2b4ff3a7f8e2"},
    {"cuda_check/scenes/focus", "", "8b2cd2ea43c31a87"},
    {"cuda_check/scenes/funnel", "", "0585bdb1036cc5f9"},
    {"cuda_check/scenes/open-room", "", "5cec940b8b9ed258"},
    {"cuda_check/scenes/own-goals", "", "e2b44717b0cf7409"},
    {"cuda_check/scenes/planners", "", "f03f370cb8a95e84"},
    {"cuda_check/scenes/queue", "", "e1c2c3e78f1534a9"},
    {"cuda_check/scenes/storeys", "", "b7e48c73128b189b"},
    {"cuda_check/scenes/two-floors", "", "af159493f892b468"},
    {"cuda_check/scenes/walls", "", "635271eef31f7e75"},
    {"cuda_check/scenes/counterflow", "simulation.model=orca", "e12dc8617149e40b"},
    {"cuda_check/scenes/counterflow", "model.direction_weight=2", "e9573a115cf27649"},
    {"cuda_check/scenes/storeys", "simulation.model=social-force", "ac430834b984e881"},
    {"cuda_check/scenes/queue", "simulation.model=continuum", "ec813561fd44f223"},
    {"cuda_check/scenes/choice", "simulation.profile=measured", "075ba32c21449110"},
    {"cuda_check/scenes/own-goals", "simulation.routing=shortest", "5b4816a77530453c"},
    {"simulation/fair", "", "e27a75aa14a34b76"},
    {"simulation/fair", "simulation.model=orca", "cabf6331ffe4c852"},
};

TEST(PinnedHashes, AreUnchanged) {
  for (const Pin& pin : kPins) {
    const std::vector overrides(pin.override.empty() ? 0 : 1, pin.override);
    const engine::Scene scene =
        engine::read_scene(source_path("tests/" + pin.scene + ".toml"), overrides);
    EXPECT_EQ(play_out(start_scenario(scene)).state_hash, pin.state_hash)
        << pin.scene << " " << pin.override;
  }
}

}  // namespace
}  // namespace footfall::test
