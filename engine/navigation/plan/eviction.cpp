// Moves people out of obstacles that appear during a run.
#include <algorithm>
#include <cmath>
#include <compare>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "engine/navigation/plan/plan.hpp"
#include "kernels/stages/move.hpp"

namespace footfall::engine {
namespace {

using kernels::Ground;
using kernels::Vec2;

constexpr float kRounding = 1e-3F;
// Bodies may be placed this close, as a share of the distance at which they touch.
constexpr float kSqueeze = 0.9F;

// A node of one surface. It orders by row, and then by column.
using Site = std::int64_t;
Site site_of(Cell cell) { return (Site{cell.y} << 32) | cell.x; }
Cell cell_of(Site site) {
  return {static_cast<int>(site & INT32_MAX), static_cast<int>(site >> 32)};
}

// One surface of a plan, as one body class meets it.
class SurfaceView {
 public:
  SurfaceView(const Plan& plan, int surface, int body)
      : ground_(plan.host_ground()), surface_(plan.grid.surfaces[surface]), body_(body) {}

  [[nodiscard]] Cell cell_at(Vec2 point) const {
    return kernels::cell_at(ground_, surface_, point);
  }
  [[nodiscard]] Vec2 centre(Site site) const { return centre_of(ground_, surface_, cell_of(site)); }
  [[nodiscard]] int tile(Cell cell) const { return tile_of(ground_, surface_, cell); }

  [[nodiscard]] std::optional<Site> footing(Vec2 point) const {
    const kernels::Footing found = footing_at(ground_, surface_, body_, point);
    return found.tile == kNone ? std::nullopt : std::optional(site_of(found.cell));
  }

  [[nodiscard]] kernels::Clearance clearance(Vec2 point, float radius) const {
    return clearance_at(ground_, bin(point), body_, point, radius);
  }

  [[nodiscard]] unsigned links(Site site) const {
    const Cell cell = cell_of(site);
    return tile(cell) == kNone ? 0
                               : nodes_of(ground_, body_, tile(cell))[index_in_tile(cell)].links;
  }

  [[nodiscard]] bool has_room(Site site, float radius) const {
    return links(site) != 0 && clearance(centre(site), radius).distance >= radius - kRounding;
  }

  // Pushes the point straight off the walls, which keeps someone on their own side of a thin one.
  [[nodiscard]] std::optional<Vec2> step_clear(Vec2 point, float radius) const {
    for (int push = 0; push < 4; ++push) {
      const kernels::Clearance near = clearance(point, radius);
      if (near.distance >= radius - kRounding) return point;
      const Vec2 next = point + near.normal * (radius - near.distance);
      if (is_barred(ground_, bin(point), body_, point, next)) break;
      point = next;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] const kernels::Bin& bin(Vec2 point) const {
    return ground_.bins[bin_of(ground_, tile(cell_at(point)), cell_at(point))];
  }

  Ground ground_;
  kernels::Surface surface_;
  int body_;
};

// Visits sites outwards from some starts, nearest to their own start first.
class FloodFill {
 public:
  struct Entry {
    std::int64_t squared_distance;
    Site site;
    Site start;

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the zero that <=> compares with
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  void add(Site site, Site start) {
    if (seen_.contains(site)) return;
    const std::int64_t dx = cell_of(site).x - cell_of(start).x;
    const std::int64_t dy = cell_of(site).y - cell_of(start).y;
    open_.push({dx * dx + dy * dy, site, start});
  }

  void spread(const Entry& from, unsigned links) {
    const Cell cell = cell_of(from.site);
    for (int direction = 0; direction < kernels::kDirections; ++direction) {
      if (((links >> direction) & 1) == 0) continue;
      add(site_of({cell.x + kernels::step_x(direction), cell.y + kernels::step_y(direction)}),
          from.start);
    }
  }

  std::optional<Entry> next() {
    while (!open_.empty()) {
      const Entry entry = open_.take();
      if (seen_.insert(entry.site).second) return entry;
    }
    return std::nullopt;
  }

 private:
  MinHeap<Entry> open_;
  std::unordered_set<Site> seen_;
};

// Who stands where on one surface, in squares as wide as the largest body.
class OccupancyGrid {
 public:
  void add(const Occupant& person) { squares_[square(person.point, 0, 0)].push_back(&person); }

  [[nodiscard]] bool has_room(Vec2 point, float radius) const {
    for (int around = 0; around < 9; ++around) {
      const auto found = squares_.find(square(point, around % 3 - 1, around / 3 - 1));
      if (found == squares_.end()) continue;
      for (const Occupant* other : found->second) {
        if (length(other->point - point) < kSqueeze * (radius + other->radius)) return false;
      }
    }
    return true;
  }

 private:
  static Site square(Vec2 point, int dx, int dy) {
    constexpr double kSide = 2 * kLargestRadius;
    return Site{floor_int(point.y / kSide) + dy} * (Site{1} << 32) + floor_int(point.x / kSide) +
           dx;
  }

  std::unordered_map<Site, std::vector<const Occupant*>> squares_;
};

// Finds new places for the people of one body class on one surface who cannot simply step clear.
class Relocator {
 public:
  Relocator(const Plan& earlier, const Plan& later, std::vector<Occupant*> people)
      : grid_(later.grid),
        before_(earlier, people[0]->surface, people[0]->body),
        after_(later, people[0]->surface, people[0]->body),
        people_(std::move(people)) {
    for (const Occupant* person : people_) radius_ = std::max(radius_, person->radius);
    for (int tile = 0; tile < std::ssize(grid_.tiles); ++tile) {
      if (grid_.tiles[tile].surface == people_[0]->surface &&
          !has_same_nodes(later, earlier, people_[0]->body, tile)) {
        changed_tiles_.insert(tile);
      }
    }
  }

