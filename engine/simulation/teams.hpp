// Teams who fetch the people that need help, bring them to safety, and return for the next.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/simulation/guidance/guidance.hpp"
#include "engine/simulation/traffic.hpp"

namespace footfall::engine {

// The host gives the orders at each readback. A helper walks to their client as to a goal of their
// own, and then on the client's route, in the client's group and at the client's speeds. In a run
// without teams it holds and does nothing.
class Teams {
 public:
  // Once they are in the state, as its last people.
  void add_people(const CrowdState& state, const Traffic& traffic,
                  std::span<const Person> newcomers);

  // The first of the legs that a helper is on in a model, unless those are their own.
  [[nodiscard]] std::optional<int> first_leg_of(const CrowdState& state, std::uint32_t id,
                                                const Model& model) const;
  // Once the state has moved to another model, in which routes are found afresh.
  void forget_routes();

  struct Roll {
    kernels::HostView<std::uint32_t> keys, ids, tags;
    kernels::HostView<float> x, y, goals, costs_to_go;
    kernels::HostView<std::int32_t> start_steps;
    kernels::HostView<kernels::Trip> trips;
    kernels::HostView<kernels::Situation> situations;
    kernels::HostView<kernels::Dose> doses;
    kernels::HostView<kernels::Arrival> arrivals;
  };
  // Fetches where everyone is, with no wait; nothing once there is no work left.
  [[nodiscard]] std::optional<Roll> call_roll(const CrowdState& state,
                                              const Traffic& traffic) const;
  void direct(CrowdState& state, const Traffic& traffic, Guidance& guidance, const Roll& roll);

  void archive(const Archive& archive, const CrowdState& state);

 private:
  enum class Task : std::int32_t { kFree, kFetching, kBeside, kEscorting, kOffDuty };
  enum class Need : std::int32_t { kWaiting, kAwaiting, kMoving, kMet };

  struct Helper {
    std::uint32_t id;
    Task task;
    std::int32_t client;  // into clients_, or kNone
    float radius;         // m
    float speed;          // their own, as in kernels::Trip
    float speed_down;
    float speed_up;
  };
  struct Client {
    std::uint32_t id;
    Need need;
    std::int32_t ready_step;   // they are not moved before
    std::int32_t preparation;  // steps
    float radius;              // m
    float speed;               // m/s
  };
  // A helper who has found no way to a client.
  struct Failure {
    std::int32_t helper;
    std::int32_t client;
  };
  class Dispatch;

  [[nodiscard]] bool is_over() const;

  std::vector<Helper> helpers_;  // by ascending id, as are the next
  std::vector<Client> clients_;
  std::vector<Failure> failures_;
  bool has_new_model_ = false;
};

}  // namespace footfall::engine
