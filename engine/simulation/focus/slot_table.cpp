#include "engine/simulation/focus/slot_table.hpp"

#include "engine/simulation/state.hpp"

namespace footfall::engine::focus {

SlotTable::SlotTable(const State& state)
    : origins_(state.model().navigation.plan.grid.origins),
      absent_key_(absent_key(state.model().sorting)),
      keys_(state.read_slots(state.keys())),
      ids_(state.read_slots(state.people.arrays().id)),
      tags_(state.read_slots(state.people.arrays().tag)),
      start_steps_(state.read_slots(state.people.arrays().start_step)),
      x_(state.read_slots(state.people.arrays().x)),
      y_(state.read_slots(state.people.arrays().y)),
      radii_(state.read_slots(state.people.arrays().radius)),
      speeds_(state.read_slots(state.people.arrays().free_speed)),
      distances_(state.read_slots(state.people.arrays().distance)) {}

Walker SlotTable::walker(int slot) const {
  const int floor = kernels::surface_of(tags_[slot]);
  return {.id = ids_[slot],
          .floor = floor,
          .field = kernels::field_of(tags_[slot]),
          .start_step = start_steps_[slot],
          .radius = radii_[slot],
          .speed = speeds_[slot],
          .distance = distances_[slot],
          .point = origins_[floor] + Point{x_[slot], y_[slot]}};
}

void SlotTable::vacate(std::span<const int> slots, State& state) {
  if (slots.empty()) return;
  for (const int slot : slots) keys_[slot] = gone_key(state.model().sorting);
  state.backend->upload(state.keys(), keys_.data(), std::span(keys_).size_bytes());
  state.inside -= static_cast<std::int32_t>(slots.size());
}

void add_slots(std::span<const Walker> walkers, State& state) {
  const std::size_t count = walkers.size();
  if (count == 0) return;
  state.clear_slots(count, state.slots);
  const auto fill = [&]<typename T>(T* array, auto value_of) {
    std::vector<T> values(count);
    std::ranges::transform(walkers, values.begin(), value_of);
    state.backend->upload(array + state.slots, values.data(), count * sizeof(T));
  };
  const TileGrid& grid = state.model().navigation.plan.grid;
  const auto local = [&](const Walker& it) { return to_vec2(it.point - grid.origins[it.floor]); };
  const kernels::People to = state.people.arrays();
  fill(to.x, [&](const Walker& it) { return local(it).x; });
  fill(to.y, [&](const Walker& it) { return local(it).y; });
  fill(to.heading_x, [](const Walker& it) { return it.heading.x; });
  fill(to.heading_y, [](const Walker& it) { return it.heading.y; });
  fill(to.radius, std::mem_fn(&Walker::radius));
  fill(to.free_speed, std::mem_fn(&Walker::speed));
  fill(to.distance, std::mem_fn(&Walker::distance));
  fill(to.pace, [](const Walker& /*it*/) { return 1.0F; });
  fill(to.id, std::mem_fn(&Walker::id));
  fill(to.start_step, std::mem_fn(&Walker::start_step));
  fill(to.tag, [](const Walker& it) { return kernels::make_tag(it.floor, it.field); });
  const auto speed = [&](const Walker& it) { return it.start_step < state.step ? it.speed : 0; };
  const kernels::Intents intents = state.intents();
  fill(intents.velocity_x, [&](const Walker& it) { return it.heading.x * speed(it); });
  fill(intents.velocity_y, [&](const Walker& it) { return it.heading.y * speed(it); });
  fill(state.keys(), [&](const Walker& it) {
    return sort_key(state.model().sorting, grid.surfaces[it.floor], local(it));
  });
  state.slots += static_cast<std::int32_t>(count);
  state.inside += static_cast<std::int32_t>(count);
}

}  // namespace footfall::engine::focus
