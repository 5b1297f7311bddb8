// Sorts walls, exit zones, lines and bends into bins, for the kernels to look up by place.
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "engine/navigation/plan/build_steps.hpp"

namespace footfall::engine {
namespace {

using kernels::kBinsPerSide;
using kernels::kTileBins;

constexpr int kBinCells = 1 << kernels::kBinShift;

static_assert(kTileBins == 64);

// Items must be added in ascending order.
class Listings {
 public:
  explicit Listings(const TileGrid& grid) : grid_(grid), size_(grid.cell * kBinCells) {}

  void add_near(int surface, const Segment& segment, double margin, int item) {
    for_each_square_near(segment, margin, grid_.low(surface), size_,
                         [&](int x, int y) { add(surface, x, y, item); });
  }

  void add_inside(int surface, const Area& area, int item) {
    for_each_run(area, grid_.low(surface), size_, [&](int y, int first, int end) {
      for (int x = first; x < end; ++x) add(surface, x, y, item);
    });
  }

  TileListings take() { return std::move(by_tile_); }

 private:
  void add(int surface, int x, int y, int item) {
    const int tile =
        x < 0 || y < 0 ? kNone : grid_.tile(surface, x / kBinsPerSide, y / kBinsPerSide);
    if (tile == kNone) return;
    std::vector<Listing>& listings = by_tile_[tile];
    if (listings.empty() || listings.back().item != item) listings.push_back({item, 0});
    listings.back().bins |= 1ULL << (y % kBinsPerSide * kBinsPerSide + x % kBinsPerSide);
  }

