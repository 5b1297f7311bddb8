// A scene's surfaces as an engineer counts them: storeys, and stairs with their landings.

#pragma once

#include <string>
#include <vector>

#include "engine/scene/scene.hpp"

namespace footfall::report {

// Flights that follow one another, with the landings between them. Ramps and escalators count too.
struct Stairway {
  std::string name;
  std::vector<int> flights;            // from the lowest up
  std::vector<engine::Zone> landings;  // one floor may hold the landings of several stairs
};

// An imported building has no [[staircase]], so its landings and stairs are told by their shape.
class Storeys {
 public:
  // The scene must outlive it.
  explicit Storeys(const engine::Scene& scene);

  // The level floors that are no landings.
  [[nodiscard]] const std::vector<int>& floors() const { return floors_; }
  [[nodiscard]] const std::vector<Stairway>& stairs() const { return stairs_; }
  // The surface itself, or the storey from which its flight or landing rises.
  [[nodiscard]] int storey_of(int surface) const { return storey_of_[surface]; }
  // Null on a storey.
  [[nodiscard]] const Stairway* stair_at(int surface, engine::Point point) const;
  // As in "Level 1" or, for a flight or a landing, "above Level 1".
  [[nodiscard]] std::string level_of(int surface) const;

 private:
  void gather_stairs();

  const engine::Scene* scene_;
  std::vector<int> floors_;
  std::vector<int> storey_of_;
  std::vector<std::vector<int>> flights_at_;  // by level floor: those that end on it
  std::vector<int> stair_of_;                 // by flight
  std::vector<Stairway> stairs_;
};

// What people walk on, seen from above.
engine::Area ground_of(const engine::Floor& surface);

}  // namespace footfall::report
