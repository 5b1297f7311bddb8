// Events, snapshots and all that a viewer reads, on the CUDA sources.

#include "engine/run/session/session.hpp"

#include <gmock/gmock.h>

#include <tuple>

#include "engine/run/session/inspection.hpp"
#include "engine/simulation/state.hpp"
#include "tests/cuda_check/runtime/device.hpp"
#include "tests/support/files.hpp"

namespace footfall::cuda_check {
namespace {

using engine::Instance;
using engine::Session;

auto as_tuples(const std::vector<Instance>& instances) {
  std::vector<std::tuple<std::uint32_t, float, float, float, float, int>> tuples;
  tuples.reserve(instances.size());
  for (const Instance& it : instances) {
    tuples.emplace_back(it.person, it.x, it.y, it.radius, it.speed, it.crowd);
  }
  return tuples;
}

class SessionParity : public testing::Test {
 protected:
  explicit SessionParity(const std::string& scene = "events.toml")
      : cpu(open(scene, footfall::Backend::kCpu)), cuda(open(scene, footfall::Backend::kCuda)) {}

  static Session open(const std::string& scene, footfall::Backend backend) {
    if (backend == footfall::Backend::kCuda) reset_device({});
    return {test::source_path("tests/cuda_check/scenes/" + scene), {}, backend};
  }

  void run_to(std::int64_t step) {
    for (Session* session : {&cpu, &cuda}) {
      while (session->steps() < step) session->step();
    }
    EXPECT_EQ(cuda.state_hash(), cpu.state_hash()) << "after step " << step;
    EXPECT_EQ(as_tuples(cuda.frame().instances), as_tuples(cpu.frame().instances));
  }

  void TearDown() override { EXPECT_THAT(faults(), testing::IsEmpty()); }

  Session cpu;
  Session cuda;
};

TEST_F(SessionParity, EveryKindOfEvent) {
  for (const int step : {0, 15, 32, 45, 60, 93, 140}) run_to(step);
  EXPECT_EQ(cuda.frame().people, 140);
  EXPECT_EQ(exit_counts(cuda.simulation()), exit_counts(cpu.simulation()));
  EXPECT_THAT(exit_counts(cuda.simulation()), testing::Each(testing::Gt(0)));
}

class StoreysParity : public SessionParity {
 protected:
  StoreysParity() : SessionParity("storeys.toml") {}
};

TEST_F(StoreysParity, FlightsLiftsGatesJourneysAndSmoke) {
  for (int step = 1; step <= 300 && !HasFailure(); step += 23) run_to(step);
  const engine::Outcome outcome = cuda.simulation().outcome();
  EXPECT_THAT(outcome.door_passes, testing::Each(testing::Gt(3)));
  EXPECT_EQ(outcome.people[45].status, engine::Status::kArrived) << "a wheelchair took the lift";
  EXPECT_GT(outcome.people[0].exposure + outcome.people[45].exposure, 0);
}

TEST_F(StoreysParity, EachModelInTurnAndThenADirectionMap) {
  using enum engine::SteeringModel;
  int step = 3;
  for (const engine::SteeringModel model : {kSocialForce, kOrca, kContinuum, kHeadway}) {
    run_to(step);
    for (Session* session : {&cpu, &cuda}) session->edit(engine::ChooseModel{model});
    step += model == kContinuum ? 6 : 15;
  }
  engine::Parameters parameters = cpu.scene()->settings.parameters;
  parameters.direction_weight = 2;
  for (Session* session : {&cpu, &cuda}) session->edit(engine::TuneParameters{parameters});
  run_to(step + 10);
}

class FocusParity : public SessionParity {
 protected:
  FocusParity() : SessionParity("focus.toml") {}
};

TEST_F(FocusParity, PeopleLeaveTheSlotsAndComeBack) {
  for (const int step : {0, 25, 43}) run_to(step);
  for (Session* session : {&cpu, &cuda}) {
    session->focus_on({{"view", 0, {{{{12, 1}, {13, 1}, {13, 2}}}}}});
  }
  for (const int step : {43, 60, 90}) run_to(step);
  EXPECT_THAT(cuda.frame().out_of_focus, testing::ElementsAre(testing::Gt(0)));
  EXPECT_GT(cuda.frame().arrived, 0);
}

TEST_F(SessionParity, AnUndoneEditAndALookInside) {
  run_to(20);
  cuda.edit(engine::DrawObstacle{0, {{1, 1}, {2, 1}, {2, 5}}});
  cuda.step();
  EXPECT_EQ(cuda.undo(), 20);
  run_to(40);

  const std::vector<Instance> instances = cpu.frame().instances;
  EXPECT_EQ(target_exits(cuda.simulation(), instances), target_exits(cpu.simulation(), instances));
  const std::uint32_t person = instances[instances.size() / 2].person;
  EXPECT_EQ(report_person(cuda.simulation(), person).value().field_way,
            report_person(cpu.simulation(), person).value().field_way);

  const engine::Frame frame = cuda.frame(true);
  EXPECT_TRUE(frame.instances.empty());
  EXPECT_EQ(as_tuples(kernels::download(*cuda.simulation().state().backend,
                                        frame.device_instances.get(), frame.instance_count)),
            as_tuples(instances));
}

}  // namespace
}  // namespace footfall::cuda_check
