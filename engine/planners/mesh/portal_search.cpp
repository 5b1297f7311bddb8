#include "engine/planners/mesh/portal_search.hpp"

#include <utility>

#include "engine/planners/mesh/best_first.hpp"
#include "engine/planners/mesh/portal_levels.hpp"
#include "engine/planners/mesh/shortest.hpp"

namespace footfall::engine::mesh {
namespace {

// The costs from one end of a trip to the portals of the parts round it, level by level.
class Ascent {
 public:
  void climb(const PortalLevels& levels, const Nesting& nesting, int triangle, int top) {
    triangle_ = triangle;
    rungs_.resize(levels.count());
    for (int level = 0; level <= top; ++level) {
      Rung& rung = rungs_[level];
      const PortalLevel::Part& part = levels[level].parts[nesting.parts[level][triangle]];
      rung.part = &part;
      if (level == 0) {
        const float* costs = levels[0].costs_from(part, levels.place_of(triangle));
        rung.costs.assign(costs, costs + part.portal_count);
        continue;
      }
      const Rung& below = rungs_[level - 1];
      rung.costs.assign(part.portal_count, std::numeric_limits<float>::infinity());
      for (int row = 0; row < below.part->portal_count; ++row) {
        const float* costs = levels[level].costs_from(part, below.part->first_portal + row);
        const float so_far = below.costs[row];
        for (int column = 0; column < part.portal_count; ++column) {
          rung.costs[column] = std::min(rung.costs[column], so_far + costs[column]);
        }
      }
    }
  }

  [[nodiscard]] const PortalLevel::Part& part(int level) const { return *rungs_[level].part; }
  [[nodiscard]] double cost(int level, int portal) const {
    return rungs_[level].costs[portal - part(level).first_portal];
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
  struct Rung {
    const PortalLevel::Part* part = nullptr;
    std::vector<float> costs;
  };

  int triangle_ = 0;
  std::vector<Rung> rungs_;
};

class HnaPlanner final : public MeshPlanner {
 public:
  HnaPlanner(const Mesh& mesh, std::shared_ptr<const Nesting> nesting, double radius)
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
    BestFirst books;
    std::vector<std::int32_t> exits;
    Channel from_goal;
  };

  // A node is a portal that has been left by. Returns the one that leads into the goal's part.
  int search(int top, const Trip& trip, Scratch& scratch, Way& way) const {
    const PortalLevel& level = levels_[top];
    BestFirst& books = scratch.books;
    books.start(level.portals.size());
    const auto offer = [&](int portal, double cost, int from) {
      if (!books.improves(portal, cost)) return;
      books.offer(portal, cost, from, length(trip.goal - level.portals[portal].middle));
    };
    const PortalLevel::Part& first = scratch.start.part(top);
    for (int portal = first.first_portal; portal < first.first_portal + first.portal_count;
         ++portal) {
      offer(portal, scratch.start.cost(top, portal), kNone);
    }
    double best_cost = kEndless;
    int best = kNone;
    for (int portal = books.take(); portal != kNone; portal = books.take(best_cost)) {
      way.note_expanded(level.portals[portal].middle);
      const double cost = books.cost(portal);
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
    for (int exit = last; exit != kNone; exit = scratch.books.from(exit)) exits.push_back(exit);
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
  std::shared_ptr<const Nesting> nesting_;
  PortalLevels levels_;
};

}  // namespace

PlannerPointer make_hna(const Mesh& mesh, double radius) {
  return std::make_unique<HnaPlanner>(mesh, std::make_shared<Nesting>(mesh), radius);
}

}  // namespace footfall::engine::mesh
