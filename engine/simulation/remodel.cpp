// How a run moves on to a revised model.

#include "engine/navigation/plan/plan.hpp"
#include "engine/simulation/state.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// The slots as a revised model needs them, worked out before anything changes.
struct Resettled {
  std::vector<std::uint32_t> keys;
  std::vector<std::uint32_t> tags;
  std::vector<float> x;
  std::vector<float> y;
  std::vector<Latecomers::Entry> latecomers;
  std::vector<kernels::Trip> trips;  // by id
  std::vector<float> radii;          // by id
};

// Smaller bodies get a finer lattice, and with it another origin.
kernels::Vec2 shifted(kernels::Vec2 point, int floor, const Model& from, const Model& to) {
  const Point shift =
      from.navigation.plan.grid.origins[floor] - to.navigation.plan.grid.origins[floor];
  return to_vec2(Point{point.x, point.y} + shift);
}

// A place to wait keeps its number as long as the ground near it does not change.
int same_spot(int spot, const Model& from, const Model& to) {
  const std::vector<kernels::Vec2>& spots = to.fixtures.spots;
  const kernels::Vec2 was = from.fixtures.spots[spot];
  return spot < std::ssize(spots) && spots[spot].x == was.x && spots[spot].y == was.y ? spot
                                                                                      : kNone;
}

Resettled resettle(const State& state, const Model& revised, bool has_same_classes) {
  const Model& earlier = state.model();
  const Navigation& navigation = revised.navigation;
  const kernels::People people = state.slots.people();
  const auto fetch = [&](const auto* column) {
    return kernels::Fetched(*state.backend, column, state.slots.count);
  };
  const auto keys = fetch(state.slots.keys());
  const auto tags = fetch(people.tag);
  const auto xs = fetch(people.x);
  const auto ys = fetch(people.y);
  const auto ids = state.slots.view(people.id);
  const auto radii = state.slots.view(people.radius);
  std::vector<kernels::Trip> trips = state.traffic.read_trips();
  const std::vector<kernels::Situation> situations = state.traffic.read_situations();
  Resettled slots{keys.get(),
                  tags.get(),
                  xs.get(),
                  ys.get(),
                  state.latecomers.list(),
                  std::move(trips),
                  std::vector<float>(state.total)};

  std::vector<Occupant> occupants;
  occupants.reserve(state.slots.count + slots.latecomers.size());
  const auto add_occupant = [&](std::uint32_t id, float radius, kernels::Vec2 point,
                                std::uint32_t& tag) {
    const int floor = kernels::surface_of(tag);
    slots.radii[id] = radius;
    int leg = state.teams.first_leg_of(state, id, revised)
                  .value_or(state.itinerary_of(id, radius, revised).first_leg);
    if (!slots.trips.empty()) {
      kernels::Trip& trip = slots.trips[id];
      trip.first_leg = leg;
      leg += trip.leg;
      if (trip.spot != kNone) trip.spot = same_spot(trip.spot, earlier, revised);
    }
    const int field =
        revised.itineraries.field_of(leg, situations.empty() ? 0 : situations[id].facts);
    tag = kernels::make_tag(floor, field);
    occupants.push_back({floor, navigation.bodies.fields[field].body, radius,
                         shifted(point, floor, earlier, revised)});
  };
  for (std::int32_t slot = 0; slot < state.slots.count; ++slot) {
    if (slots.keys[slot] == gone_key(earlier.sorting)) continue;
    add_occupant(ids[slot], radii[slot], {slots.x[slot], slots.y[slot]}, slots.tags[slot]);
  }
  for (Latecomers::Entry& it : slots.latecomers) add_occupant(it.id, it.radius, it.point, it.tag);
  if (has_same_classes && !evict(earlier.navigation.plan, navigation.plan, occupants)) {
    throw InputError("it leaves some people no ground to stand on; make it smaller");
  }

  auto occupant = occupants.begin();
  for (std::int32_t slot = 0; slot < state.slots.count; ++slot) {
    std::uint32_t& key = slots.keys[slot];
    if (key == gone_key(earlier.sorting)) {
      key = gone_key(revised.sorting);
      continue;
    }
    const Occupant& person = *occupant++;
    slots.x[slot] = person.point.x;
    slots.y[slot] = person.point.y;
    key = key == absent_key(earlier.sorting)
              ? absent_key(revised.sorting)
              : sort_key(revised.sorting, navigation.plan.grid.surfaces[person.surface],
                         person.point);
  }
  for (Latecomers::Entry& it : slots.latecomers) it.point = occupant++->point;
  return slots;
}

void shift_arrivals(State& state, const Model& revised) {
  std::vector<kernels::Arrival> arrivals = state.records.arrivals.read(state.total);
  for (kernels::Arrival& arrival : arrivals) {
    if (arrival.step == 0) continue;
    arrival.position = shifted(arrival.position, revised.floor_of(arrival), state.model(), revised);
  }
  state.records.arrivals.assign(arrivals);
}

}  // namespace

void State::move_to(std::shared_ptr<const Model> revised) {
  const bool has_same_classes =
      revised->navigation.bodies.has_classes_of(model().navigation.bodies);
  // A closure may be the first thing in a run for which people need trips.
  traffic.add_people(*revised, {}, total);
  Resettled resettled = resettle(*this, *revised, has_same_classes);
  auto later = std::make_shared<const LoadedModel>(std::move(revised), *backend);

  slots.write(slots.keys(), resettled.keys);
  slots.write(slots.people().tag, resettled.tags);
  slots.write(slots.people().x, resettled.x);
  slots.write(slots.people().y, resettled.y);
  traffic.write_trips(resettled.trips);
  if (has_same_classes) {
    router.follow(later->navigation);
  } else {
    shift_arrivals(*this, *later->model);
    router = Router(later->navigation, later->model->settings, *backend);
  }
  loaded = std::move(later);
  fit_to_model();
  latecomers.clear();
  latecomers.add(*this, std::move(resettled.latecomers));
  guidance.forget_routes(*this, resettled.radii);
  teams.forget_routes();
}

}  // namespace footfall::engine
