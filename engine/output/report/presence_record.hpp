// When and where someone was last seen in each small square of the plan.

#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/base/archive.hpp"
#include "engine/scene/scene.hpp"
#include "engine/simulation/outcome.hpp"

namespace footfall::report {

// The side of the squares in which a scene's air is held against its people (m). It is 0.5 m, or
// more where the plan is too large for that.
double air_square_of(const engine::Scene& scene);

// It keeps the very point at which they stood, as the middle of a square may lie beyond a wall.
class PresenceRecord {
 public:
  // Checkpoints hold its layout.
  struct Visit {
    engine::Point point;
    std::int32_t surface;
    float time;  // s
  };

  explicit PresenceRecord(const engine::Scene& scene);

  void add(std::span<const engine::Pose> poses, double time);
  [[nodiscard]] const std::vector<Visit>& visits() const { return visits_; }

  void archive(const engine::Archive& archive);

 private:
  void note(const Visit& visit);

  double square_;
  std::size_t surfaces_;
  std::vector<Visit> visits_;
  std::unordered_map<std::uint64_t, std::size_t> visit_of_square_;
};

}  // namespace footfall::report
