// The interface of the simulation: compile a scene, and step a run.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/scene/population/population.hpp"
#include "engine/scene/scene.hpp"
#include "engine/simulation/outcome.hpp"
#include "kernels/backends.hpp"
#include "kernels/buffer.hpp"

// Work is spread over the calling thread's TBB arena.
namespace footfall::engine {

// All that follows from a scene whatever the seed. Read-only, so runs may share it.
struct Model;

// Throws InputError.
std::shared_ptr<const Model> compile(const Scene& scene);

// The same for a scene that events have changed, rebuilding only the tiles that they touch.
std::shared_ptr<const Model> revise(const Scene& scene, const Model& earlier);

// The same for a scene in which only doors have been opened or shut. It is the earlier model if no
// wall has come or gone by that.
std::shared_ptr<const Model> with_switched_doors(const Scene& scene,
                                                 const std::shared_ptr<const Model>& earlier);

// The same for a scene that has only gained crowds. A few people keep the earlier navigation.
std::shared_ptr<const Model> with_new_crowds(const Scene& scene, const Model& earlier);

// Whether the model serves as it is. Some settings decide how far people see.
bool admits_settings(const Model& model, const Settings& settings);

std::span<const std::string> model_warnings(const Model& model);

// `populate`, with the model deciding who can leave.
Population populate(const Scene& scene, const Model& model, std::uint64_t seed,
                    std::size_t first_crowd = 0);

class Archive;
struct State;

// The people and routes of a run. A Scenario adds its events.
class Simulation {
 public:
  // Given the model's scene, it heeds the seed and the focus there.
  Simulation(std::shared_ptr<const Model> model, std::span<const Person> people,
             std::shared_ptr<kernels::Backend> backend, const Scene* scene = nullptr);
  explicit Simulation(std::unique_ptr<State> state);
  ~Simulation();
  // The copy shares the back end, and runs on as the original would.
  Simulation(const Simulation& other);
  Simulation& operator=(const Simulation&) = delete;

  // Advances by dt. On a GPU it may return before the step is done.
  void step();

  // Goes on with the scene's parameters, routing and gates, on the same model or its revision, and
  // with more people, whose times count from now. Throws InputError, having changed nothing, if new
  // walls leave someone no ground.
  void change(const Scene& scene, std::shared_ptr<const Model> model,
              std::span<const Person> newcomers = {});

  // From now on, people are exact only near these areas, or everywhere if there are none. The
  // scene is as it now stands.
  void refocus(const Scene& scene, std::vector<Zone> focus);

  // Returns once every step is done.
  void wait() const;

  [[nodiscard]] std::int64_t steps() const;

  // Counted about once a simulated second, so it and `finished` may lag by that much.
  [[nodiscard]] std::int64_t arrived() const;

  // Everyone is out, sheltered or overcome, or max_time is reached.
  [[nodiscard]] bool finished() const;

  // Those inside now and in focus, by ascending index. Neither this nor `outcome` changes the run.
  [[nodiscard]] std::vector<Pose> poses() const;
  // Gives back the memory that only steps need. Outcomes and poses can still be read.
  void retire();

  [[nodiscard]] Outcome outcome() const;

  // In the back end's memory, one for each of `state().slots.count`.
  [[nodiscard]] kernels::Buffer<kernels::Instance> instances() const;

  // For a checkpoint. The scene is as it now stands.
  void save(const Archive& archive, const Scene& scene) const;

  [[nodiscard]] const State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace footfall::engine
