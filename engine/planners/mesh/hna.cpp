// The planner "hna": nested partitions of the mesh, their portal tables and the search.
#include <tbb/parallel_for.h>

#include <span>
#include <utility>
#include <vector>

#include "engine/planners/mesh/containers.hpp"
#include "engine/planners/mesh/funnel.hpp"
#include "engine/planners/mesh/mesh.hpp"
#include "engine/planners/mesh/mesh_planner.hpp"

namespace footfall::engine::mesh {
namespace {

constexpr int kTrianglesPerPart = 48;
constexpr int kPartsPerPart = 6;
constexpr float kNoWay = std::numeric_limits<float>::infinity();

// Cuts each part into pieces of about that size, and numbers those.
std::vector<std::int32_t> cut_parts(const Mesh& mesh, std::span<const std::int32_t> part_of,
                                    int size) {
  std::vector<Lists::Entry> entries(part_of.size());
  for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    entries[triangle] = {part_of[triangle], triangle};
  }
  const int parts = part_of.empty() ? 0 : std::ranges::max(part_of) + 1;
  const Lists members(parts, entries);
  std::vector<std::int32_t> ranks(part_of.size());
  std::vector<std::int32_t> piece_of(part_of.size());
  int pieces = 0;
  for (int part = 0; part < parts; ++part) {
    const auto own = members[part];
    const auto count = static_cast<int>(own.size());
    for (int rank = 0; rank < count; ++rank) ranks[own[rank]] = rank;
    entries.clear();
    for (const int triangle : own) {
      for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        const int twin = mesh.twin(edge);
        if (twin == kNone || part_of[triangle_of(twin)] != part) continue;
        entries.emplace_back(ranks[triangle], ranks[triangle_of(twin)]);
      }
    }
    const int wanted = std::max(1, (count + size / 2) / size);
    const std::vector<std::int32_t> found = partition(Lists(count, entries), wanted);
    for (int rank = 0; rank < count; ++rank) piece_of[own[rank]] = pieces + found[rank];
    pieces += wanted;
  }
  return piece_of;
}

// Triangles in parts, and those in larger parts. The parts within one have consecutive numbers.
struct NestedPartition {
  explicit NestedPartition(const Mesh& mesh) {
    int size = kTrianglesPerPart;
    while (size * kPartsPerPart * 4 < mesh.triangle_count()) size *= kPartsPerPart;
    std::vector<std::int32_t> part_of(mesh.triangle_count());
    for (; size >= kTrianglesPerPart; size /= kPartsPerPart) {
      part_of = cut_parts(mesh, part_of, size);
      parts.insert(parts.begin(), part_of);
    }
  }

  // By level from the finest, the part of each triangle.
  std::vector<std::vector<std::int32_t>> parts;
};

// An edge through which a body can leave a part.
struct Portal {
  std::int32_t edge;
  std::int32_t part;
  std::int32_t twin;           // the portal that leads back
  std::int32_t lower = kNone;  // the same edge on the finer level, and on the coarser
  std::int32_t upper = kNone;
  Point middle;
};

// The ways from every place in each part to each of its portals. On the finest level a place is a
// triangle, and on the others a portal of the level below.
struct PortalLevel {
  struct Part {
    std::int32_t first_portal = 0;
    std::int32_t portal_count = 0;
    std::int32_t first_place = 0;
    std::int32_t place_count = 0;
    std::size_t first_way = 0;
    std::size_t first_crossing = 0;
  };

  // From a place, to each of its part's portals.
  [[nodiscard]] const float* costs_from(const Part& part, int place) const {
    return costs.data() + part.first_way +
           static_cast<std::size_t>(place - part.first_place) * part.portal_count;
  }
  // From a portal, to each of its part's.
  [[nodiscard]] const float* crossings_from(const Part& part, int portal) const {
    return crossings.data() + part.first_crossing +
           static_cast<std::size_t>(portal - part.first_portal) * part.portal_count;
  }
  // Where the way from a place to a portal leads first: through an edge, or to another place.
  [[nodiscard]] int onward(const Part& part, int place, int portal) const {
    return onwards[part.first_way +
                   static_cast<std::size_t>(portal - part.first_portal) * part.place_count + place -
                   part.first_place];
  }

