// What a checkpoint holds of the people. Here and in the other *_sections.cpp, each function starts
// by naming all members of its class, so that it stops compiling when one is added. Save the new
// member, or rebuild it, unless it carries nothing from step to step; then add its name.

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/archive.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine {
namespace {

// One that the file lacks stays zero, so a new column needs no migration.
void archive_column(const Archive& archive, const State& state, const char* name, void* column) {
  if (archive.is_loading() && !archive.has(name)) return;
  archive.memory(name, *state.backend, column, sizeof(float), state.slots.count);
}

[[maybe_unused]] void name_members(const CrowdState& state) {
  [[maybe_unused]] const auto& [backend, loaded, step, total, inside, arrived, slots, latecomers,
                                records, log] = state;
  [[maybe_unused]] const auto& [arrivals, device_appear_steps, appear_steps, start_steps, crowds,
                                exit_ranks, device_crowds, device_crowd_count] = records;
}

// The other sections hold numbers of these things.
void archive_outline(const Archive& archive, const Model& model) {
  const Navigation& navigation = model.navigation;
  archive.same("tiles", navigation.plan.grid.tiles.size());
  if (archive.format() >= 2) archive.same("openings", navigation.plan.openings.size());
  if (archive.format() >= 2) archive.same("fields", navigation.routes.size());
  archive.same("transitions", navigation.graph.transitions.size());
  archive.same("gateways", static_cast<std::size_t>(navigation.wayfinding.first_arc_gateway()));
  archive.same("spots", model.fixtures.spots.size());
  archive.same("absent_key", absent_key(model.sorting));
}

// Far enough within it that the nodes round the point are too.
bool is_on_lattice(const TileGrid& grid, int floor, kernels::Vec2 point) {
  const kernels::Surface& surface = grid.surfaces[floor];
  const auto is_within = [&](float offset, int tiles) {
    return offset > 2 * grid.cell && offset < (tiles * kTileSide - 2) * grid.cell;
  };
  return is_within(point.x - surface.low.x, surface.tiles_x) &&
         is_within(point.y - surface.low.y, surface.tiles_y);
}

void check_slots(const Archive& archive, const State& state) {
  const Navigation& navigation = state.model().navigation;
  const auto check = [&](std::string_view name, const std::uint32_t* column, auto is_sound) {
    archive.require(name, std::ranges::all_of(state.slots.read(column), is_sound));
  };
  check("key", state.slots.keys(),
        [&](std::uint32_t key) { return key <= gone_key(state.model().sorting); });
  check("id", state.slots.people().id, [&](std::uint32_t id) { return is_index(id, state.total); });
  check("tag", state.slots.people().tag, [&](std::uint32_t tag) {
    return is_index(kernels::surface_of(tag), navigation.plan.grid.surfaces.size());
  });
}

void archive_slots(const Archive& archive, State& state) {
  std::int32_t count = state.slots.count;
  archive.value("count", count);
  // Whoever comes back into focus has a second slot until the next step.
  archive.require("count", is_index(count, 3 * static_cast<std::size_t>(state.total) + 1));
  if (archive.is_loading()) state.slots.add_empty(count);
  archive.memory("key", *state.backend, state.slots.keys(), sizeof(std::uint32_t), count);
  state.slots.people().for_each_column(
      [&](const char* name, void* column) { archive_column(archive, state, name, column); });
  // The other intents are written before they are next read.
  const kernels::Intents intents = state.slots.intents();
  archive_column(archive, state, "intent.goal", intents.goal);
  archive_column(archive, state, "intent.cost_to_go", intents.cost_to_go);
  archive_column(archive, state, "intent.wall_gap", intents.wall_gap);
  archive_column(archive, state, "intent.velocity_x", intents.velocity_x);
  archive_column(archive, state, "intent.velocity_y", intents.velocity_y);
  if (archive.is_loading()) check_slots(archive, state);
}

void check_by_id(const Archive& archive, const State& state) {
  const Model& model = state.model();
  const auto total = static_cast<std::size_t>(state.total);
  archive.require("inside", is_index(state.inside, total + 1));
  archive.require("arrived", is_index(state.arrived, total + 1));
  const kernels::HostView<kernels::Arrival> arrivals{*state.backend, state.records.arrivals.data(),
                                                     total};
  const kernels::HostView<std::int32_t> appear_steps{
      *state.backend, state.records.device_appear_steps.data(), total};
  for (std::size_t id = 0; id < total; ++id) {
    const kernels::Arrival& end = arrivals[id];
    const bool has_place = end.exit >= 0 ? is_index(end.exit, model.exit_floors.size())
                                         : is_index(kernels::surface_of_own_goal(end.exit),
                                                    model.navigation.plan.grid.surfaces.size());
    // Someone out of focus who starts in an exit is given the first step before it is taken.
    const bool has_time = end.step > 0 && end.step <= std::max(state.step, 1);
    archive.require("arrival", end.step == 0 || (has_time && has_place));
    archive.require("appear_step", appear_steps[id] >= 0);
    archive.require("planned_appear_step", state.records.appear_steps[id] >= 0);
    archive.require("start_step", state.records.start_steps[id] >= 0);
    archive.require("crowd", is_index(state.records.crowds[id], model.crowds.size()));
    const int rank = state.records.exit_ranks[id];
    archive.require("exit_rank",
                    rank < kWithGroup
                        ? rank <= model.itineraries.alone[state.records.crowds[id]].back().exit_rank
                        : is_index(rank - kWithGroup,
                                   model.itineraries.with_group[state.records.crowds[id]].size()));
  }
}

void archive_by_id(const Archive& archive, State& state) {
  archive.same("count", state.total);
  archive.value("inside", state.inside);
  archive.value("arrived", state.arrived);
  archive.buffer("arrival", *state.backend, state.records.arrivals, state.total);
  archive.buffer("appear_step", *state.backend, state.records.device_appear_steps, state.total);
  archive.array("planned_appear_step", state.records.appear_steps, state.total);
  archive.array("start_step", state.records.start_steps, state.total);
  archive.array("exit_rank", state.records.exit_ranks, state.total);
  archive.array("crowd", state.records.crowds, state.total);
  if (archive.is_loading()) check_by_id(archive, state);
}

void archive_crossings(const Archive& archive, State& state) {
  const auto are_sound = [&](const std::vector<kernels::LineCrossing>& crossings) {
    return std::ranges::all_of(crossings, [&](const kernels::LineCrossing& it) {
      return is_index(it.measure, state.model().measures + state.model().doors) &&
             is_index(it.id, state.total) && std::isfinite(it.part);
    });
  };
  archive.list("surveyed", state.log.earlier);
  archive.require("surveyed", are_sound(state.log.earlier));

  std::vector<kernels::LineCrossing> logged;
  kernels::Counters counters = state.log.counters.read(1)[0];
  state.log.append(state.log.fetch_latest(*state.backend, state.slots.count), logged);
  archive.list("logged", logged);
  archive.require("logged", are_sound(logged));
  if (!archive.is_loading()) return;
  state.log.latest.assign(logged);
  counters.crossings = static_cast<std::uint32_t>(logged.size());
  state.log.counters.assign({&counters, 1});
}

}  // namespace

void State::archive(const Archive& archive, const Scene& scene) {
  archive_outline(archive.part("model"), model());
  archive.value("step", step);
  archive.require("step", step >= 0 && step <= model().last_step);
  if (archive.is_loading()) {
    fit_to_model();
    parameters = scene.settings.parameters;
    router.tune(scene.settings);
  }
  archive_by_id(archive.part("people"), *this);
  archive.memory("people.arrived_since_start", *backend, &log.counters.data()->arrived,
                 sizeof(std::uint32_t), 1);
  archive_slots(archive.part("slots"), *this);
  latecomers.archive(archive.part("latecomers"), *this);
  archive_crossings(archive.part("crossings"), *this);
  traffic.archive(archive.part("traffic"), *this);
  steering.archive(archive.part("steering"), *this, scene.settings);
  if (archive.format() >= 2) router.archive(archive.part("routes"), total);
  guidance.archive(archive.part("guidance"), *this);
  if (detail) detail->archive(archive.part("focus"), *this);
  if (archive.format() >= 2) {
    senses.archive(archive.part("senses"), *this);
    return teams.archive(archive.part("teams"), *this);
  }
  // Groups have had fields of their own since format 1, so everyone's route is found again.
  detail ? detail->move_to(*this, scene, loaded->model) : move_to(loaded->model);
  update_routes();
}

void Latecomers::archive(const Archive& archive, const CrowdState& state) {
  [[maybe_unused]] const auto& [queues, count, waiters] = *this;
  // Without these sections, everyone has a slot.
  if (archive.is_loading() && !archive.has("id")) return;
  std::vector<Entry> people = list();
  const std::size_t stored = archive.length("id", sizeof(Entry::id), people.size());
  archive.require("id", std::cmp_less_equal(stored, state.total));
  people.resize(stored);
  [[maybe_unused]] const auto [id, tag, point, radius, speed] = Entry();
  archive.column("id", people, &Entry::id);
  archive.column("tag", people, &Entry::tag);
  archive.column("point", people, &Entry::point);
  archive.column("radius", people, &Entry::radius);
  archive.column("speed", people, &Entry::speed);
  archive.list("waiters", waiters_, state.model().crowds.size());
  archive.require("waiters", std::ranges::all_of(waiters_, [](int it) { return it >= 0; }));
  if (!archive.is_loading()) return;
  const Navigation& navigation = state.model().navigation;
  const auto is_sound = [&](const Entry& it) {
    const int floor = kernels::surface_of(it.tag);
    return is_index(it.id, state.total) &&
           is_index(kernels::field_of(it.tag), navigation.bodies.fields.size()) &&
           is_index(floor, navigation.plan.grid.surfaces.size()) &&
           is_on_lattice(navigation.plan.grid, floor, it.point);
  };
  archive.require("id", std::ranges::all_of(people, is_sound));
  add(state, std::move(people));
}

void Traffic::archive(const Archive& archive, const CrowdState& state) {
  [[maybe_unused]] const auto& [backend, trips, situations, doses, recalls, squeezes,
                                opening_states, merge_states, gate_is_shut, gate_states, car_states,
                                stop_states, claims, trip_count, situation_count, opening_count,
                                groups, claim_count, salt] = *this;
  const kernels::Fixtures& shared = state.loaded->fixtures;
  archive.value("salt", salt_);
  archive.value("groups", groups_);
  archive.require("groups", groups_ >= 0 && groups_ <= state.total);
  archive.value("trip_count", trip_count_);
  archive.require("trip_count", trip_count_ == 0 || std::cmp_equal(trip_count_, state.total));
  if (archive.is_loading()) {
    fit_to(state.model(), shared);
    recalls_.assign_zeros(state.total);
    situation_count_ = state.model().has_situations ? state.total : 0;
    situations_.assign_zeros(situation_count_);
    doses_.assign_zeros(state.model().air ? state.total : 0);
  }
  if (archive.format() >= 2) {
    archive.buffer("recalls", *backend_, recalls_, state.total);
    const auto has_flight = [&](const kernels::Recall& it) {
      return it.left_flight_at == 0 ||
             is_index(it.last_flight, state.model().navigation.plan.flights.size());
    };
    archive.require("recalls", !archive.is_loading() ||
                                   std::ranges::all_of(recalls_.read(state.total), has_flight));
    situation_count_ = archive.length("situations", sizeof(kernels::Situation), situation_count_);
    archive.require("situations",
                    situation_count_ ==
                        (situation_count_ > 0 || state.model().has_situations ? trip_count_ : 0));
    archive.buffer("situations", *backend_, situations_, situation_count_);
    const auto has_refuge = [&](const kernels::Situation& it) {
      return it.sheltered_at == 0 ||
             is_index(std::int64_t{it.refuge} - state.model().fixtures.first_refuge,
                      state.model().refuge_capacities.size());
    };
    archive.require("situations",
                    !archive.is_loading() || std::ranges::all_of(read_situations(), has_refuge));
    archive.buffer("doses", *backend_, doses_, state.model().air ? state.total : 0);
    archive.buffer("squeezes", *backend_, squeezes_, 1);
    archive.buffer("openings", *backend_, opening_states_, opening_count_);
    archive.buffer("merges", *backend_, merge_states_,
                   2 * state.model().navigation.plan.flights.size());
  }
  archive.buffer("trips", *backend_, trips_, trip_count_);
  archive.buffer("gate_is_shut", *backend_, gate_is_shut_, shared.gate_count);
  archive.buffer("gates", *backend_, gate_states_, shared.gate_count);
  archive.buffer("cars", *backend_, car_states_, shared.car_count);
  archive.buffer("stops", *backend_, stop_states_, shared.stop_count);
  archive.buffer("claims", *backend_, claims_, claim_count_);
}

void Steering::archive(const Archive& archive, const CrowdState& state, const Settings& settings) {
  [[maybe_unused]] const auto& [behaviours, corners, motions, behaviour_states, crowds,
                                motion_count, behaviour_count] = *this;
  if (archive.is_loading()) fit_to(state, settings);
  archive.buffer("motions", *state.backend, motions_, motion_count_);
  archive.buffer("errands", *state.backend, behaviour_states_, behaviour_count_);
}

}  // namespace footfall::engine
