// Goals of their own for the members of a crowd.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "engine/navigation/plan/tile_grid.hpp"
#include "engine/scene/population/population.hpp"
#include "engine/scene/population/random.hpp"
#include "engine/simulation/model.hpp"

namespace footfall::engine {

// Gives the members of a crowd with `goals` one each that they can reach. Throws InputError.
class GoalAssigner {
 public:
  GoalAssigner(const Scene& scene, const Model& model, int crowd);

  // As CanLeave.
  [[nodiscard]] bool can_start(float radius, Point point) const;

  // To all its members, once they are placed.
  void give(std::uint64_t seed, std::span<Person> members) const;

 private:
  // The nodes of one region at which a goal may lie.
  struct Patch {
    std::int32_t tile;
    NodeMask nodes;
    std::int64_t sum;  // of its island's nodes, up to and with its own
  };
  using PatchesByIsland = std::map<int, std::vector<Patch>>;

  [[nodiscard]] int body_for(float radius) const;
  [[nodiscard]] int start_region(int body, Point point) const;
  [[nodiscard]] bool leads_to(int body, int region, Point goal) const;
  [[nodiscard]] PatchesByIsland find_patches(int body, const Raster& raster) const;
  [[nodiscard]] std::vector<const std::vector<Patch>*> patches_from(int body, int region) const;
  [[nodiscard]] Point draw(int body, int region, Random& random) const;

  const Scene& scene_;
  const Navigation& navigation_;
  const Itineraries& itineraries_;
  int index_;
  const Crowd& crowd_;
  const GivenPositions* given_;
  std::map<int, PatchesByIsland> patches_;  // by body class, for goals in an area
};

}  // namespace footfall::engine
