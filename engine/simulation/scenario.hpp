// A simulation together with its events.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "engine/simulation/simulation.hpp"

namespace footfall::engine {

// An event with the people whom it brings.
struct PendingEvent {
  Event event;
  std::vector<Person> newcomers;
};
using PendingEvents = std::deque<std::shared_ptr<const PendingEvent>>;

// Goes through events that are to follow the scene and its model, and places their crowds, so that
// a fault shows before the run. Throws InputError.
PendingEvents prepare_events(std::span<const Event> events, const Scene& scene,
                             std::shared_ptr<const Model> model,
                             std::vector<std::string>& warnings);

// A simulation with its events. Nothing depends on an event before it happens, so one that is added
// during a run has the same effect as if the scene had held it from the start. A copy is a
// snapshot.
class Scenario {
 public:
  Scenario(const Scene& scene, std::shared_ptr<const Model> model, std::span<const Person> people,
           PendingEvents pending_events, std::shared_ptr<kernels::Backend> backend);

  // Goes on from what `save` wrote of a run that began with the same arguments. Throws InputError.
  Scenario(const Scene& scene, std::shared_ptr<const Model> model, std::span<const Person> people,
           PendingEvents pending_events, std::shared_ptr<kernels::Backend> backend,
           const Archive& archive);

  // Only for a run that has kept to its scene's events and focus.
  void save(const Archive& archive) const { simulation_.save(archive, *scene_); }

  // Takes a step, and then the events that are due. Throws InputError as Simulation::change does.
  void step();

  // Replaces the events to come, and takes any that is due. If the first throws, nothing changes.
  void reschedule(const PendingEvents& pending_events);

  // Adds areas to the scene's focus, in place of the last ones. No event records them, so the run
  // then departs from its scene.
  void focus_on(const std::vector<Zone>& areas);
  [[nodiscard]] bool has_departed() const { return has_departed_; }

  // Everyone is out and no more are due, or max_time is reached.
  [[nodiscard]] bool finished() const;

  void retire() { simulation_.retire(); }

  // With the people of events to come, as not yet appeared.
  [[nodiscard]] Outcome outcome() const;

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  // As events have left it. It lists none itself.
  [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return scene_; }
  [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }
  [[nodiscard]] const PendingEvents& to_come() const { return to_come_; }

 private:
  std::unique_ptr<State> restore(std::size_t people, PendingEvents& pending_events,
                                 std::shared_ptr<kernels::Backend> backend, const Archive& archive);
  void take(const PendingEvent& pending);
  void apply_due(PendingEvents& pending_events);

  std::shared_ptr<const Scene> scene_;
  std::shared_ptr<const Model> model_;
  Simulation simulation_;
  PendingEvents to_come_;
  bool has_departed_ = false;
};

}  // namespace footfall::engine
