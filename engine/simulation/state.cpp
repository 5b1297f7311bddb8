// Adds people to a run, and brings their routes up to date.
#include "engine/simulation/state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "engine/simulation/footprint.hpp"

namespace footfall::engine {
namespace {

CrowdState with_room_for(std::shared_ptr<const Model> model, std::size_t people,
                         std::shared_ptr<kernels::Backend> backend) {
  const Footprint footprint = footprint_of(*model, people);
  backend->require_memory(footprint.fixed, footprint.fixed + footprint.most_routes);
  return {std::move(model), std::move(backend)};
}

}  // namespace

State::State(std::shared_ptr<const Model> first_model, std::size_t expected,
             std::shared_ptr<kernels::Backend> shared_backend)
    : CrowdState(with_room_for(std::move(first_model), expected, std::move(shared_backend))),
      parameters(model().settings.parameters),
      router(loaded->navigation, model().settings, *backend),
      traffic(model(), *backend),
      steering(*backend),
      guidance(*backend),
      senses(*backend) {}

void State::fit_to_model() {
  traffic.fit_to(model(), loaded->fixtures);
  slots.fit_to(model().sorting);
  senses.fit_to(*this);
  log.latest.reserve_list(crossing_capacity(model(), total));
}

void State::add_people(std::span<const Person> newcomers) {
  const Model& now = model();
  const auto step_after = [&](double time) {
    return static_cast<std::int32_t>(
        std::min(step + static_cast<double>(step_at(time, now.settings.dt)), kMostSteps + 1));
  };
  for (const Person& person : newcomers) {
    records.appear_steps.push_back(step_after(person.appear_time));
    records.start_steps.push_back(
        now.crowds[person.crowd].assistance
            ? kernels::kNever
            : step_after(double{person.appear_time} + person.premovement));
    records.crowds.push_back(person.crowd);
    records.exit_ranks.push_back(static_cast<std::uint16_t>(person.exit_rank));
  }
  records.arrivals.assign_idle_zeros(newcomers.size(), total);
  const std::span appear_steps = std::span(records.appear_steps).subspan(total);
  if (std::ranges::all_of(appear_steps, [](std::int32_t it) { return it == 0; })) {
    records.device_appear_steps.assign_idle_zeros(newcomers.size(), total);
  } else {
    records.device_appear_steps.assign(appear_steps, total);
  }
  traffic.add_people(now, newcomers, total);

  const TileGrid& grid = now.navigation.plan.grid;
  const kernels::Fixtures fixtures = traffic.complete(loaded->fixtures);
  const auto entry_of = [&](std::size_t index) -> Latecomers::Entry {
    const Person& person = newcomers[index];
    const int floor = now.crowds[person.crowd].floor;
    const auto id = static_cast<std::uint32_t>(total + index);
    const int field = now.itineraries.first_field(itinerary_of(id, person.radius, now));
    // The spot that they will try first, so that a route to a goal of their own starts there.
    const int spot = now.crowds[person.crowd].is_source
                         ? pick_spot(fixtures, now.fixtures.sources[person.crowd], id,
                                     std::max(records.appear_steps[id] - 1, step))
                         : kNone;
    return {id, kernels::make_tag(floor, field),
            spot != kNone ? now.fixtures.spots[spot] : to_vec2(person.start - grid.origins[floor]),
            person.radius, person.speed};
  };
  const auto is_late = [&](std::size_t index) {
    return records.appear_steps[total + index] > step ||
           now.crowds[newcomers[index].crowd].is_source;
  };
  std::vector<Latecomers::Entry> late;
  for (std::size_t index = 0; index < newcomers.size(); ++index) {
    if (is_late(index)) late.push_back(entry_of(index));
  }
  const std::size_t present = newcomers.size() - late.size();
  latecomers.add(*this, std::move(late));

  // Sorting puts those who have left last, so the slots past the count are free.
  std::size_t next = 0;
  slots.add(present, [&](std::size_t /*index*/) -> Slots::Entry {
    while (is_late(next)) ++next;
    const Latecomers::Entry person = entry_of(next++);
    return {person.row(*this),
            sort_key(now.sorting, grid.surfaces[kernels::surface_of(person.tag)], person.point)};
  });
  total += static_cast<std::int32_t>(newcomers.size());
  inside += static_cast<std::int32_t>(present);
  fit_to_model();
  guidance.add_people(*this, newcomers);
  teams.add_people(*this, traffic, newcomers);
}

// All that the host needs is fetched before any is read, so that it waits once.
void State::update_routes() {
  const std::int32_t admitted = latecomers.admit(*this);
  const std::optional<Latecomers::Roll> roll = latecomers.call_roll(*this);
  const std::vector<std::uint32_t> expected = latecomers.demand_bits();
  // The next step sorts afresh, so the sort's outputs serve as scratch.
  const CrowdView crowd{model().sorting,
                        slots.count,
                        inside,
                        slots.keys(),
                        slots.people(),
                        steering.motions(),
                        traffic.complete(loaded->fixtures),
                        total,
                        traffic.groups(),
                        {slots.order(), slots.sorted_keys()},
                        expected};
  senses.survey(*this, router, crowd.fixtures, guidance.followers(), parameters);
  router.survey(step, crowd);
  const std::optional<Guidance::Survey> asked = guidance.survey(*this, router, admitted);

  const std::optional<Teams::Roll> crews = teams.call_roll(*this, traffic);
  router.update(crowd, senses.read());
  if (roll) latecomers.count_waiters(*this, *roll);
  if (asked) guidance.plan(*this, router, *asked);
  if (crews) teams.direct(*this, traffic, guidance, *crews);
}

void CrossingLog::append(const kernels::FetchedList<kernels::LineCrossing>& fetched,
                         std::vector<kernels::LineCrossing>& onto) const {
  const std::size_t count = fetched.size();
  if (count > latest.capacity()) {
    throw std::runtime_error(fmt::format(
        "{} crossings of measuring lines in a second are more than the {} that can be logged. Use "
        "fewer lines, or draw them further apart.",
        count, latest.capacity()));
  }
  std::ranges::copy(fetched.get(), std::back_inserter(onto));
}

}  // namespace footfall::engine