  std::vector<Part> parts;
  std::vector<Portal> portals;
  std::vector<float> costs;  // infinite where there is no way within the part
  std::vector<float> crossings;
  std::vector<std::int32_t> onwards;
};

// What HNA* keeps for one radius.
class PortalLevels {
 public:
  PortalLevels(const Mesh& mesh, const NestedPartition& nesting, double radius)
      : mesh_(mesh), radius_(radius), levels_(nesting.parts.size()) {
    std::vector<std::int32_t> portal_at(mesh.edge_count(), kNone);
    for (int level = 0; level < count(); ++level) {
      list_portals(level, nesting.parts[level], portal_at);
      count_places(level, nesting);
      PortalLevel& own = levels_[level];
      std::size_t ways = 0;
      std::size_t crossings = 0;
      for (PortalLevel::Part& part : own.parts) {
        const auto portals = static_cast<std::size_t>(part.portal_count);
        part.first_way = std::exchange(ways, ways + portals * part.place_count);
        part.first_crossing = std::exchange(crossings, crossings + portals * portals);
      }
      own.costs.assign(ways, kNoWay);
      own.onwards.assign(ways, kNone);
      own.crossings.assign(crossings, kNoWay);
      tbb::parallel_for(std::size_t{0}, own.parts.size(), [&](std::size_t part) {
        level == 0 ? fill_from_triangles(own.parts[part], nesting.parts[0])
                   : fill_from_portals(level, own.parts[part]);
      });
    }
  }

