#pragma once

#include <vector>

#include "engine/run/session/session.hpp"

namespace footfall::render {

// The wall time that a step spends in each stage, averaged over the last few simulated seconds:
// routing runs only now and then, and would otherwise flicker.
class StageTimes {
 public:
  // What the stages leave of the whole step is the host's, mostly in the abstract graph.
  void add_step(const std::vector<engine::StageSeconds>& stages, double whole);

  // The slowest first.
  [[nodiscard]] std::vector<engine::StageSeconds> averages() const;

 private:
  void add(const engine::StageSeconds& stage);

  std::vector<engine::StageSeconds> sums_;
  double steps_ = 0;
};

}  // namespace footfall::render
