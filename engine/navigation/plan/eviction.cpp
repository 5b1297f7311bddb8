#include "engine/navigation/plan/eviction.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "kernels/stages/move.hpp"

namespace footfall::engine {
namespace {

using kernels::Ground;
using kernels::Vec2;

constexpr float kRounding = 1e-3F;
// Bodies may be set down this close, as a share of the distance at which they touch.
constexpr float kSqueeze = 0.9F;

// A node of one surface. It orders by row, and then by column.
using Site = std::int64_t;
Site site_of(Cell cell) { return (Site{cell.y} << 32) | cell.x; }
Cell cell_of(Site site) {
  return {static_cast<int>(site & INT32_MAX), static_cast<int>(site >> 32)};
}

// One surface of a plan, as one body class meets it.
class Footway {
 public:
  Footway(const Plan& plan, int surface, int body)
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

  // Straight off the walls, which keeps someone on their own side of a thin one.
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
class Flood {
 public:
  struct Entry {
    std::int64_t squared_distance;
    Site site;
    Site start;

    friend bool operator>(const Entry& a, const Entry& b) {
      return std::tie(a.squared_distance, a.site, a.start) >
             std::tie(b.squared_distance, b.site, b.start);
    }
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
      const Entry entry = open_.top();
      open_.pop();
      if (seen_.insert(entry.site).second) return entry;
    }
    return std::nullopt;
  }

 private:
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  std::unordered_set<Site> seen_;
};

// Who stands where on one surface, in squares as wide as the largest body.
class Standing {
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

// The people of one body class on one surface who cannot simply step clear.
class Buried {
 public:
  Buried(const Plan& earlier, const Plan& later, std::vector<Occupant*> people)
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

  bool set_down(Standing& standing) {
    find_ways_out();
    std::map<Site, std::vector<Occupant*>> by_way_out;
    for (Occupant* person : people_) {
      const Site site =
          before_.footing(person->point).value_or(site_of(before_.cell_at(person->point)));
      if (!ways_out_.contains(site) && !search_from(site, true) && !search_from(site, false)) {
        return false;
      }
      by_way_out[ways_out_[site]].push_back(person);
    }
    for (const auto& [site, group] : by_way_out) set_down_round(site, group, standing);
    return true;
  }

 private:
  // One flood inwards from the rim serves everyone, however large the obstacle.
  void find_ways_out() {
    Flood flood;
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
      ways_out_[entry->site] = entry->start;
      if (entry->site == entry->start ||
          changed_tiles_.contains(after_.tile(cell_of(entry->site)))) {
        flood.spread(*entry, before_.links(entry->site));
      }
    }
  }

  bool search_from(Site start, bool heeds_walls) {
    Flood flood;
    flood.add(start, start);
    while (const auto entry = flood.next()) {
      if (after_.tile(cell_of(entry->site)) == kNone) continue;
      if (after_.has_room(entry->site, radius_)) {
        ways_out_[start] = entry->site;
        return true;
      }
      flood.spread(*entry, heeds_walls ? before_.links(entry->site) : 0xFFU);
    }
    return false;
  }

  void set_down_round(Site start, std::span<Occupant* const> group, Standing& standing) const {
    const double reach = reach_for(people_.size()) / grid_.cell;
    std::vector<Site> sites;
    std::size_t placed = 0;
    Flood flood;
    flood.add(start, start);
    for (auto entry = flood.next(); entry && placed < group.size(); entry = flood.next()) {
      if (static_cast<double>(entry->squared_distance) > reach * reach) break;
      flood.spread(*entry, after_.links(entry->site));
      if (!after_.has_room(entry->site, radius_)) continue;
      sites.push_back(entry->site);
      Occupant& person = *group[placed];
      if (!standing.has_room(after_.centre(entry->site), person.radius)) continue;
      person.point = after_.centre(entry->site);
      standing.add(person);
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

  // How far from the obstacle's rim someone may be set down (m).
  static double reach_for(std::size_t people) { return 5 + std::sqrt(static_cast<double>(people)); }

  const TileGrid& grid_;
  Footway before_;
  Footway after_;
  std::vector<Occupant*> people_;
  float radius_ = 0;
  std::unordered_set<int> changed_tiles_;
  std::unordered_map<Site, Site> ways_out_;
};

// False for someone who is in a new wall, or wedged by one.
bool stays_or_steps_clear(const Plan& earlier, const Plan& later, Occupant& person) {
  const Footway after(later, person.surface, person.body);
  if (!after.footing(person.point)) return false;
  const Footway before(earlier, person.surface, person.body);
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
  std::map<std::pair<int, int>, std::vector<Occupant*>> buried;
  std::vector<bool> is_buried(people.size());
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
    buried[{person.surface, person.body}].push_back(&person);
    is_buried[index] = true;
  }
  if (buried.empty()) return true;

  std::vector<Standing> standing(later.grid.surfaces.size());
  for (std::size_t index = 0; index < people.size(); ++index) {
    if (!is_buried[index]) standing[people[index].surface].add(people[index]);
  }
  return std::ranges::all_of(buried, [&](const auto& group) {
    return Buried(earlier, later, group.second).set_down(standing[group.first.first]);
  });
}

}  // namespace footfall::engine