  [[nodiscard]] int count() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] const PortalLevel& operator[](int level) const { return levels_[level]; }
  [[nodiscard]] int place_of(int triangle) const { return places_[triangle]; }

  // Each adds the edges up to a portal, without its own.
  void lead_from_triangle(int triangle, int portal, Channel& channel) const {
    const PortalLevel& own = levels_[0];
    const Portal& target = own.portals[portal];
    const PortalLevel::Part& part = own.parts[target.part];
    for (int edge = own.onward(part, places_[triangle], portal); edge != target.edge;
         edge = own.onward(part, places_[triangle_of(mesh_.twin(edge))], portal)) {
      cross_edge(mesh_, edge, channel);
    }
  }

  void lead_from_place(int level, int place, int portal, Channel& channel) const {
    const PortalLevel& own = levels_[level];
    const PortalLevel::Part& part = own.parts[own.portals[portal].part];
    for (int onward = own.onward(part, place, portal); onward != kNone;
         onward = own.onward(part, place, portal)) {
      const Portal& at = levels_[level - 1].portals[place];
      if (onward == at.twin) {
        cross_edge(mesh_, at.edge, channel);
      } else {
        lead_across(level - 1, place, onward, channel);
      }
      place = onward;
    }
  }

  void lead_across(int level, int from, int portal, Channel& channel) const {
    const Portal& source = levels_[level].portals[from];
    level == 0 ? lead_from_triangle(triangle_of(source.edge), portal, channel)
               : lead_from_place(level, source.lower, portal, channel);
  }

 private:
  // `portal_at` holds the finer level's numbers, and gets this one's.
  void list_portals(int level, std::span<const std::int32_t> part_of,
                    std::vector<std::int32_t>& portal_at) {
    PortalLevel& own = levels_[level];
    own.parts.resize(part_of.empty() ? 0 : std::ranges::max(part_of) + 1);
    for (int edge = 0; edge < mesh_.edge_count(); ++edge) {
      const int twin = mesh_.beyond(edge, radius_);
      const int part = part_of[triangle_of(edge)];
      if (twin == kNone || part_of[triangle_of(twin)] == part) continue;
      own.portals.push_back({edge, part, kNone, portal_at[edge], kNone, mesh_.middle(edge)});
    }
    std::ranges::sort(own.portals, {},
                      [](const Portal& it) { return std::pair(it.part, it.edge); });
    for (int number = 0; number < std::ssize(own.portals); ++number) {
      const Portal& portal = own.portals[number];
      if (own.parts[portal.part].portal_count++ == 0) own.parts[portal.part].first_portal = number;
      if (level > 0) levels_[level - 1].portals[portal.lower].upper = number;
      portal_at[portal.edge] = number;
    }
    for (Portal& portal : own.portals) portal.twin = portal_at[mesh_.twin(portal.edge)];
  }

  void count_places(int level, const NestedPartition& nesting) {
    const std::vector<std::int32_t>& part_of = nesting.parts[level];
    std::vector<PortalLevel::Part>& parts = levels_[level].parts;
    if (level == 0) {
      places_.reserve(part_of.size());
      for (const int part : part_of) places_.push_back(parts[part].place_count++);
      return;
    }
    const std::vector<Portal>& lower = levels_[level - 1].portals;
    for (int place = 0; place < std::ssize(lower); ++place) {
      PortalLevel::Part& part = parts[part_of[triangle_of(lower[place].edge)]];
      if (part.place_count++ == 0) part.first_place = place;
    }
  }

  void fill_from_triangles(const PortalLevel::Part& part, std::span<const std::int32_t> part_of) {
    PortalLevel& own = levels_[0];
    thread_local BestFirst search;
    Channel channel;
    for (std::size_t column = 0; column < static_cast<std::size_t>(part.portal_count); ++column) {
      const int number = part.first_portal + static_cast<int>(column);
      const Portal& target = own.portals[number];
      search.start(part.place_count);
      search.offer(places_[triangle_of(target.edge)], 0, target.edge);
      for (int place = search.take(); place != kNone; place = search.take()) {
        const int exit = search.from(place);
        const Point middle = mesh_.middle(exit);
        own.onwards[part.first_way + column * part.place_count + place] = exit;
        own.costs[part.first_way + static_cast<std::size_t>(place) * part.portal_count + column] =
            static_cast<float>(search.cost(place) +
                               length(mesh_.centre(triangle_of(exit)) - middle));
        for (const int edge : {next(exit), previous(exit)}) {
          const int twin = mesh_.beyond(edge, radius_);
          if (twin == kNone || part_of[triangle_of(twin)] != target.part) continue;
          search.offer(places_[triangle_of(twin)],
                       search.cost(place) + length(mesh_.middle(edge) - middle), twin);
        }
      }
      // Crossings count for their taut length, since a line through the middles zigzags.
      for (int row = 0; row < part.portal_count; ++row) {
        const Portal& source = own.portals[part.first_portal + row];
        if (search.cost(places_[triangle_of(source.edge)]) == kInfinity) continue;
        channel.clear();
        lead_from_triangle(triangle_of(source.edge), number, channel);
        own.crossings[part.first_crossing + static_cast<std::size_t>(row) * part.portal_count +
                      column] =
            static_cast<float>(rough_length(mesh_, source.middle, channel, target.middle, radius_));
      }
    }
  }

  void fill_from_portals(int level, const PortalLevel::Part& part) {
    PortalLevel& own = levels_[level];
    const PortalLevel& lower = levels_[level - 1];
    thread_local BestFirst search;
    for (std::size_t column = 0; column < static_cast<std::size_t>(part.portal_count); ++column) {
      search.start(part.place_count);
      search.offer(own.portals[part.first_portal + column].lower - part.first_place, 0, kNone);
      for (int row = search.take(); row != kNone; row = search.take()) {
        const int place = part.first_place + row;
        const double cost = search.cost(row);
        const Portal& at = lower.portals[place];
        own.onwards[part.first_way + column * part.place_count + row] = search.from(row);
        own.costs[part.first_way + static_cast<std::size_t>(row) * part.portal_count + column] =
            static_cast<float>(cost);
        if (at.upper == kNone) {
          search.offer(at.twin - part.first_place, cost, place);
        } else {
          const auto source = static_cast<std::size_t>(at.upper - part.first_portal);
          own.crossings[part.first_crossing + source * part.portal_count + column] =
              static_cast<float>(cost);
        }
        // One crossing of a part is never longer than two.
        if (search.from(row) != kNone && search.from(row) != at.twin) continue;
        const PortalLevel::Part& inner = lower.parts[at.part];
        const float* crossings = lower.crossings_from(inner, place);
        for (int other = 0; other < inner.portal_count; ++other) {
          search.offer(inner.first_portal + other - part.first_place, cost + crossings[other],
                       place);
        }
      }
    }
  }

  const Mesh& mesh_;
  double radius_;
  std::vector<PortalLevel> levels_;
  std::vector<std::int32_t> places_;  // by triangle
};

