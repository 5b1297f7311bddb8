#include "engine/planners/roadmaps/waypoint_set.hpp"

#include <array>

#include "engine/planners/mesh/sight.hpp"

namespace footfall::engine::roadmaps {
namespace {

using kernels::kNone;

// A point where two walls touch would join the ground on its two sides.
constexpr double kLeastRoom = 10 * kernels::kGive;

// Each eighth is centred on an axis or a diagonal, so that a grid's neighbours have one each.
int eighth_of(Point line) {
  constexpr double kSlope = 0.41421356;
  const auto sign = [](double along, double across) {
    return std::abs(along) <= kSlope * std::abs(across) ? 1 : along < 0 ? 0 : 2;
  };
  return 3 * sign(line.x, line.y) + sign(line.y, line.x);
}

struct WaypointSpotter {
  void triangle(int number, const mesh::Cone* within) {
    for (const int index : holders[number]) {
      if (within == nullptr || sight.is_within(*within, waypoints[index].point)) {
        found.push_back(index);
      }
    }
  }
  void vertex(int /*spoke*/) {}
  void cone(const mesh::Cone& seen) { cones.push_back(seen); }

  const mesh::Sight& sight;
  const mesh::Lists& holders;
  std::span<const Waypoint> waypoints;
  std::vector<std::int32_t>& found;
  std::vector<mesh::Cone>& cones;
};

}  // namespace

int locate_waypoint(const mesh::Mesh& mesh, double radius, Point place) {
  return mesh.locate(place, std::max(radius, kLeastRoom));
}

WaypointSet::WaypointSet(const mesh::Mesh& mesh, double radius, std::span<const Point> places,
                         Outreach outreach)
    : mesh_(mesh), radius_(radius), outreach_(outreach) {
  holders_.lay(mesh.extent(), static_cast<int>(places.size() / 4));
  std::vector<mesh::Lists::Entry> entries;
  for (const Point place : places) {
    const int triangle = locate_waypoint(mesh, radius, place);
    if (triangle == kNone) continue;
    entries.emplace_back(outreach.range > 0 ? holders_.cell_of(place) : triangle, size());
    waypoints_.push_back({place, triangle});
  }
  if (outreach.range > 0) {
    holders_.fill(entries);
  } else {
    holders_.lists = mesh::Lists(mesh.triangle_count(), entries);
  }
}

void WaypointSet::list_in_range(Point from, std::vector<std::int32_t>& found) const {
  const kernels::BucketGrid& grid = holders_.grid;
  const auto [low, high] = Box{from, from}.grown(outreach_.range);
  for (int row = grid.row_of(low.y); row <= grid.row_of(high.y); ++row) {
    for (int column = grid.column_of(low.x); column <= grid.column_of(high.x); ++column) {
      for (const int index : holders_.lists[row * grid.across + column]) {
        if (length(waypoints_[index].point - from) <= outreach_.range) found.push_back(index);
      }
    }
  }
}

void WaypointSet::list_in_sight(const Waypoint& from, std::vector<std::int32_t>& found) const {
  thread_local std::vector<mesh::Cone> cones;
  cones.clear();
  const mesh::Sight sight(mesh_, radius_, from.point);
  WaypointSpotter spotter{sight, holders_.lists, waypoints_, found, cones};
  sight.look_round(from.triangle, spotter);
  for (std::size_t next = 0; next < cones.size() && found.size() < outreach_.most_tried; ++next) {
    sight.spread(cones[next], spotter);
  }
}

void WaypointSet::neighbours(const Waypoint& from, std::vector<std::int32_t>& found) const {
  found.clear();
  outreach_.range > 0 ? list_in_range(from.point, found) : list_in_sight(from, found);
  thread_local std::vector<std::pair<double, std::int32_t>> nearest;
  nearest.clear();
  for (const int index : found) {
    const Point line = waypoints_[index].point - from.point;
    nearest.emplace_back(dot(line, line), index);
  }
  const bool is_crowded = outreach_.range <= 0 && found.size() >= outreach_.most_tried;
  const auto tried = static_cast<std::ptrdiff_t>(std::min(found.size(), outreach_.most_tried));
  std::nth_element(nearest.begin(), nearest.begin() + tried, nearest.end());
  nearest.resize(tried);
  std::sort(nearest.begin(), nearest.end());
  nearest.erase(std::unique(nearest.begin(), nearest.end()), nearest.end());

  found.clear();
  std::array<int, 9> links{};
  for (const auto& [square, index] : nearest) {
    const Point to = waypoints_[index].point;
    int& count = links[eighth_of(to - from.point)];
    if (count == outreach_.links_each_way ||
        !mesh_.is_clear(from.point, from.triangle, to, radius_)) {
      continue;
    }
    ++count;
    found.push_back(index);
  }
  if (is_crowded) add_next_door(from, found);
}

// Among slivers, the nearest may all be of one huddle.
void WaypointSet::add_next_door(const Waypoint& from, std::vector<std::int32_t>& found) const {
  for (int edge = 3 * from.triangle; edge < 3 * from.triangle + 3; ++edge) {
    const int twin = mesh_.beyond(edge, radius_);
    if (twin == kNone) continue;
    for (const int index : holders_.lists[mesh::triangle_of(twin)]) {
      if (!mesh_.is_clear(from.point, from.triangle, waypoints_[index].point, radius_)) continue;
      if (std::ranges::count(found, index) == 0) found.push_back(index);
      break;
    }
  }
}

}  // namespace footfall::engine::roadmaps
