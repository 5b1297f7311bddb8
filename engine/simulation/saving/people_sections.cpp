// What a checkpoint holds of the people. Here and in the other *_sections.cpp, each function starts
// by naming all members of its class, so that it stops compiling when one is added. Save the new
// member, or rebuild it, unless it carries nothing from step to step; then add its name.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "engine/base/archive.hpp"
#include "engine/simulation/state.hpp"

namespace footfall::engine {
namespace {

constexpr auto kPeopleColumns = std::to_array<std::string_view>(
    {"x", "y", "heading_x", "heading_y", "radius", "free_speed", "distance", "pace", "stall", "id",
     "tag", "start_step", "waited"});
constexpr auto kIntentColumns = std::to_array<std::string_view>(
    {"route_x", "route_y", "cost_to_go", "goal", "speed", "agility", "enclosure", "slip", "wall_x",
     "wall_y", "wall_gap", "bin", "speed_limit", "velocity_x", "velocity_y"});

template <typename Arrays>
void archive_columns(const Archive& archive, const State& state, const Arrays& arrays,
                     const std::array<std::string_view, kernels::Columns<Arrays>::kCount>& names) {
  const auto columns = std::bit_cast<std::array<void*, kernels::Columns<Arrays>::kCount>>(arrays);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const bool is_new = names[column] == "waited" || names[column] == "speed_limit";
    if (is_new && archive.format() < 2) continue;
    archive.memory(names[column], *state.backend, columns[column], sizeof(float), state.slots);
  }
}

[[maybe_unused]] void name_members(const State& state) {
  [[maybe_unused]] const auto& [backend, loaded, parameters, router, traffic, steering, guidance,
                                detail, total, slots, inside, arrived, step, people, spare_people,
                                velocities, sorting, row_start, counters, crossing_log, arrivals,
                                device_appear_steps, device_crowds, device_crowd_count,
                                appear_steps, start_steps, crowds, exit_ranks, crossings] = state;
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

void check_slots(const Archive& archive, const State& state) {
  const Navigation& navigation = state.model().navigation;
  const auto check = [&](std::string_view name, const std::uint32_t* column, auto is_sound) {
    archive.require(name, std::ranges::all_of(state.read_slots(column), is_sound));
  };
  check("key", state.keys(),
        [&](std::uint32_t key) { return key <= gone_key(state.model().sorting); });
  check("id", state.people.arrays().id,
        [&](std::uint32_t id) { return is_index(id, state.total); });
  check("tag", state.people.arrays().tag, [&](std::uint32_t tag) {
    return is_index(kernels::surface_of(tag), navigation.plan.grid.surfaces.size());
  });
}

void archive_slots(const Archive& archive, State& state) {
  archive.value("count", state.slots);
  // Whoever comes back into focus has a second slot until the next step.
  archive.require("count", is_index(state.slots, 3 * static_cast<std::size_t>(state.total) + 1));
  if (archive.is_loading()) state.clear_slots(state.slots, 0);
  archive.memory("key", *state.backend, state.keys(), sizeof(std::uint32_t), state.slots);
  archive_columns(archive, state, state.people.arrays(), kPeopleColumns);
  archive_columns(archive.part("intent"), state, state.intents(), kIntentColumns);
  if (archive.is_loading()) check_slots(archive, state);
  // In format 1 it counted towards other limits.
  if (archive.format() < 2 && state.slots > 0) {
    state.backend->zero(state.people.arrays().stall, state.slots * sizeof(float));
  }
}

void check_by_id(const Archive& archive, const State& state) {
  const Model& model = state.model();
  const auto total = static_cast<std::size_t>(state.total);
  archive.require("inside", is_index(state.inside, total + 1));
  archive.require("arrived", is_index(state.arrived, total + 1));
  const kernels::HostView<kernels::Arrival> arrivals{*state.backend, state.arrivals.data(), total};
  const kernels::HostView<std::int32_t> appear_steps{*state.backend,
                                                     state.device_appear_steps.data(), total};
  for (std::size_t id = 0; id < total; ++id) {
    const kernels::Arrival& end = arrivals[id];
    const bool has_place = end.exit >= 0 ? is_index(end.exit, model.exit_floors.size())
                                         : is_index(kernels::surface_of_own_goal(end.exit),
                                                    model.navigation.plan.grid.surfaces.size());
    // Someone out of focus who starts in an exit is given the first step before it is taken.
    const bool has_time = end.step > 0 && end.step <= std::max(state.step, 1);
    archive.require("arrival", end.step == 0 || (has_time && has_place));
    archive.require("appear_step", appear_steps[id] >= 0);
    archive.require("planned_appear_step", state.appear_steps[id] >= 0);
    archive.require("start_step", state.start_steps[id] >= 0);
    archive.require("crowd", is_index(state.crowds[id], model.crowds.size()));
    const Bodies& bodies = model.navigation.bodies;
    const int rank = state.exit_ranks[id];
    archive.require("exit_rank", rank < kWithGroup
                                     ? rank <= bodies.itineraries[state.crowds[id]].back().exit_rank
                                     : is_index(rank - kWithGroup,
                                                bodies.group_itineraries[state.crowds[id]].size()));
  }
}

void archive_by_id(const Archive& archive, State& state) {
  archive.same("count", state.total);
  archive.value("inside", state.inside);
  archive.value("arrived", state.arrived);
  archive.buffer("arrival", *state.backend, state.arrivals, state.total);
  archive.buffer("appear_step", *state.backend, state.device_appear_steps, state.total);
  archive.array("planned_appear_step", state.appear_steps, state.total);
  archive.array("start_step", state.start_steps, state.total);
  archive.array("exit_rank", state.exit_ranks, state.total);
  archive.array("crowd", state.crowds, state.total);
  if (archive.is_loading()) check_by_id(archive, state);
}

void archive_crossings(const Archive& archive, State& state) {
  const auto are_sound = [&](const std::vector<kernels::LineCrossing>& crossings) {
    return std::ranges::all_of(crossings, [&](const kernels::LineCrossing& it) {
      return is_index(it.measure, state.model().measures + state.model().doors) &&
             is_index(it.id, state.total) && std::isfinite(it.part);
    });
  };
  archive.list("surveyed", state.crossings);
  archive.require("surveyed", are_sound(state.crossings));

  std::vector<kernels::LineCrossing> logged;
  kernels::Counters counters = state.counters.read(1)[0];
  state.read_crossings(counters.crossings, logged);
  archive.list("logged", logged);
  archive.require("logged", are_sound(logged));
  if (!archive.is_loading()) return;
  state.crossing_log.assign(logged);
  counters.crossings = static_cast<std::uint32_t>(logged.size());
  state.counters.assign({&counters, 1});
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
  archive.memory("people.arrived_since_start", *backend, &counters.data()->arrived,
                 sizeof(std::uint32_t), 1);
  archive_slots(archive.part("slots"), *this);
  archive_crossings(archive.part("crossings"), *this);
  traffic.archive(archive.part("traffic"), *this);
  steering.archive(archive.part("steering"), *this, scene.settings);
  if (archive.format() >= 2) router.archive(archive.part("routes"), total);
  guidance.archive(archive.part("guidance"), *this);
  if (detail) detail->archive(archive.part("focus"), *this);
  if (archive.format() >= 2) return;
  // Groups have had fields of their own since format 1, so everyone's route is found again.
  detail ? detail->move_to(*this, scene, loaded->model) : move_to(loaded->model);
  update_routes();
}

void Traffic::archive(const Archive& archive, const State& state) {
  [[maybe_unused]] const auto& [backend, trips, recalls, squeezes, opening_states, merge_states,
                                gate_is_shut, gate_states, car_states, stop_states, claims,
                                trip_count, opening_count, groups, claim_count, salt] = *this;
  const kernels::Fixtures& shared = state.loaded->fixtures;
  archive.value("salt", salt_);
  archive.value("groups", groups_);
  archive.require("groups", groups_ >= 0 && groups_ <= state.total);
  archive.value("trip_count", trip_count_);
  archive.require("trip_count", trip_count_ == 0 || std::cmp_equal(trip_count_, state.total));
  if (archive.is_loading()) {
    fit_to(state.model(), shared);
    recalls_.assign_zeros(state.total);
  }
  if (archive.format() >= 2) {
    archive.buffer("recalls", *backend_, recalls_, state.total);
    const auto has_flight = [&](const kernels::Recall& it) {
      return it.left_flight_at == 0 ||
             is_index(it.last_flight, state.model().navigation.plan.flights.size());
    };
    archive.require("recalls", !archive.is_loading() ||
                                   std::ranges::all_of(recalls_.read(state.total), has_flight));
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

void Steering::archive(const Archive& archive, const State& state, const Settings& settings) {
  [[maybe_unused]] const auto& [behaviours, corners, motions, behaviour_states, crowds,
                                motion_count, behaviour_count] = *this;
  if (archive.is_loading()) fit_to(state, settings);
  archive.buffer("motions", *state.backend, motions_, motion_count_);
  archive.buffer("errands", *state.backend, behaviour_states_, behaviour_count_);
}

}  // namespace footfall::engine
