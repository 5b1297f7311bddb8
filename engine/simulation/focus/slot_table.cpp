// Takes people out of the slots, and puts them back.
#include "engine/simulation/focus/slot_table.hpp"

namespace footfall::engine::focus {

SlotTable::SlotTable(const CrowdState& state)
    : origins_(state.model().navigation.plan.grid.origins),
      absent_key_(absent_key(state.model().sorting)),
      entries_(state.slots.read_all()) {}

Walker SlotTable::walker(int slot) const {
  const kernels::PersonRow& row = entries_[slot].first;
  const int floor = kernels::surface_of(row.tag);
  return {.id = row.id,
          .floor = floor,
          .field = kernels::field_of(row.tag),
          .start_step = row.start_step,
          .radius = row.radius,
          .speed = row.free_speed,
          .distance = row.distance,
          .point = origins_[floor] + Point{row.x, row.y}};
}

void SlotTable::vacate(std::span<const int> slots, CrowdState& state) {
  if (slots.empty()) return;
  for (const int slot : slots) entries_[slot].second = gone_key(state.model().sorting);
  std::vector<std::uint32_t> keys(entries_.size());
  std::ranges::transform(entries_, keys.begin(), &Slots::Entry::second);
  state.slots.write(state.slots.keys(), keys);
  state.inside -= static_cast<std::int32_t>(slots.size());
}

void add_slots(std::span<const Walker> walkers, CrowdState& state) {
  if (walkers.empty()) return;
  const TileGrid& grid = state.model().navigation.plan.grid;
  const int first = state.slots.count;
  std::vector<float> velocity_x;
  std::vector<float> velocity_y;
  state.slots.add(walkers.size(), [&](std::size_t index) -> Slots::Entry {
    const Walker& it = walkers[index];
    const kernels::Vec2 point = to_vec2(it.point - grid.origins[it.floor]);
    kernels::PersonRow row{};
    row.x = point.x;
    row.y = point.y;
    row.heading_x = it.heading.x;
    row.heading_y = it.heading.y;
    row.radius = it.radius;
    row.free_speed = it.speed;
    row.distance = it.distance;
    row.pace = 1;
    row.id = it.id;
    row.start_step = it.start_step;
    row.tag = kernels::make_tag(it.floor, it.field);
    const float speed = it.start_step < state.step ? it.speed : 0;
    velocity_x.push_back(it.heading.x * speed);
    velocity_y.push_back(it.heading.y * speed);
    return {row, sort_key(state.model().sorting, grid.surfaces[it.floor], point)};
  });
  state.slots.write(state.slots.intents().velocity_x + first, velocity_x);
  state.slots.write(state.slots.intents().velocity_y + first, velocity_y);
  state.inside += static_cast<std::int32_t>(walkers.size());
}

}  // namespace footfall::engine::focus
