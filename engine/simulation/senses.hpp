// What the people of a run breathe, see and find out.
#pragma once

#include <optional>

#include "engine/simulation/air/smoke_memory.hpp"

namespace footfall::engine {

struct CrowdState;

// It runs the stages that fill their kernels::Dose and kernels::Situation. In a scene that needs
// neither it holds and does nothing.
class Senses {
 public:
  explicit Senses(kernels::Backend& backend) : memory_(backend), device_at_rest_(backend) {}

  // At the start, and whenever the state has another model.
  void fit_to(const CrowdState& state);

  // In each step, once people are sorted.
  void take_step(const CrowdState& state, const kernels::Fixtures& fixtures,
                 const kernels::PathFollowers& followers);

  // At a readback, before the router's own survey. It does not wait.
  void survey(const CrowdState& state, const Router& router, const kernels::Fixtures& fixtures,
              const kernels::PathFollowers& followers, const Parameters& parameters);
  // Must follow a survey.
  KnownSmoke read();

  // Those who were overcome or in a refuge by then, and so will never arrive.
  [[nodiscard]] std::int32_t at_rest() const { return at_rest_; }

  void archive(const Archive& archive, const CrowdState& state);

 private:
  std::optional<AirReader> air_;
  SmokeMemory memory_;
  std::int32_t at_rest_ = 0;
  kernels::Fetched<std::uint32_t> counted_;
  kernels::Buffer<std::uint32_t> device_at_rest_;
};

}  // namespace footfall::engine
