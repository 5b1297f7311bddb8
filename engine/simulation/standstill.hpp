// Ends a run in which nobody else can get out.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/simulation/scenario.hpp"

namespace footfall::engine {

// Tells a run that nobody can change when it may as well end: those inside have no way out, and no
// event is left. The answer follows from the run's state, so a resumed run ends at the same step.
class Standstill {
 public:
  explicit Standstill(const Scene& start);

  // Ask before each step.
  bool has_come(const Scenario& scenario);

 private:
  bool is_behind_shut_gates(const Scenario& scenario);

  std::int64_t first_step_ = INT64_MAX;  // at which it can come
  std::int64_t arrived_ = -1;            // at the last look
  std::shared_ptr<const Model> walled_;  // with walls in place of shut gates
};

}  // namespace footfall::engine
