// Runs the stage that notes which rooms hold anyone, and turns its notes into times.

#include "engine/output/report/room_watch.hpp"

#include <algorithm>

#include "engine/base/rounding.hpp"
#include "engine/output/report/area_finder.hpp"
#include "engine/output/report/census.hpp"

namespace footfall::report {
namespace {

std::uint32_t occupancy_mark(const engine::CrowdState& state) {
  return static_cast<std::uint32_t>(state.step) + 1;
}

}  // namespace

RoomWatch::RoomWatch(const engine::Scene& scene, const engine::CrowdState& state)
    : scene_(&scene), backend_(state.backend) {
  last_occupied_.assign_zeros(scene.rooms.size());
}

void RoomWatch::observe(const engine::CrowdState& state) {
  if (scene_->rooms.empty() || state.step % census_stride(scene_->settings) != 0) return;
  look(state, last_occupied_.data());
}

void RoomWatch::look(const engine::CrowdState& state, std::uint32_t* last_occupied) const {
  if (const auto& origins = state.model().navigation.plan.grid.origins; origins != origins_) {
    std::vector<engine::Zone> zones(scene_->rooms.size());
    std::ranges::transform(scene_->rooms, zones.begin(), &engine::Room::zone);
    finder_ = lay_out_areas(zones, origins, arena_.emplace(*backend_));
    origins_ = origins;
  }
  backend_->run(kernels::WatchRooms{state.model().sorting, state.slots.count, state.slots.keys(),
                                    state.slots.people(), finder_, last_occupied,
                                    occupancy_mark(state)});
}

std::vector<RoomReport> RoomWatch::reports(const engine::CrowdState& state, double end) const {
  if (scene_->rooms.empty()) return {};
  // In a copy, so that to ask between two looks changes no later answer.
  const kernels::Buffer<std::uint32_t> until_now = last_occupied_;
  look(state, until_now.data());
  const std::vector<std::uint32_t> marks = until_now.read(scene_->rooms.size());

  const std::int64_t stride = census_stride(scene_->settings);
  std::vector<RoomReport> reports;
  reports.reserve(marks.size());
  for (std::size_t index = 0; index < marks.size(); ++index) {
    const engine::Room& room = scene_->rooms[index];
    std::optional<double> time;
    if (marks[index] != occupancy_mark(state)) {
      const std::int64_t next_look = marks[index] == 0 ? 0 : marks[index] - 1 + stride;
      time = std::min(engine::rounded(static_cast<double>(next_look) * scene_->settings.dt), end);
    }
    reports.push_back({room.zone.name, scene_->floors[room.zone.floor].name,
                       engine::rounded(room.walkable_area), room.people, time});
  }
  return reports;
}

void RoomWatch::archive(const engine::Archive& archive, const engine::CrowdState& state) {
  if (scene_->rooms.empty()) return;
  constexpr std::string_view kSection = "rooms.last_occupied";
  std::vector<std::uint32_t> marks = last_occupied_.read(scene_->rooms.size());
  archive.array(kSection, marks, marks.size());
  if (!archive.is_loading()) return;
  archive.require(kSection, std::ranges::max(marks) <= occupancy_mark(state));
  last_occupied_.assign(marks);
}

}  // namespace footfall::report
