// The steps of make_plan in order, and what they hand to each other.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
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

// A bit for each body class.
inline std::uint64_t every_body(const Bodies& bodies) {
  return bodies.classes.empty() ? 0 : ~0ULL >> (64 - bodies.classes.size());
}

// kernels::Barrier at full precision: a wall, a gap blocker or a passage.
struct Obstruction {
  Segment segment;
  int surface = 0;
  std::uint64_t bodies = 0;
  bool is_wall = false;
  bool hides = false;  // people cannot see each other through it, as they can over a flower bed
  bool is_passage = false;
  int leads_to = kernels::kNone;  // the surface beyond a passage
  int door = kernels::kNone;  // whose leaf it is a face of, and so only there while that is shut

  // A passage that stops nobody is there to be seen through.
  [[nodiscard]] bool shows() const { return is_passage && bodies == 0; }
};

// A door that only adds a wall when it shuts. The rest of the plan is built as if it were open.
struct Leaf {
  int surface = 0;
  Segment line;                     // in local coordinates
  std::vector<int> openings;        // that are gone while it is shut
  std::vector<std::int32_t> tiles;  // whose nodes or bins may change with it
};
using Leaves = std::map<int, Leaf>;  // by door

// The straight doors that are clear of destinations and flights.
Leaves list_leaves(const Scene& scene, const Bodies& bodies, const TileGrid& grid);

// Keeps those that run from wall to wall, and make no narrow place with a corner. Returns whether
// any of the others is shut, so that the domains must be cut again.
bool drop_unfit_leaves(const Scene& scene, const Bodies& bodies, std::span<const Domain> domains,
                       Leaves& leaves);

void add_leaf_faces(const Leaves& leaves, const Bodies& bodies, std::vector<Obstruction>& all);

// Gives each leaf its door's openings, and the gaps that cross it.
void find_leaf_openings(const Scene& scene, const Plan& plan, Leaves& leaves);

// The walls, gap blockers and passages of all domains.
std::vector<Obstruction> list_obstructions(const Scene& scene, const Bodies& bodies,
                                           const TileGrid& grid, std::span<const Domain> domains);

// Ascending indices, for each tile.
using TileLists = std::vector<std::vector<std::int32_t>>;

// The obstructions that someone in each tile may touch or have in sight.
TileLists list_by_tile(const TileGrid& grid, std::span<const Obstruction> obstructions,
                       const Reach& reach);

// A zone, a line or a bend, and a bit for each bin of a tile that lists it.
struct Listing {
  std::int32_t item;
  std::uint64_t bins;
};
using TileListings = std::unordered_map<int, std::vector<Listing>>;

// What nodes and bins are made from. It has every leaf in place, so it is the same whichever are
// shut, and the plans of a run share it.
struct Fabric {
  Reach reach;
  Leaves leaves;
  std::vector<Obstruction> obstructions;
  TileLists nearby;
  std::vector<Raster> inside;  // by body class
  std::size_t node_count = 0;  // of Plan::nodes, before a network adds its own
  TileListings bends;
  TileListings zones;
  TileListings measures;
  TileListings openings;

  // The obstructions near a tile, less the leaves that are open.
  [[nodiscard]] std::vector<std::int32_t> standing_near(const Plan& plan, int tile) const;
};

// Works out one tile's nodes for one body class, and returns the number of regions.
int link_tile(const TileGrid& grid, int tile, const Raster& inside, int body, double radius,
              std::span<const Obstruction> obstructions, std::span<const std::int32_t> nearby,
              std::span<kernels::Node, kTileNodes> nodes);

// Fills in each body class's nodes, with links tested exactly against its barriers, and regions.
void add_nodes(Plan& plan, const Scene& scene, const Bodies& bodies,
               std::span<const Domain> domains, Fabric& fabric, const Plan* earlier);

// The same for the plan's switched tiles alone.
void relink_switched_tiles(Plan& plan, const Bodies& bodies);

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

// Fills in the plan's barriers, exit zones, measuring lines and the edges of its openings, and the
// bins that list them.
void add_bins(Plan& plan, const Scene& scene, const FoundOpenings& found, Fabric& fabric);

// Fills the bins of the plan's switched tiles again.
void refill_switched_bins(Plan& plan, const Plan& earlier);

// The nodes that are within a link or so of a line, on one side of it.
std::vector<NodeRef> nodes_beside(const Plan& plan, int surface, const Segment& line, int body,
                                  bool on_left);

// Fills in the plan's links through passages and by lift, once it has its nodes, targets and bins.
void add_links(Plan& plan, const Scene& scene, const Bodies& bodies,
               std::span<const Obstruction> obstructions);

}  // namespace footfall::engine