// The costs from one end of a trip to the portals of the parts round it, level by level.
class Ascent {
 public:
  void climb(const PortalLevels& levels, const NestedPartition& nesting, int triangle, int top) {
    triangle_ = triangle;
    by_level_.resize(levels.count());
    for (int level = 0; level <= top; ++level) {
      LevelCosts& own = by_level_[level];
      const PortalLevel::Part& part = levels[level].parts[nesting.parts[level][triangle]];
      own.part = &part;
      if (level == 0) {
        const float* costs = levels[0].costs_from(part, levels.place_of(triangle));
        own.costs.assign(costs, costs + part.portal_count);
        continue;
      }
      const LevelCosts& below = by_level_[level - 1];
      own.costs.assign(part.portal_count, std::numeric_limits<float>::infinity());
      for (int row = 0; row < below.part->portal_count; ++row) {
        const float* costs = levels[level].costs_from(part, below.part->first_portal + row);
        const float so_far = below.costs[row];
        for (int column = 0; column < part.portal_count; ++column) {
          own.costs[column] = std::min(own.costs[column], so_far + costs[column]);
        }
      }
    }
  }

  [[nodiscard]] const PortalLevel::Part& part(int level) const { return *by_level_[level].part; }
  [[nodiscard]] double cost(int level, int portal) const {
    return by_level_[level].costs[portal - part(level).first_portal];
  }

  void lead_to(const PortalLevels& levels, int level, int portal, Channel& channel) const {
    if (level == 0) return levels.lead_from_triangle(triangle_, portal, channel);
    const auto cost_by = [&](int place) {
      return cost(level - 1, place) +
             levels[level].costs_from(part(level), place)[portal - part(level).first_portal];
    };
    const PortalLevel::Part& below = part(level - 1);
    int best = below.first_portal;
    for (int place = best + 1; place < below.first_portal + below.portal_count; ++place) {
      if (cost_by(place) < cost_by(best)) best = place;
    }
    lead_to(levels, level - 1, best, channel);
    levels.lead_from_place(level, best, portal, channel);
  }

 private:
  struct LevelCosts {
    const PortalLevel::Part* part = nullptr;
    std::vector<float> costs;
  };

  int triangle_ = 0;
  std::vector<LevelCosts> by_level_;
};

class HnaPlanner final : public MeshPlanner {
 public:
  HnaPlanner(const Mesh& mesh, std::shared_ptr<const NestedPartition> nesting, double radius)
      : mesh_(mesh),
        radius_(radius),
        nesting_(std::move(nesting)),
        levels_(mesh, *nesting_, radius) {}

  bool find(const Trip& trip, Way& way) const override {
    const auto parts_them = [&](int level) {
      return nesting_->parts[level][trip.start_triangle] !=
             nesting_->parts[level][trip.goal_triangle];
    };
    int top = levels_.count() - 1;
    while (top >= 0 && !parts_them(top)) --top;
    if (top < 0) return find_shortest(mesh_, radius_, trip, way);

    thread_local Scratch scratch;
    scratch.start.climb(levels_, *nesting_, trip.start_triangle, top);
    scratch.goal.climb(levels_, *nesting_, trip.goal_triangle, top);
    const int last = search(top, trip, scratch, way);
    if (last == kNone) return false;
    unfold(top, last, scratch, way.channel);
    // A portal counts as its middle, which matters on a trip that passes few.
    if (std::ssize(way.channel) > kShortChannel) return true;
    return find_shortest(mesh_, radius_, trip, way);
  }

