// Prepares a map for each agent, and runs batches of queries by the chosen method.
#include "engine/planners/grid/grid_planner.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "engine/planners/algorithms.hpp"
#include "engine/planners/grid/clusters.hpp"

namespace footfall::engine::paths {
namespace {

constexpr int kHpaCluster = 16;
constexpr int kHaaCluster = 15;
// A level is added while the one below is more than this many clusters across.
constexpr int kWidestTopLevel = 16;
// Abstract paths are held for this many queries at a time.
constexpr std::size_t kQueriesPerBatch = 1 << 14;

struct ThreadSearchers {
  FlatSearch flat;
  JumpSearch jumps;
  HierarchySearch hierarchy;
};

}  // namespace

struct GridPlanner::Searchers : tbb::enumerable_thread_specific<ThreadSearchers> {};

GridPlanner::GridPlanner(CellMap map, const GridSettings& settings,
                         std::shared_ptr<kernels::Backend> backend)
    : map_(std::move(map)),
      settings_(settings),
      searchers_(std::make_unique<Searchers>()),
      batch_(std::move(backend)) {}

GridPlanner::~GridPlanner() = default;

// Agents that differ only over terrains that the map lacks are the same.
CellAgent GridPlanner::on_this_map(CellAgent agent) const {
  return {agent.size, agent.terrains & map_.terrains_present()};
}

GridPlanner::Room& GridPlanner::room_for(CellAgent agent) {
  if (const auto known = rooms_.find(agent); known != rooms_.end()) return known->second;
  Room room{BitGrid(map_.width(), map_.height()), {}, {}, {}};
  map_.mark_room(agent, 0, map_.height() - 1, room.free);
  return rooms_.emplace(agent, std::move(room)).first->second;
}

GridPlanner::Room& GridPlanner::prepared_room_for(CellAgent agent) {
  Room& room = room_for(agent);
  if (!room.islands) room.islands.emplace(room.free, settings_.tessellation);
  if (!room.columns && settings_.method == Method::kJps) room.columns = room.free.transposed();
  if (!room.convex && settings_.smooths) room.convex = room.free.convex_corners();
  return room;
}

HierarchyShape GridPlanner::shape() const {
  const bool is_annotated = settings_.method == Method::kHaa;
  HierarchyShape shape;
  shape.cluster = settings_.cluster.value_or(is_annotated ? kHaaCluster : kHpaCluster);
  shape.is_weakly_dominated = settings_.is_low_quality;
  shape.spacing = settings_.is_low_quality ? shape.cluster : (shape.cluster + 1) / 2;
  for (int side = shape.cluster; !is_annotated && shape.levels < kMostLevels &&
                                 std::max(map_.width(), map_.height()) > kWidestTopLevel * side;
       side *= kGrouping) {
    ++shape.levels;
  }
  shape.levels = settings_.levels.value_or(shape.levels);
  return shape;
}

const Hierarchy* GridPlanner::hierarchy_for(CellAgent agent) {
  agent = on_this_map(agent);
  if (settings_.method < Method::kHpa || agent.terrains == 0) return nullptr;
  const bool is_annotated = settings_.method == Method::kHaa;
  const unsigned present = map_.terrains_present();
  const CellAgent key =
      is_annotated ? CellAgent{std::max(agent.size, settings_.largest_size), present} : agent;
  if (const auto known = hierarchies_.find(key); known != hierarchies_.end()) return &known->second;

  std::vector<Member> members;
  const auto add = [&](CellAgent member) { members.push_back({member, &room_for(member).free}); };
  if (!is_annotated) add(agent);
  for (unsigned terrains = present; is_annotated && terrains != 0;
       terrains = (terrains - 1) & present) {
    const int smallest = key.size > settings_.largest_size ? key.size : 1;
    for (int size = smallest; size <= key.size; ++size) add({size, terrains});
  }
  return &hierarchies_.try_emplace(key, std::move(members), shape()).first->second;
}

std::vector<CellPath> GridPlanner::find(std::span<const CellQuery> queries, CellAgent agent,
                                        std::vector<Cell>* trace) {
  agent = on_this_map(agent);
  const Hierarchy* hierarchy = hierarchy_for(agent);
  const Room& room = prepared_room_for(agent);
  const auto search = [&](CellQuery query, Effort& effort, CellPath& path) -> AbstractPath {
    if (!room.free.at(query.start) || !room.free.at(query.goal) ||
        room.islands->island_of(query.start) != room.islands->island_of(query.goal)) {
      return {};
    }
    ThreadSearchers& own = searchers_->local();
    if (hierarchy != nullptr)
      return own.hierarchy.find(*hierarchy, {agent, &room.free}, query, effort);
    path.corners =
        settings_.method == Method::kJps
            ? own.jumps.find(room.free, *room.columns, query, effort)
            : own.flat.find(room.free, settings_.tessellation, settings_.method, query, effort);
    return settings_.smooths ? segments_between(path.corners) : AbstractPath();
  };

  std::vector<CellPath> paths(queries.size());
  for (std::size_t first = 0; first < queries.size(); first += kQueriesPerBatch) {
    std::vector<AbstractPath> abstract(std::min(kQueriesPerBatch, queries.size() - first));
    tbb::parallel_for(std::size_t{0}, abstract.size(), [&](std::size_t index) {
      CellPath& path = paths[first + index];
      Effort effort{0, trace};
      path.micros =
          micros_for([&] { abstract[index] = search(queries[first + index], effort, path); });
      path.expanded = effort.expanded;
    });
    if (hierarchy == nullptr && !settings_.smooths) continue;
    batch_.refine(room.free, settings_.smooths ? &*room.convex : nullptr,
                  hierarchy != nullptr ? hierarchy->window_shift() : 0, abstract,
                  std::span(paths).subspan(first));
  }
  return paths;
}

int GridPlanner::edit(std::span<const CellEdit> edits) {
  const unsigned were_present = map_.terrains_present();
  std::vector<Cell> changed;
  std::vector<bool> has_row_changed(map_.height());
  for (const auto& [cell, terrain] : edits) {
    if (map_.terrain_at(cell) == terrain) continue;
    map_.set_terrain(cell, terrain);
    changed.push_back(cell);
    has_row_changed[cell.y] = true;
  }
  if (map_.terrains_present() != were_present) {
    hierarchies_.clear();
    rooms_.clear();
  }
  if (changed.empty()) return 0;
  for (auto& [agent, room] : rooms_) {
    for (int y = 0, done = kNone; y < map_.height(); ++y) {
      if (!has_row_changed[y]) continue;
      map_.mark_room(agent, std::max(y - agent.size, done) + 1, y, room.free);
      done = y;
    }
    room.islands.reset();
    room.columns.reset();
    room.convex.reset();
  }
  int searched = 0;
  for (auto& entry : hierarchies_) searched += entry.second.repair(changed);
  return searched;
}

}  // namespace footfall::engine::paths
