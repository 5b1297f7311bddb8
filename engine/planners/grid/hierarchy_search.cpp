// Answers one HPA* or HAA* query with an abstract path.
#include <algorithm>

#include "engine/planners/grid/clusters.hpp"

namespace footfall::engine::paths {
namespace {

using kernels::PathSegment;

struct OctileGuide : MeetingGuide {
  const Level& level;
  Cell start;

  [[nodiscard]] float estimate(int transition) const {
    const auto& [near, far] = level.cells[transition];
    return static_cast<float>(
               kernels::least_cost({near.x + far.x, near.y + far.y}, {2 * start.x, 2 * start.y})) *
           (0.5F / kernels::kStraightCost);
  }
};

void trace(const Level& level, const GraphSearch& search, Effort& effort) {
  if (effort.trace == nullptr) return;
  for (const int transition : search.reached()) {
    if (search.is_final(transition)) effort.trace->push_back(level.cells[transition][0]);
  }
}

const AbstractEdge& cheapest_edge(const AbstractGraph& graph, const Traveller& traveller, int from,
                                  int cluster, int to) {
  const auto rank_of = [&](int index) {
    return graph.transitions[index].ranks[graph.transitions[index].side_in(cluster)];
  };
  const std::span<const AbstractEdge> edges = graph.tables[cluster].from(rank_of(from));
  const AbstractEdge* cheapest = nullptr;
  const int end = rank_of(to);
  for (const AbstractEdge& edge : edges) {
    if (edge.to == end && edge.admits(traveller) &&
        (cheapest == nullptr || edge.cost < cheapest->cost)) {
      cheapest = &edge;
    }
  }
  return *cheapest;
}

}  // namespace

// A short way would suffer most from having to pass a transition.
std::optional<PathSegment> HierarchySearch::direct_way(CellQuery query, Effort& effort) {
  const Level& base = hierarchy_->levels().front();
  const Cell low{std::min(query.start.x, query.goal.x), std::min(query.start.y, query.goal.y)};
  const Cell high{std::max(query.start.x, query.goal.x), std::max(query.start.y, query.goal.y)};
  if (high.x / base.side - low.x / base.side > 1 || high.y / base.side - low.y / base.side > 1) {
    return std::nullopt;
  }
  const kernels::Window window{hierarchy_->window_of(base.cluster_at(low)).low,
                               hierarchy_->window_of(base.cluster_at(high)).high};
  CostsFrom costs(*member_.free, window, query.start, *scratch_);
  const std::uint32_t cost = costs.to(query.goal);
  effort.expanded += costs.expanded();
  if (cost == kernels::kUnreached) return std::nullopt;
  return PathSegment{pack(query.start), pack(query.goal), window, cost, 0};
}

void HierarchySearch::climb(Climb& end, Cell cell, int top, Effort& effort) {
  const std::vector<Level>& levels = hierarchy_->levels();
  const Level& base = levels.front();
  const int cluster = base.cluster_at(cell);
  end.cell = cell;
  end.base_entries.clear();
  CostsFrom costs(*member_.free, hierarchy_->window_of(cluster), cell, *scratch_);
  for (const int transition : base.graph.clusters[cluster].transitions) {
    if (!can_cross(*member_.free, base.cells[transition])) continue;
    const std::uint32_t cost = costs.to(base.cell_in(transition, cluster));
    if (cost == kernels::kUnreached) continue;
    end.base_entries.push_back({transition, cluster, cells_in(cost) + kHalfStep});
  }
  effort.expanded += costs.expanded();

  end.entries = end.base_entries;
  for (int index = 0; index < top; ++index) {
    const Level& upper = levels[index + 1];
    const int own = upper.cluster_at(cell);
    GraphSearch& search = end.searches[index];
    effort.expanded += search.run(levels[index].graph, traveller_of(member_.agent), end.entries,
                                  InsideGuide(levels[index], upper, own));
    trace(levels[index], search, effort);
    end.entries.clear();
    for (const int transition : upper.graph.clusters[own].transitions) {
      const float cost = search.hops()[upper.below[transition]].cost;
      if (cost < kernels::kFar) end.entries.push_back({transition, own, cost});
    }
  }
}

// Returns the transition at which the best way leaves the start's cluster, or kNone.
int HierarchySearch::meet(int top, float most_cost, Effort& effort) {
  const Level& level = hierarchy_->levels()[top];
  OctileGuide guide{{{}, level.graph, level.cluster_at(start_.cell), start_.entries, most_cost},
                    level,
                    start_.cell};
  GraphSearch& search = goal_.searches[top];
  effort.expanded += search.run(level.graph, traveller_of(member_.agent), goal_.entries, guide);
  trace(level, search, effort);
  return guide.best;
}

// Adds the transitions after `from` on its edge to `to`.
void HierarchySearch::unfold(int level, int from, int cluster, int to) {
  if (level == 0) return route_.push_back(to);
  const Level& own = hierarchy_->levels()[level];
  const AbstractGraph& lower = hierarchy_->levels()[level - 1].graph;
  const auto edge = &cheapest_edge(own.graph, traveller_of(member_.agent), from, cluster, to) -
                    own.graph.tables[cluster].edges.data();
  const Unfolding& unfolding = own.unfoldings[cluster];
  int at = own.below[from];
  int crossed = lower.transitions[at].clusters[own.graph.transitions[from].side_in(cluster)];
  for (std::uint32_t step = unfolding.first[edge]; step < unfolding.first[edge + 1]; ++step) {
    const int next = lower.clusters[crossed].transitions[unfolding.ranks[step]];
    unfold(level - 1, at, crossed, next);
    crossed = lower.transitions[next].beyond(crossed);
    at = next;
  }
}

// Adds the transitions after this one on the way to an end.
void HierarchySearch::descend(const Climb& end, int level, int transition) {
  const std::vector<Hop>& hops = end.searches[level].hops();
  for (; hops[transition].next != kNone; transition = hops[transition].next) {
    unfold(level, transition, hops[transition].cluster, hops[transition].next);
  }
  if (level > 0) descend(end, level - 1, hierarchy_->levels()[level].below[transition]);
}

std::vector<PathSegment> HierarchySearch::list_segments() const {
  const Level& base = hierarchy_->levels().front();
  std::vector<PathSegment> segments;
  segments.reserve(route_.size() + 1);
  int cluster = base.cluster_at(start_.cell);
  Cell from = start_.cell;
  const auto add = [&](Cell to, float cells) {
    segments.push_back({pack(from), pack(to), hierarchy_->window_of(cluster),
                        static_cast<std::uint32_t>(cells * kernels::kStraightCost) + 1, 0});
  };
  const auto cells_from = [](const Climb& end, int transition) {
    return std::ranges::find(end.base_entries, transition, &GoalEntry::transition)->cost -
           kHalfStep;
  };
  int last = kNone;
  for (const int transition : route_) {
    add(base.cell_in(transition, cluster),
        last == kNone
            ? cells_from(start_, transition)
            : cheapest_edge(base.graph, traveller_of(member_.agent), last, cluster, transition)
                      .cost -
                  2 * kHalfStep);
    cluster = base.graph.transitions[transition].beyond(cluster);
    from = base.cell_in(transition, cluster);
    last = transition;
  }
  add(goal_.cell, cells_from(goal_, last));
  return segments;
}

std::vector<PathSegment> HierarchySearch::find(const Hierarchy& hierarchy, const Member& member,
                                               CellQuery query, Effort& effort) {
  hierarchy_ = &hierarchy;
  member_ = member;
  if (!scratch_ || scratch_->window_shift != hierarchy.window_shift()) {
    scratch_.emplace(hierarchy.window_shift());
  }
  const auto [start, goal] = query;
  if (is_elbow_free(member.free->rows(), start, goal) ||
      is_elbow_free(member.free->rows(), goal, start)) {
    return {{pack(start), pack(goal), {}, least_cost(start, goal), 0}};
  }
  const std::optional<PathSegment> direct = direct_way(query, effort);

  // Every way leaves each cluster that holds only one end, so the levels above lose nothing.
  const std::vector<Level>& levels = hierarchy.levels();
  int top = static_cast<int>(levels.size()) - 1;
  while (top > 0 && levels[top].cluster_at(query.start) == levels[top].cluster_at(query.goal))
    --top;
  climb(start_, query.start, top, effort);
  climb(goal_, query.goal, top, effort);
  const int meeting = meet(top, direct ? cells_in(direct->most_cost) : kernels::kFar, effort);
  if (meeting == kNone) return direct ? std::vector{*direct} : std::vector<PathSegment>();

  int at_base = meeting;
  for (int level = top; level > 0; --level) at_base = levels[level].below[at_base];
  route_.assign(1, at_base);
  if (top > 0) descend(start_, top - 1, levels[top].below[meeting]);
  std::reverse(route_.begin(), route_.end());
  descend(goal_, top, meeting);
  return list_segments();
}

}  // namespace footfall::engine::paths
