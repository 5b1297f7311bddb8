// Follows a run to find when each room, floor and stair clears.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/base/archive.hpp"
#include "engine/output/report/places.hpp"
#include "engine/simulation/crowd_state.hpp"
#include "footfall/run.hpp"

namespace footfall::report {

// Looks into the places about once a simulated second. What it sees stays in the back end's memory
// until it is asked for, so it changes nothing in the run and adds no wait to it.
class RoomWatch {
 public:
  // The scene must outlive it.
  RoomWatch(const engine::Scene& scene, const engine::CrowdState& state);

  // Call it at the start and after every step.
  void observe(const engine::CrowdState& state);

  // By place, as they stand. `end` is the time that no clearance comes after (s), and
  // `has_evacuated` says whether everyone is out or in a refuge. It waits for the back end.
  [[nodiscard]] std::vector<Clearance> clearances(const engine::CrowdState& state, double end,
                                                  bool has_evacuated) const;
  // The same of the rooms alone, with no wait if there are none.
  [[nodiscard]] std::vector<RoomReport> reports(const engine::CrowdState& state, double end,
                                                bool has_evacuated = false) const;
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }

  // Saves what it has seen, or loads it.
  void archive(const engine::Archive& archive, const engine::CrowdState& state);

 private:
  void look(const engine::CrowdState& state, std::uint32_t* last_occupied) const;

  const engine::Scene* scene_;
  std::shared_ptr<kernels::Backend> backend_;
  std::vector<Place> places_;
  std::vector<engine::Zone> zones_;  // the places' parts, but none for a scene's only surface
  // By zone: one more than the last step at which it held anyone, or zero.
  kernels::Buffer<std::uint32_t> last_occupied_{*backend_};

  // Laid out on first use, and again if smaller bodies move the surfaces' origins.
  mutable std::vector<engine::Point> origins_;
  mutable std::optional<kernels::Arena> arena_;
  mutable kernels::AreaFinder finder_{};
};

}  // namespace footfall::report
