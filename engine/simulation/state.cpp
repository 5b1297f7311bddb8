#include "engine/simulation/state.hpp"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

#include "engine/simulation/footprint.hpp"

namespace footfall::engine {
namespace {

std::shared_ptr<kernels::Backend> with_room_for(const Model& model, std::size_t people,
                                                std::shared_ptr<kernels::Backend> backend) {
  const Footprint footprint = footprint_of(model, people);
  backend->require_memory(footprint.fixed, footprint.fixed + footprint.most_routes);
  return backend;
}

}  // namespace

State::State(std::shared_ptr<const Model> first_model, std::size_t expected,
             std::shared_ptr<kernels::Backend> shared_backend)
    : backend(with_room_for(*first_model, expected, std::move(shared_backend))),
      loaded(std::make_shared<LoadedModel>(std::move(first_model), *backend)),
      parameters(model().settings.parameters),
      router(loaded->navigation, model().settings, *backend),
      traffic(loaded->fixtures, model().settings.seed, *backend),
      steering(*backend),
      guidance(*backend),
      people(*backend),
      spare_people(*backend),
      velocities(*backend),
      sorting(*backend),
      row_start(*backend),
      counters(*backend),
      crossing_log(*backend),
      arrivals(*backend),
      device_appear_steps(*backend),
      device_crowds(*backend) {
  counters.assign_zeros(1);
}

void State::fit_to_model() {
  traffic.fit_to(model(), loaded->fixtures);
  row_start.assign_zeros(model().sorting.absent_row + 3);
  crossing_log.reserve(crossing_capacity(model(), total), crossing_log.capacity());
}

kernels::Intents State::intents() const {
  struct Parts {
    kernels::People spare;
    VelocityArrays own;
  };
  return std::bit_cast<kernels::Intents>(Parts{spare_people.arrays(), velocities.arrays()});
}

void State::clear_slots(std::size_t count, std::size_t kept) {
  people.assign_zeros(count, kept);
  spare_people.assign_zeros(count, kept);
  velocities.assign_zeros(count, kept);
  sorting.assign_zeros(count, kept);
}

void State::add_people(std::span<const Person> newcomers) {
  const std::size_t count = newcomers.size();
  const Model& now = model();
  // Sorting puts those who have left last, so the slots past `slots` are free.
  clear_slots(count, slots);
  arrivals.assign_idle_zeros(count, total);

  const auto step_after = [&](double time) {
    return static_cast<std::int32_t>(
        std::min(step + static_cast<double>(step_at(time, now.settings.dt)), kMostSteps + 1));
  };
  for (const Person& person : newcomers) {
    appear_steps.push_back(step_after(person.appear_time));
    start_steps.push_back(step_after(double{person.appear_time} + person.premovement));
    crowds.push_back(person.crowd);
    exit_ranks.push_back(static_cast<std::uint16_t>(person.exit_rank));
  }
  traffic.add_people(now, newcomers, total);
  device_appear_steps.assign(std::span(appear_steps).subspan(total), total);

  const auto fill = [&]<typename T>(T* array, auto value_of) {
    std::vector<T> values(count);
    for (std::size_t index = 0; index < count; ++index) {
      values[index] = value_of(newcomers[index], total + static_cast<std::int32_t>(index));
    }
    if (count > 0) backend->upload(array + slots, values.data(), count * sizeof(T));
  };
  const TileGrid& grid = now.navigation.plan.grid;
  const auto floor_of = [&](const Person& person) { return now.crowds[person.crowd].floor; };
  const auto start = [&](const Person& person) {
    return to_vec2(person.start - grid.origins[floor_of(person)]);
  };
  const kernels::People to = people.arrays();
  fill(to.x, [&](const Person& person, int /*id*/) { return start(person).x; });
  fill(to.y, [&](const Person& person, int /*id*/) { return start(person).y; });
  fill(to.radius, [](const Person& person, int /*id*/) { return person.radius; });
  fill(to.free_speed, [](const Person& person, int /*id*/) { return person.speed; });
  fill(to.pace, [](const Person& /*person*/, int /*id*/) { return 1.0F; });
  fill(to.id, [](const Person& /*person*/, int id) { return id; });
  fill(to.start_step, [&](const Person& /*person*/, int id) { return start_steps[id]; });
  fill(to.tag, [&](const Person& person, int id) {
    return kernels::make_tag(
        floor_of(person), now.navigation.bodies.first_field(itinerary_of(id, person.radius, now)));
  });
  fill(keys(), [&](const Person& person, int id) {
    return appear_steps[id] > step || now.crowds[person.crowd].is_source
               ? absent_key(now.sorting)
               : sort_key(now.sorting, grid.surfaces[floor_of(person)], start(person));
  });

  for (std::int32_t* tally : {&total, &slots, &inside}) *tally += static_cast<std::int32_t>(count);
  fit_to_model();
  guidance.add_people(*this, newcomers);
}

void State::update_routes() {
  router.update(step, crowd());
  guidance.plan(*this);
}

void State::read_crossings(std::uint32_t count, std::vector<kernels::LineCrossing>& onto) const {
  if (count == 0) return;
  if (count > crossing_log.capacity()) {
    throw std::runtime_error(fmt::format(
        "{} crossings of measuring lines in a second are more than the {} that can be logged. Use "
        "fewer lines, or draw them further apart.",
        count, crossing_log.capacity()));
  }
  onto.resize(onto.size() + count);
  backend->download(&onto[onto.size() - count], crossing_log.data(), count * sizeof(onto[0]));
}

}  // namespace footfall::engine
