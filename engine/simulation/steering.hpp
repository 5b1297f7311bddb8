// The steering stages of a run, by the scene's model.
#pragma once

#include <span>
#include <vector>

#include "engine/simulation/model.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {

class Archive;
struct CrowdState;

// Whether a run must keep a kernels::Motion for each person.
bool needs_motions(const Model& model, const Settings& settings);

// What behaviours and the models other than headway carry from step to step. It holds nothing in a
// run that uses none of them. A copy is a snapshot.
class Steering {
 public:
  explicit Steering(kernels::Backend& backend);

  // After any change to the state's model or people, or to the settings.
  void fit_to(const CrowdState& state, const Settings& settings);

  // Runs the stages that turn routes into velocities.
  void steer(const CrowdState& state, const Parameters& parameters,
             const kernels::Fixtures& fixtures) const;

  // Null where the run needs none.
  [[nodiscard]] kernels::Motion* motions() const {
    return motion_count_ > 0 ? motions_.data() : nullptr;
  }

  void archive(const Archive& archive, const CrowdState& state, const Settings& settings);

 private:
  void start_motions(const CrowdState& state);
  void load_behaviours(const CrowdState& state);

  kernels::Buffer<kernels::Behaviours> behaviours_;
  kernels::Buffer<kernels::Vec2> corners_;

  // By id.
  kernels::Buffer<kernels::Motion> motions_;
  kernels::Buffer<kernels::BehaviourState> behaviour_states_;
  kernels::Buffer<std::int32_t> crowds_;
  std::size_t motion_count_ = 0;
  std::size_t behaviour_count_ = 0;
};

}  // namespace footfall::engine
