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
    {"cuda_check/scenes/choice", "", "d1c9972e5fb7055f"},
    {"cuda_check/scenes/counterflow", "", "e05f4e086569cf72"},
    {"cuda_check/scenes/crush", "", "5544c3fcaa7dfe5f"},
    {"cuda_check/scenes/events", "", "ab55eb0bf7027de6"},
    {"cuda_check/scenes/focus", "", "5d64e009319e7bd5"},
    {"cuda_check/scenes/funnel", "", "e7188ea267e93426"},
    {"cuda_check/scenes/open-room", "", "c96094f9f283bd39"},
    {"cuda_check/scenes/own-goals", "", "9a03eeed3d1ad9b8"},
    {"cuda_check/scenes/planners", "", "3657fae4d4020351"},
    {"cuda_check/scenes/queue", "", "32855ca0dc148ca6"},
    {"cuda_check/scenes/storeys", "", "c38666ff4ed3ba5f"},
    {"cuda_check/scenes/two-floors", "", "127d58355fab82b8"},
    {"cuda_check/scenes/walls", "", "237a820a0b43d840"},
    {"cuda_check/scenes/counterflow", "simulation.model=orca", "e12dc8617149e40b"},
    {"cuda_check/scenes/counterflow", "model.direction_weight=2", "748d0b355d144dc0"},
    {"cuda_check/scenes/storeys", "simulation.model=social-force", "c4992af6995651f0"},
    {"cuda_check/scenes/queue", "simulation.model=continuum", "16362ef299be8d80"},
    {"cuda_check/scenes/choice", "simulation.profile=measured", "f4c0df603a47d2c4"},
    {"cuda_check/scenes/own-goals", "simulation.routing=shortest", "e0347982c4e94e6f"},
    {"simulation/fair", "", "30ba676422932be4"},
    {"simulation/fair", "simulation.model=orca", "78082822c971b6d3"},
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
