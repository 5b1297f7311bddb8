// The steps of make_plan in order, and what they hand to each other.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/navigation/plan/outline.hpp"
#include "engine/navigation/plan/plan.hpp"

namespace footfall::engine {

// The ground of one surface that some body classes may walk on, in local coordinates.
struct Domain {
  int surface = 0;
  std::uint64_t bodies = 0;  // a bit for each body class
  Area area;
  bool hides = false;  // it is the whole surface, whose walls hide people from each other
};

// kernels::Barrier at full precision: a wall, a gap blocker or a passage.
struct Obstruction {
  Segment segment;
  int surface = 0;
  std::uint64_t bodies = 0;
  bool is_wall = false;
  bool hides = false;  // people cannot see each other through it, as they can over a flower bed
  bool is_passage = false;
  int leads_to = kernels::kNone;  // the surface beyond a passage

  // A passage that stops nobody is there to be seen through.
  [[nodiscard]] bool shows() const { return is_passage && bodies == 0; }
};

// The walls, gap blockers and passages of all domains.
std::vector<Obstruction> list_obstructions(const Scene& scene, const Bodies& bodies,
                                           const TileGrid& grid, std::span<const Domain> domains);

// Ascending indices, for each tile.
using TileLists = std::vector<std::vector<std::int32_t>>;

// The obstructions that someone in each tile may touch or have in sight.
TileLists list_by_tile(const TileGrid& grid, std::span<const Obstruction> obstructions,
                       const Reach& reach);

// Works out one tile's nodes for one body class, and returns the number of regions.
int link_tile(const TileGrid& grid, int tile, const Raster& inside, int body, double radius,
              std::span<const Obstruction> obstructions, std::span<const std::int32_t> nearby,
              std::span<kernels::Node, kTileNodes> nodes);

// Fills in each body class's nodes, with links tested exactly against its barriers, and regions.
void add_nodes(Plan& plan, const Scene& scene, const Bodies& bodies,
               std::span<const Domain> domains, std::span<const Obstruction> obstructions,
               const TileLists& nearby, const Plan* earlier);

// Fills in the plan's targets, once it has its nodes.
void add_targets(Plan& plan, const Scene& scene, const Bodies& bodies,
                 std::span<const Domain> domains, const Plan* earlier,
                 std::vector<std::string>& warnings);

template <typename Item>
struct OnSurface {
  int surface = 0;
  Item item;
};

struct FoundOpenings {
  std::vector<Opening> openings;
  std::vector<OnSurface<kernels::OpeningEdge>> edges;
  std::vector<OnSurface<kernels::BendCorner>> bends;
};

// The openings `known` from an earlier plan of the same run all stay, and keep their numbers.
FoundOpenings find_openings(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
                            std::span<const Domain> domains, std::span<const Opening> known);

// Fills in the plan's barriers, exit zones, measuring lines and openings, and the bins that list
// them.
void add_bins(Plan& plan, const Scene& scene, std::span<const Obstruction> obstructions,
              const TileLists& nearby, FoundOpenings found, const Reach& reach);

// Fills in the plan's links through passages and by lift, once it has its nodes, targets and bins.
void add_links(Plan& plan, const Scene& scene, const Bodies& bodies,
               std::span<const Obstruction> obstructions);

}  // namespace footfall::engine