  bool relocate(OccupancyGrid& occupancy) {
    find_free_sites();
    std::map<Site, std::vector<Occupant*>> by_free_site;
    for (Occupant* person : people_) {
      const Site site =
          before_.footing(person->point).value_or(site_of(before_.cell_at(person->point)));
      if (!free_site_of_.contains(site) && !search_from(site, true) && !search_from(site, false)) {
        return false;
      }
      by_free_site[free_site_of_[site]].push_back(person);
    }
    for (const auto& [site, group] : by_free_site) place_round(site, group, occupancy);
    return true;
  }

 private:
  // One flood inwards from the rim serves everyone, however large the obstacle.
  void find_free_sites() {
    FloodFill flood;
    for (const int tile : changed_tiles_) {
      for (int y = -1; y <= kTileSide; ++y) {
        for (int x = -1; x <= kTileSide; ++x) {
          const Site site =
              site_of({grid_.tiles[tile].x * kTileSide + x, grid_.tiles[tile].y * kTileSide + y});
          if (after_.has_room(site, radius_)) flood.add(site, site);
        }
      }
    }
    while (const auto entry = flood.next()) {
      free_site_of_[entry->site] = entry->start;
      if (entry->site == entry->start ||
          changed_tiles_.contains(after_.tile(cell_of(entry->site)))) {
        flood.spread(*entry, before_.links(entry->site));
      }
    }
  }

  bool search_from(Site start, bool heeds_walls) {
    FloodFill flood;
    flood.add(start, start);
    while (const auto entry = flood.next()) {
      if (after_.tile(cell_of(entry->site)) == kNone) continue;
      if (after_.has_room(entry->site, radius_)) {
        free_site_of_[start] = entry->site;
        return true;
      }
      flood.spread(*entry, heeds_walls ? before_.links(entry->site) : 0xFFU);
    }
    return false;
  }

  void place_round(Site start, std::span<Occupant* const> group, OccupancyGrid& occupancy) const {
    // How far from the obstacle's rim someone may be placed, in cells.
    const double reach = (5 + std::sqrt(static_cast<double>(people_.size()))) / grid_.cell;
    std::vector<Site> sites;
    std::size_t placed = 0;
    FloodFill flood;
    flood.add(start, start);
    for (auto entry = flood.next(); entry && placed < group.size(); entry = flood.next()) {
      if (static_cast<double>(entry->squared_distance) > reach * reach) break;
      flood.spread(*entry, after_.links(entry->site));
      if (!after_.has_room(entry->site, radius_)) continue;
      sites.push_back(entry->site);
      Occupant& person = *group[placed];
      if (!occupancy.has_room(after_.centre(entry->site), person.radius)) continue;
      person.point = after_.centre(entry->site);
      occupancy.add(person);
      ++placed;
    }
    // The rest overlap others, each a little off the node so that they have a way to part.
    for (; placed < group.size(); ++placed) {
      Occupant& person = *group[placed];
      const Vec2 node = after_.centre(sites[placed % sites.size()]);
      const float off = 0.002F * static_cast<float>(1 + placed / sites.size() % 8);
      person.point = node + unit_or(node - person.point, {1, 0}) * off;
    }
  }

  const TileGrid& grid_;
  SurfaceView before_;
  SurfaceView after_;
  std::vector<Occupant*> people_;
  float radius_ = 0;
  std::unordered_set<int> changed_tiles_;
  std::unordered_map<Site, Site> free_site_of_;
};

// False for someone who is in a new wall, or wedged by one.
bool stays_or_steps_clear(const Plan& earlier, const Plan& later, Occupant& person) {
  const SurfaceView after(later, person.surface, person.body);
  if (!after.footing(person.point)) return false;
  const SurfaceView before(earlier, person.surface, person.body);
  if (after.clearance(person.point, person.radius).distance >=
      before.clearance(person.point, person.radius).distance - kRounding) {
    return true;
  }
  const std::optional<Vec2> clear = after.step_clear(person.point, person.radius);
  if (clear) person.point = *clear;
  return clear.has_value();
}

}  // namespace

bool evict(const Plan& earlier, const Plan& later, std::span<Occupant> people) {
  const Ground ground = later.host_ground();
  std::vector<std::optional<bool>> is_untouched(later.body_tiles.size());
  std::map<std::pair<int, int>, std::vector<Occupant*>> displaced;
  std::vector<bool> is_displaced(people.size());
  for (std::size_t index = 0; index < people.size(); ++index) {
    Occupant& person = people[index];
    const kernels::Surface& surface = later.grid.surfaces[person.surface];
    const int tile = tile_of(ground, surface, cell_at(ground, surface, person.point));
    if (tile == kNone) continue;
    std::optional<bool>& untouched = is_untouched[person.body * later.grid.tiles.size() + tile];
    if (!untouched) {
      untouched =
          has_same_walls(later, earlier, tile) && has_same_nodes(later, earlier, person.body, tile);
    }
    if (*untouched || stays_or_steps_clear(earlier, later, person)) continue;
    displaced[{person.surface, person.body}].push_back(&person);
    is_displaced[index] = true;
  }
  if (displaced.empty()) return true;

  std::vector<OccupancyGrid> occupancy(later.grid.surfaces.size());
  for (std::size_t index = 0; index < people.size(); ++index) {
    if (!is_displaced[index]) occupancy[people[index].surface].add(people[index]);
  }
  return std::ranges::all_of(displaced, [&](const auto& group) {
    return Relocator(earlier, later, group.second).relocate(occupancy[group.first.first]);
  });
}

}  // namespace footfall::engine