  void sketch(Sketch& sketch) const override {
    sketch_triangles(mesh_, sketch);
    for (const Portal& portal : levels_[0].portals) {
      if (portal.edge > mesh_.twin(portal.edge)) continue;
      sketch.bold.push_back(mesh_.segment(portal.edge));
      if (portal.upper != kNone || levels_.count() == 1) sketch.nodes.push_back(portal.middle);
    }
  }

  [[nodiscard]] PlannerPointer for_radius(double radius) const override {
    return std::make_unique<HnaPlanner>(mesh_, nesting_, radius);
  }

 private:
  static constexpr int kShortChannel = 24;

  struct Scratch {
    Ascent start;
    Ascent goal;
    BestFirst nodes;
    std::vector<std::int32_t> exits;
    Channel from_goal;
  };

  // A node is a portal that has been left by. Returns the one that leads into the goal's part.
  int search(int top, const Trip& trip, Scratch& scratch, Way& way) const {
    const PortalLevel& level = levels_[top];
    BestFirst& nodes = scratch.nodes;
    nodes.start(level.portals.size());
    const auto offer = [&](int portal, double cost, int from) {
      if (!nodes.improves(portal, cost)) return;
      nodes.offer(portal, cost, from, length(trip.goal - level.portals[portal].middle));
    };
    const PortalLevel::Part& first = scratch.start.part(top);
    for (int portal = first.first_portal; portal < first.first_portal + first.portal_count;
         ++portal) {
      offer(portal, scratch.start.cost(top, portal), kNone);
    }
    double best_cost = kInfinity;
    int best = kNone;
    for (int portal = nodes.take(); portal != kNone; portal = nodes.take(best_cost)) {
      way.note_expanded(level.portals[portal].middle);
      const double cost = nodes.cost(portal);
      const int entry = level.portals[portal].twin;
      const PortalLevel::Part& part = level.parts[level.portals[entry].part];
      if (&part == &scratch.goal.part(top)) {
        // The goal's own costs cover every way that stays in its part.
        const double total = cost + scratch.goal.cost(top, entry);
        if (total < best_cost) best = portal;
        best_cost = std::min(best_cost, total);
      }
      const float* crossings = level.crossings_from(part, entry);
      for (int other = 0; other < part.portal_count; ++other) {
        if (part.first_portal + other != entry)
          offer(part.first_portal + other, cost + crossings[other], portal);
      }
    }
    return best;
  }

  void unfold(int top, int last, Scratch& scratch, Channel& channel) const {
    const std::vector<Portal>& portals = levels_[top].portals;
    std::vector<std::int32_t>& exits = scratch.exits;
    exits.clear();
    for (int exit = last; exit != kNone; exit = scratch.nodes.from(exit)) exits.push_back(exit);
    scratch.start.lead_to(levels_, top, exits.back(), channel);
    for (std::size_t index = exits.size(); index-- > 0;) {
      const Portal& exit = portals[exits[index]];
      cross_edge(mesh_, exit.edge, channel);
      if (index > 0) levels_.lead_across(top, exit.twin, exits[index - 1], channel);
    }
    scratch.from_goal.clear();
    scratch.goal.lead_to(levels_, top, portals[last].twin, scratch.from_goal);
    for (auto edge = scratch.from_goal.rbegin(); edge != scratch.from_goal.rend(); ++edge) {
      cross_edge(mesh_, mesh_.twin(*edge), channel);
    }
  }

  const Mesh& mesh_;
  double radius_;
  std::shared_ptr<const NestedPartition> nesting_;
  PortalLevels levels_;
};

}  // namespace

PlannerPointer make_hna(const Mesh& mesh, double radius) {
  return std::make_unique<HnaPlanner>(mesh, std::make_shared<NestedPartition>(mesh), radius);
}

}  // namespace footfall::engine::mesh
