#include <string>

#include "engine/run/doctor/gpu_check.hpp"
#include "kernels/buffer.hpp"
#include "tests/cuda_check/gpu_check_fixture.hpp"

namespace footfall::cuda_check {
namespace {

using testing::HasSubstr;
using testing::Not;

class Doctor : public GpuCheckTest {
 protected:
  bool diagnose(const engine::GpuCheck& with) {
    report.clear();
    return engine::diagnose(with, [this](std::string_view line) { (report += line) += '\n'; });
  }

  [[nodiscard]] std::optional<engine::GpuVerdict> remembered() const {
    return check.cache.recall(kernels::list_gpus().at(0));
  }

  std::string report;
};

TEST_F(Doctor, FindsThatEveryStageAndSceneAgrees) {
  reset_device({.backwards = true});
  check.full = {40, 301, 4};
  EXPECT_TRUE(diagnose(check)) << report;
  EXPECT_THAT(report, HasSubstr("cuda: GPU 0 is " + kernels::list_gpus().at(0).name));
  EXPECT_THAT(report, HasSubstr("stage blend delays"));
  EXPECT_THAT(report, Not(HasSubstr(" 0 values")));
  EXPECT_THAT(report, HasSubstr("301 people agree after 4 steps"));
  EXPECT_EQ(activity().bytes_held, 0);
}

TEST_F(Doctor, ComparesAfreshAndReplacesTheVerdict) {
  ASSERT_TRUE(diagnose(check));
  EXPECT_FALSE(diagnose(faulty()));
  EXPECT_THAT(report, HasSubstr("stage \"steer\" differs"));
  EXPECT_TRUE(remembered().value().difference);
  EXPECT_TRUE(diagnose(check));
  EXPECT_FALSE(remembered().value().difference);
}

TEST_F(Doctor, AFailureWithdrawsASuccessButNotADifference) {
  reset_device({.memory_bytes = 1000});
  check.cache.remember(kernels::list_gpus().at(0), {});
  EXPECT_FALSE(diagnose(check));
  EXPECT_THAT(report, HasSubstr("too little memory"));
  EXPECT_FALSE(remembered());

  check.cache.remember(kernels::list_gpus().at(0), {"a bit"});
  EXPECT_FALSE(diagnose(check));
  EXPECT_EQ(remembered().value().difference, "a bit");
}

TEST_F(Doctor, AcceptsNoGpuButNotOneThatCannotRun) {
  reset_device({.driver = 0});
  EXPECT_TRUE(diagnose(check));
  EXPECT_THAT(report, HasSubstr("no NVIDIA driver"));
  reset_device({.has_kernel_image = false});
  EXPECT_FALSE(diagnose(check));
  EXPECT_THAT(report, HasSubstr("no code for the GPU"));
}

struct Victim {
  void* value;
  std::string name;
};

// One value that each stage writes.
struct VictimOf {
  Victim operator()(const kernels::SortPeople& it) const { return {it.order + 3, "order[3]"}; }
  Victim operator()(const kernels::Gather& it) const { return {it.to.pace + 2, "pace[2]"}; }
  Victim operator()(const kernels::FindDesiredDirection& it) const {
    return {it.intents.slip + 4, "slip[4]"};
  }
  Victim operator()(const kernels::Steer& it) const {
    return {it.people.stall_time + 5, "stall_time[5]"};
  }
  Victim operator()(const kernels::Operate& it) const {
    return {&it.fixtures.gate_states->served, "gate_states[2]"};
  }
  Victim operator()(const kernels::Claim& it) const {
    return {it.fixtures.claims + 1, "claims[1]"};
  }
  Victim operator()(const kernels::Move& it) const { return {it.people.y + 6, "people.y[6]"}; }
  Victim operator()(const kernels::MarkTileDemand& it) const { return {it.demand, "demand[0]"}; }
  Victim operator()(const kernels::Choose& it) const { return {it.bound + 1, "bound[1]"}; }
  Victim operator()(const kernels::Splat& it) const { return {it.crowding.sums + 7, "sums[7]"}; }
  Victim operator()(const kernels::BlendDelays& it) const {
    return {it.crowding.delays + 8, "delays[8]"};
  }
  Victim operator()(const kernels::ClearTiles& it) const {
    return {&it.work.fields.flows[9].cost, "flows.cost[9]"};
  }
  Victim operator()(const kernels::RelaxTiles& it) const {
    return {&it.work.fields.flows[12].cost, "flows.cost[12]"};
  }
  Victim operator()(const kernels::TakeCensus& it) const {
    return {&it.areas.readings->followed, "readings[1]"};
  }
  Victim operator()(const kernels::WatchRooms& it) const {
    return {it.last_occupied, "last_occupied[0]"};
  }
  Victim operator()(const kernels::DirectTiles& it) const {
    return {&it.work.fields.flows[1023].y, "flows.y[1023]"};
  }
  Victim operator()(const kernels::PackInstances& it) const {
    return {&it.instances[2].y, "instances.y[2]"};
  }
  Victim operator()(const kernels::Behave& it) const {
    return {it.around.intents.speed, "speed[0]"};
  }
  Victim operator()(const kernels::SplatVelocities& it) const {
    return {&it.velocity_field.sums[10].flux_y, "flux_y[10]"};
  }
  Victim operator()(const kernels::BlendVelocities& it) const {
    return {it.velocity_field.nodes[11].side_costs + 2, "side_costs[11]"};
  }
  Victim operator()(const kernels::RefineSegments& it) const {
    return {it.corners + 1, "corners[1]"};
  }
  Victim operator()(const kernels::FinishPaths& it) const { return {it.corners + 2, "corners[2]"}; }
  Victim operator()(const kernels::PullChannels& it) const { return {it.bends + 1, "bends[1]"}; }
  Victim operator()(const kernels::FollowPaths& it) const {
    return {&it.followers.followers[3].stop, "followers.stop[3]"};
  }
  Victim operator()(const kernels::FindClosures& it) const {
    return {&it.fixtures.situations[1].heard, "situations[5]"};
  }
  Victim operator()(const kernels::Breathe& it) const {
    return {&it.fixtures.doses->most_extinction, "doses[1]"};
  }
  Victim operator()(const kernels::Notice& it) const { return {it.at_rest, "at_rest[0]"}; }
  Victim operator()(const kernels::RecallSmoke& it) const { return {it.known + 5, "known[5]"}; }
  // The stages that take the place of Steer.
  Victim operator()(const auto& it) const {
    return {it.around.people.stall_time + 5, "stall_time[5]"};
  }
};

template <typename Stage>
void expect_to_be_named() {
  std::string victim_name;
  const auto make_gpu = test::tampering_with<Stage>(
      kernels::make_cuda_backend, [&](kernels::Backend& backend, const Stage& stage) {
        const Victim victim = VictimOf()(stage);
        test::flip_lowest_bit(backend, victim.value);
        victim_name = victim.name;
      });
  const std::string found = engine::compare_with_cpu(make_gpu, {30, 9, 1}).difference.value_or("");
  EXPECT_THAT(found,
              testing::StartsWith(std::string("stage \"") + Stage::kInfo.name + "\" differs"));
  EXPECT_THAT(found, HasSubstr(victim_name + " is "));
}

TEST_F(Doctor, NamesAnyStageThatIsOutByOneBit) {
  []<typename... Stages>(const std::variant<Stages...>& /*any*/) {
    (expect_to_be_named<Stages>(), ...);
  }(kernels::Stage());
}

}  // namespace
}  // namespace footfall::cuda_check
