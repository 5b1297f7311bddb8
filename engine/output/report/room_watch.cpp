// Runs the stage that notes which places hold anyone, and turns its notes into times.

#include "engine/output/report/room_watch.hpp"

#include <algorithm>

#include "engine/base/rounding.hpp"
#include "engine/geometry/area.hpp"
#include "engine/output/report/area_finder.hpp"
#include "engine/output/report/census.hpp"

namespace footfall::report {
namespace {

std::uint32_t occupancy_mark(const engine::CrowdState& state) {
  return static_cast<std::uint32_t>(state.step) + 1;
}

// Whoever is in a refuge has left the place round it.
void leave_out_refuges(const engine::Scene& scene, std::vector<engine::Zone>& zones) {
  for (const engine::Waypoint& refuge : scene.waypoints) {
    if (refuge.refuge_capacity == 0) continue;
    for (engine::Zone& zone : zones) {
      if (zone.floor != refuge.floor || !overlap(bounds(zone.area), bounds(refuge.area))) continue;
      if (engine::Area rest = subtract(zone.area, refuge.area); !rest.empty()) zone.area = rest;
    }
  }
}

}  // namespace

RoomWatch::RoomWatch(const engine::Scene& scene, const engine::CrowdState& state)
    : scene_(&scene), backend_(state.backend), places_(places_of(scene)) {
  for (const Place& place : places_) {
    if (place.name.kind != PlaceName::Kind::kRoom && scene.floors.size() == 1) break;
    zones_.insert(zones_.end(), place.parts.begin(), place.parts.end());
  }
  leave_out_refuges(scene, zones_);
  last_occupied_.assign_zeros(zones_.size());
}

void RoomWatch::observe(const engine::CrowdState& state) {
  if (zones_.empty() || state.step % census_stride(scene_->settings) != 0) return;
  look(state, last_occupied_.data());
}

void RoomWatch::look(const engine::CrowdState& state, std::uint32_t* last_occupied) const {
  if (const auto& origins = state.model().navigation.plan.grid.origins; origins != origins_) {
    finder_ = lay_out_areas(zones_, origins, arena_.emplace(*backend_));
    origins_ = origins;
  }
  backend_->run(kernels::WatchRooms{state.model().sorting, state.slots.count, state.slots.keys(),
                                    state.slots.people(), finder_, last_occupied,
                                    occupancy_mark(state)});
}

std::vector<Clearance> RoomWatch::clearances(const engine::CrowdState& state, double end,
                                             bool has_evacuated) const {
  std::vector<std::uint32_t> marks;
  if (!zones_.empty()) {
    // In a copy, so that to ask between two looks changes no later answer.
    const kernels::Buffer<std::uint32_t> until_now = last_occupied_;
    look(state, until_now.data());
    marks = until_now.read(zones_.size());
  }
  // The only surface is in use until the end.
  if (scene_->floors.size() == 1) marks.push_back(occupancy_mark(state));

  const std::int64_t stride = census_stride(scene_->settings);
  std::vector<Clearance> times;
  auto next = marks.begin();
  for (const Place& place : places_) {
    const std::uint32_t mark = *std::max_element(next, next + std::ssize(place.parts));
    next += std::ssize(place.parts);
    const std::int64_t next_look = mark == 0 ? 0 : mark - 1 + stride;
    const double time =
        std::min(engine::rounded(static_cast<double>(next_look) * scene_->settings.dt), end);
    times.push_back(mark != occupancy_mark(state) || has_evacuated ? Clearance(time) : Clearance());
  }
  return times;
}

std::vector<RoomReport> RoomWatch::reports(const engine::CrowdState& state, double end,
                                           bool has_evacuated) const {
  if (scene_->rooms.empty()) return {};
  const std::vector<Clearance> times = clearances(state, end, has_evacuated);
  std::vector<RoomReport> reports;
  reports.reserve(scene_->rooms.size());
  for (const engine::Room& room : scene_->rooms) {
    reports.push_back({room.zone.name, scene_->floors[room.zone.floor].name,
                       engine::rounded(room.walkable_area), room.people, times[reports.size()]});
  }
  return reports;
}

void RoomWatch::archive(const engine::Archive& archive, const engine::CrowdState& state) {
  if (zones_.empty()) return;
  const std::vector<std::uint32_t> before = last_occupied_.read(zones_.size());
  const auto first_other = before.begin() + std::ssize(scene_->rooms);
  std::vector<std::uint32_t> marks(before.begin(), first_other);
  std::vector<std::uint32_t> others(first_other, before.end());
  constexpr std::string_view kRooms = "rooms.last_occupied";
  constexpr std::string_view kOthers = "rooms.surfaces";  // which older checkpoints lack
  if (!marks.empty()) archive.array(kRooms, marks, marks.size());
  if (!others.empty() && (!archive.is_loading() || archive.has(kOthers))) {
    archive.array(kOthers, others, others.size());
  }
  if (!archive.is_loading()) return;
  marks.insert(marks.end(), others.begin(), others.end());
  archive.require(kRooms, std::ranges::max(marks) <= occupancy_mark(state));
  last_occupied_.assign(marks);
}

}  // namespace footfall::report