  const TileGrid& grid_;
  double size_;
  TileListings by_tile_;
};

Listings add_zones(Plan& plan, const Reach& reach) {
  Listings listings(plan.grid);
  for (const Target& target : plan.targets) {
    const int item = static_cast<int>(plan.zones.size());
    const int first_edge = static_cast<int>(plan.zone_edges.size());
    for_each_edge(target.zone, [&](const Segment& edge) {
      plan.zone_edges.push_back(to_edge(edge));
      listings.add_near(target.surface, edge, reach.step, item);
    });
    listings.add_inside(target.surface, target.zone, item);
    plan.zones.push_back(
        {target.exit, target.body, first_edge, static_cast<int>(plan.zone_edges.size())});
  }
  return listings;
}

// A line may run far beyond its floor, where floats could not hold it.
std::optional<Segment> part_within(const Segment& segment, const Box& box) {
  const Point along = segment.b - segment.a;
  double from = 0;
  double to = 1;
  for (const auto axis : {&Point::x, &Point::y}) {
    const double low = box.low.*axis - segment.a.*axis;
    const double high = box.high.*axis - segment.a.*axis;
    if (along.*axis == 0) {
      if (low > 0 || high < 0) return std::nullopt;
      continue;
    }
    from = std::max(from, std::min(low / along.*axis, high / along.*axis));
    to = std::min(to, std::max(low / along.*axis, high / along.*axis));
  }
  if (from >= to) return std::nullopt;
  return Segment{segment.a + along * from, to == 1 ? segment.b : segment.a + along * to};
}

Listings add_measures(Plan& plan, const Scene& scene, double margin) {
  Listings listings(plan.grid);
  int measure = 0;
  const auto add = [&](int floor, const Polyline& line, int gate) {
    const kernels::Surface& surface = plan.grid.surfaces[floor];
    const Point low = plan.grid.low(floor);
    const double tile_length = plan.grid.cell * kTileSide;
    const Box box{low, low + Point{surface.tiles_x * tile_length, surface.tiles_y * tile_length}};
    for (const Segment& drawn : polyline_edges(line)) {
      const auto edge = part_within(plan.grid.to_local(floor, drawn), box);
      if (!edge) continue;
      listings.add_near(floor, *edge, margin, static_cast<int>(plan.measure_edges.size()));
      plan.measure_edges.push_back({to_edge(*edge), measure, gate});
    }
    ++measure;
  };
  for (const Measure& it : scene.measures) add(it.floor, it.line, kNone);
  int gates = 0;
  for (const Door& door : scene.doors) add(door.floor, door.line, is_gate(door) ? gates++ : kNone);
  return listings;
}

Listings add_opening_edges(Plan& plan, const FoundOpenings& found, const Reach& reach) {
  Listings listings(plan.grid);
  for (const auto& [surface, it] : found.edges) {
    listings.add_near(surface, {{it.edge.a.x, it.edge.a.y}, {it.edge.b.x, it.edge.b.y}},
                      std::max<double>({kernels::kApproach, it.merge_reach, reach.step}),
                      static_cast<int>(plan.opening_edges.size()));
    plan.opening_edges.push_back(it);
  }
  return listings;
}

Listings add_bend_corners(Plan& plan, const FoundOpenings& found) {
  Listings listings(plan.grid);
  for (const auto& [surface, bend] : found.bends) {
    const Point corner{bend.corner.x, bend.corner.y};
    listings.add_near(surface, {corner, corner}, kernels::reach_of_bend(bend.room),
                      static_cast<int>(plan.bends.size()));
    plan.bends.push_back(bend);
  }
  return listings;
}

// Trims the items from `first` on to a few, as a curve may be drawn with any number of corners.
void keep_nearest_bends(const Plan& plan, Point centre, std::size_t first,
                        std::vector<std::int32_t>& items) {
  constexpr std::size_t kMostBends = 4;
  if (items.size() <= first + kMostBends) return;
  const auto listed = std::span(items).subspan(first);
  std::ranges::partial_sort(listed, listed.begin() + kMostBends, {}, [&](std::int32_t bend) {
    return std::pair(kernels::length(plan.bends[bend].corner - to_vec2(centre)), bend);
  });
  items.resize(first + kMostBends);
}

// Whether some of a square lies to the left of the segment's line, or within a millimetre of it.
bool faces_square(const Segment& wall, Point centre, double half) {
  const Point along = wall.b - wall.a;
  return cross(along, centre - wall.a) + half * (std::abs(along.x) + std::abs(along.y)) >
         -1e-3 * length(along);
}

bool is_partly_behind(const Segment& segment, const Segment& line) {
  const Point along = line.b - line.a;
  return std::min(cross(along, segment.a - line.a), cross(along, segment.b - line.a)) <
         -1e-5 * length(along);
}

// Appends the walls in sight that face a bin, and returns how many of them, at the end, may hide
// someone. A line of sight to such a one goes on through a join or the back of another wall, or has
// come through a join.
std::size_t list_walls(std::span<const Obstruction> obstructions,
                       std::span<const std::int32_t> in_sight, Point centre, double half,
                       std::vector<std::int32_t>& items) {
  const std::size_t first = items.size();
  std::vector<const Obstruction*> ways_on;
  for (const std::int32_t index : in_sight) {
    const Obstruction& it = obstructions[index];
    if (it.hides && faces_square(it.segment, centre, half)) items.push_back(index);
    if (it.shows() || (it.hides && faces_square({it.segment.b, it.segment.a}, centre, half))) {
      ways_on.push_back(&it);
    }
  }
  const auto hides_nobody = [&](std::int32_t index) {
    const Segment& wall = obstructions[index].segment;
    return std::ranges::none_of(ways_on, [&](const Obstruction* other) {
      return is_partly_behind(other->segment, wall) ||
             (other->shows() && is_partly_behind(wall, other->segment));
    });
  };
  const std::span own = std::span(items).subspan(first);
  return own.end() - std::stable_partition(own.begin(), own.end(), hides_nobody);
}

// Offsets count from the start of `items`.
struct TileBins {
  std::vector<kernels::Bin> bins;
  std::vector<std::int32_t> items;
};

std::span<const Listing> listed_in(const TileListings& listings, int tile) {
  const auto found = listings.find(tile);
  return found == listings.end() ? std::span<const Listing>() : found->second;
}

TileBins fill_bins(const Plan& plan, const Fabric& fabric, int tile) {
  const std::span<const Obstruction> obstructions = fabric.obstructions;
  const Reach& reach = fabric.reach;
  const std::vector<std::int32_t> nearby = fabric.standing_near(plan, tile);
  const std::span<const Listing> bends = listed_in(fabric.bends, tile);
  const std::span<const Listing> zones = listed_in(fabric.zones, tile);
  const std::span<const Listing> measures = listed_in(fabric.measures, tile);
  std::vector<Listing> openings;
  for (const Listing& edge : listed_in(fabric.openings, tile)) {
    if (plan.openings[plan.opening_edges[edge.item].opening].is_there) openings.push_back(edge);
  }
  TileBins filled;
  if (nearby.size() + bends.size() + zones.size() + measures.size() + openings.size() == 0) {
    return filled;
  }
  const TileGrid& grid = plan.grid;
  const double half = 0.5 * kBinCells * grid.cell;
  const auto here = [&] { return static_cast<std::uint32_t>(filled.items.size()); };
  std::vector<double> gaps(nearby.size());
  std::vector<Box> boxes;
  boxes.reserve(nearby.size());
  for (const std::int32_t near : nearby) {
    boxes.push_back(segment_box(obstructions[near].segment)
                        .grown(std::max(reach.sight, reach.barriers) + half));
  }
  std::vector<std::int32_t> in_sight;
  for (int index = 0; index < kTileBins; ++index) {
    const int column = index % kBinsPerSide;
    const int row = index / kBinsPerSide;
    const Point centre =
        grid.point_in(tile, (column + 0.5) * kBinCells - 0.5, (row + 0.5) * kBinCells - 0.5);
    for (std::size_t i = 0; i < nearby.size(); ++i) {
      gaps[i] = kernels::kFar;
      if (!overlap(boxes[i], {centre, centre})) continue;
      // The distance from the bin is at least that between their projections on the line joining
      // them.
      const Point offset = centre - nearest_point(obstructions[nearby[i]].segment, centre);
      const double distance = std::max(length(offset), 1e-9);
      gaps[i] = distance - half * (std::abs(offset.x) + std::abs(offset.y)) / distance;
    }
    const auto list_within = [&](double within, auto counts) {
      for (std::size_t i = 0; i < nearby.size(); ++i) {
        if (gaps[i] <= within && counts(obstructions[nearby[i]])) filled.items.push_back(nearby[i]);
      }
    };
    const auto list = [&](std::span<const Listing> listings) {
      for (const Listing& listing : listings) {
        if (((listing.bins >> index) & 1) != 0) filled.items.push_back(listing.item);
      }
    };
    kernels::Bin& bin = filled.bins.emplace_back();
    bin.bends = here();
    list(bends);
    keep_nearest_bends(plan, centre, bin.bends, filled.items);
    bin.barriers = here();
    list_within(reach.barriers, [](const Obstruction& it) { return it.bodies != 0; });
    bin.walls = here();
    in_sight.clear();
    for (std::size_t i = 0; i < nearby.size(); ++i) {
      if (gaps[i] <= reach.sight) in_sight.push_back(nearby[i]);
    }
    const std::size_t screens = list_walls(obstructions, in_sight, centre, half, filled.items);
    bin.joins = here();
    bin.screens = bin.joins - static_cast<std::uint32_t>(screens);
    list_within(reach.sight, [](const Obstruction& it) { return it.shows(); });
    bin.zones = here();
    list(zones);
    bin.openings = here();
    list(openings);
    bin.measures = here();
    list(measures);
    bin.end = here();
  }
  return filled;
}

// The bins' offsets count from the start of `items`.
void append_bins(Plan& plan, int tile, std::span<const kernels::Bin> bins,
                 std::span<const std::int32_t> items) {
  plan.grid.tiles[tile].first_bin = 0;
  if (bins.empty() || bins.front().bends == bins.back().end) return;
  plan.grid.tiles[tile].first_bin = static_cast<std::int32_t>(plan.bins.size());
  const std::uint32_t shift =
      static_cast<std::uint32_t>(plan.bin_items.size()) - bins.front().bends;
  for (const kernels::Bin& bin : bins) {
    plan.bins.push_back({shift + bin.bends, shift + bin.barriers, shift + bin.walls,
                         shift + bin.screens, shift + bin.joins, shift + bin.zones,
                         shift + bin.openings, shift + bin.measures, shift + bin.end});
  }
  plan.bin_items.insert(plan.bin_items.end(), items.begin() + bins.front().bends,
                        items.begin() + bins.back().end);
}

// Fills the bins of some tiles, in ascending order, and copies the others from the earlier plan.
void pack_bins(Plan& plan, const Fabric& fabric, std::span<const std::int32_t> tiles,
               const Plan* earlier) {
  std::vector<TileBins> fresh(tiles.size());
  tbb::parallel_for(std::size_t{0}, tiles.size(), [&](std::size_t index) {
    fresh[index] = fill_bins(plan, fabric, tiles[index]);
  });

  std::size_t most_items = std::max<std::size_t>(plan.bin_items.size(), 1);
  for (const TileBins& filled : fresh) most_items += filled.items.size();
  plan.bins.assign(kTileBins, {});
  plan.bin_items.assign(1, 0);
  plan.bin_items.reserve(most_items);
  std::size_t next = 0;
  for (int tile = 0; tile < std::ssize(plan.grid.tiles); ++tile) {
    if (next < tiles.size() && tiles[next] == tile) {
      const TileBins filled = std::move(fresh[next++]);
      append_bins(plan, tile, filled.bins, filled.items);
    } else {
      append_bins(plan, tile,
                  std::span(earlier->bins).subspan(earlier->grid.tiles[tile].first_bin, kTileBins),
                  earlier->bin_items);
    }
  }
}

}  // namespace

TileLists list_by_tile(const TileGrid& grid, std::span<const Obstruction> obstructions,
                       const Reach& reach) {
  TileLists lists(grid.tiles.size());
  for (int index = 0; index < std::ssize(obstructions); ++index) {
    const Obstruction& obstruction = obstructions[index];
    const double margin =
        std::max(reach.barriers, obstruction.hides || obstruction.shows() ? reach.sight : 0);
    for_each_square_near(obstruction.segment, margin, grid.low(obstruction.surface),
                         grid.cell * kTileSide, [&](int x, int y) {
                           const int tile = grid.tile(obstruction.surface, x, y);
                           if (tile != kNone) lists[tile].push_back(index);
                         });
  }
  return lists;
}

void add_bins(Plan& plan, const Scene& scene, const FoundOpenings& found, Fabric& fabric) {
  for (const Obstruction& obstruction : fabric.obstructions) {
    plan.barriers.push_back({to_edge(obstruction.segment), obstruction.bodies, obstruction.is_wall,
                             obstruction.is_passage, obstruction.leads_to});
  }
  fabric.zones = add_zones(plan, fabric.reach).take();
  fabric.measures = add_measures(plan, scene, fabric.reach.step).take();
  fabric.openings = add_opening_edges(plan, found, fabric.reach).take();
  fabric.bends = add_bend_corners(plan, found).take();
  std::vector<std::int32_t> tiles(plan.grid.tiles.size());
  std::iota(tiles.begin(), tiles.end(), 0);
  pack_bins(plan, fabric, tiles, nullptr);
}

void refill_switched_bins(Plan& plan, const Plan& earlier) {
  pack_bins(plan, *plan.fabric, plan.switched_tiles, &earlier);
}

}  // namespace footfall::engine
