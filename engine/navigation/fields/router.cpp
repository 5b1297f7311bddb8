// Updates costs, traces abstract routes and asks for the flow-field tiles along them.
#include "engine/navigation/fields/router.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/navigation/graph/graph_builder.hpp"
#include "engine/navigation/graph/graph_search.hpp"

namespace footfall::engine {
namespace {

// A route that smoke or directional costs made attractive stays refined this long (s), so that it
// does not flicker.
constexpr double kRouteMemory = 30;

// Solving a tile costs about as much as a second of stepping this many people. Where the fields
// are large and the crowd small, rerouting comes less often so that it does not take over the run.
constexpr double kPeoplePerTile = 12;
constexpr double kTilesAlwaysAfforded = 500;
constexpr double kMostPostponement = 10;

// Smoke changes slowly, so rerouting for it is held to about a tenth of the time for stepping: a
// tile for so many person-seconds. People act on what they see within the longest wait (s).
constexpr double kPersonSecondsPerTile = 300;
constexpr double kLongestSmokeWait = 10;

// The settings that the costs of steps depend on.
auto cost_settings(const Settings& settings) {
  const Parameters& parameters = settings.parameters;
  return std::tuple(settings.routing, parameters.smoke_min_speed, parameters.smoke_discomfort,
                    settings.model == SteeringModel::kContinuum, parameters.direction_weight);
}

}  // namespace

Router::Router(const SharedNavigation& navigation, const Settings& settings,
               kernels::Backend& backend)
    : navigation_(navigation),
      settings_(settings),
      backend_(&backend),
      refiner_(navigation, backend),
      choice_(navigation, backend),
      congestion_(backend, navigation.ground.tile_count),
      states_(navigation.host->routes.size()) {
  restart_routes();
}

void Router::follow(const SharedNavigation& later) {
  refiner_.follow(later);
  navigation_ = later;
  choice_.follow(later);
  congestion_.grow_to(later.ground.tile_count);
  if (velocity_field_) velocity_field_->grow_to(later.ground.tile_count);
  states_.assign(later.host->routes.size(), {});
  restart_routes();
  if (smoke_costs_.empty()) return;
  smoke_costs_.resize(later.ground.tile_count);
  directional_costs_.resize(later.ground.tile_count);
  search_fields();
}

bool Router::tune(const Settings& settings) {
  const bool reweighs = cost_settings(settings) != cost_settings(settings_);
  settings_ = settings;
  is_retuned_ = is_retuned_ || reweighs;
  return reweighs;
}

bool Router::heeds_crowding(int field) const {
  return (settings_.model == SteeringModel::kContinuum ||
          settings_.parameters.congestion_weight > 0) &&
         kernels::heeds_crowding(navigation_.host->bodies.fields[field], does_scene_heed());
}

const std::vector<Hop>& Router::hops(int field) const {
  const std::vector<Hop>& quickest = states_[field].quickest;
  return quickest.empty() ? navigation_.host->routes[field].shortest : quickest;
}

// Empty where all are 1.
std::vector<float> Router::factors_for(int field) const {
  const bool heeds_smoke = navigation_.host->bodies.fields[field].heeds_smoke;
  const bool heeds_directions =
      velocity_field_ && (heeds_crowding(field) || settings_.parameters.direction_weight > 0);
  if (!heeds_smoke && !heeds_directions) return {};
  std::vector<float> factors(smoke_costs_.size(), 1);
  for (std::size_t tile = 0; tile < factors.size(); ++tile) {
    factors[tile] +=
        (heeds_smoke ? smoke_costs_[tile] : 0) + (heeds_directions ? directional_costs_[tile] : 0);
  }
  return factors;
}

std::vector<float> Router::slowness(int field) const {
  std::vector<float> own = factors_for(field);
  if (!heeds_crowding(field) || !congestion_.has_delay()) return own;
  std::vector<float> factors(congestion_.slowness().begin(), congestion_.slowness().end());
  for (std::size_t tile = 0; tile < own.size(); ++tile) factors[tile] += own[tile] - 1;
  return factors;
}

kernels::Crowding Router::crowding() const {
  return congestion_.has_delay() ? congestion_.crowding() : kernels::Crowding{};
}

void Router::reroute(const KnownSmoke& smoke, bool is_everywhere) {
  restart_routes();
  smoke_costs_.assign(smoke.costs.begin(), smoke.costs.end());
  smoke_costs_.resize(navigation_.ground.tile_count);
  directional_costs_.resize(smoke_costs_.size());
  for (std::size_t tile = 0; is_everywhere && tile < smoke_costs_.size(); ++tile) {
    directional_costs_[tile] = velocity_field_ ? velocity_field_->slowness()[tile] - 1 : 0;
  }
  search_fields();
}

void Router::search_fields() {
  tbb::parallel_for(0, static_cast<int>(states_.size()), [&](int field) {
    const FieldRoutes& routes = navigation_.host->routes[field];
    if (navigation_.host->bodies.fields[field].has_own_goals) return;
    const std::vector<float> factors = factors_for(field);
    states_[field].quickest =
        factors.empty()
            ? std::vector<Hop>()
            : search_from_goals(navigation_.host->graph, routes.traveller, routes.goals, factors);
  });
}

void Router::restart_routes() {
  served_.assign(navigation_.host->demand_bits / 32, 0);
  for (FieldState& state : states_) {
    state.traced.assign(navigation_.host->graph.transitions.size(), 0);
    state.widened.assign(navigation_.ground.tile_count, false);
  }
}

void Router::survey(std::int32_t step, const CrowdView& crowd) {
  step_ = step;
  const bool marks_occupied = needs_velocity_field(settings_);
  const std::size_t words = served_.size() + (marks_occupied ? 2 : 1) * tile_words();
  device_marks_.assign_zeros(words);
  std::uint32_t* crowded = device_marks_.data() + served_.size();
  backend_->run(kernels::MarkTileDemand{
      navigation_.ground, refiner_.fields(), crowd.grid, crowd.count, crowd.keys, crowd.people,
      device_marks_.data(), crowded, marks_occupied ? crowded + tile_words() : nullptr});
  marks_ = {*backend_, device_marks_.data(), words};
  choice_.survey(round_for(crowd));
}

// The crowded tiles are the first, and the occupied ones the second.
std::span<const std::uint32_t> Router::tile_marks(int which) const {
  return std::span(marks_.get()).subspan(served_.size() + which * tile_words(), tile_words());
}

// Returns whether the field has any noticeable directional cost.
bool Router::update_velocity_field(const CrowdView& crowd) {
  const double elapsed = (step_ - std::exchange(last_velocities_, step_)) * settings_.dt;
  if (!needs_velocity_field(settings_)) {
    velocity_field_.reset();
    return false;
  }
  if (!velocity_field_) velocity_field_.emplace(*backend_, navigation_.ground.tile_count);

  return velocity_field_->update(
      tile_marks(1),
      {navigation_.ground, navigation_.fields, crowd.grid, step_, crowd.count, crowd.keys,
       crowd.people, crowd.motions, kernels::VelocityField()},
      settings_, elapsed);
}

// Returns whether all fields must be solved afresh.
bool Router::update_costs(const CrowdView& crowd) {
  const Parameters& parameters = settings_.parameters;
  const bool has_directional_costs = update_velocity_field(crowd);
  // The continuum's own directional costs take the place of the delays, and are solved at every
  // readback.
  const bool is_continuum = settings_.model == SteeringModel::kContinuum;
  const double interval =
      is_continuum ? 0.5 * parameters.continuum_interval : parameters.reroute_interval - 0.5;
  const double afforded = std::max(kTilesAlwaysAfforded, crowd.inside / kPeoplePerTile);
  const double postponement =
      std::clamp((refiner_.tiles() + choice_.own_tiles()) / afforded, 1.0, kMostPostponement);
  const double elapsed = (step_ - last_reroute_) * settings_.dt;
  const bool is_forced = std::exchange(is_retuned_, false);
  if (!is_forced && elapsed < interval * postponement) return false;
  last_reroute_ = step_;
  return is_forced || has_directional_costs;
}

// The continuum's own directional costs take the place of both the delays and the choice.
bool Router::is_queueing_heeded() const {
  bool is_heeded = false;
  for (int field = 0; field < std::ssize(states_); ++field) is_heeded |= heeds_crowding(field);
  return is_heeded && settings_.model != SteeringModel::kContinuum;
}

bool Router::is_choice_due() const {
  return (step_ - last_choice_) * settings_.dt >=
         std::max(settings_.parameters.reroute_interval - 0.5, 1 - 1e-6);
}

RouteChoice::Round Router::round_for(const CrowdView& crowd) const {
  kernels::Choose stage{};
  stage.ground = navigation_.ground;
  stage.fields = refiner_.fields();
  stage.fixtures = crowd.fixtures;
  stage.grid = crowd.grid;
  stage.dt = static_cast<float>(settings_.dt);
  stage.step = step_;
  stage.count = crowd.count;
  stage.keys = crowd.keys;
  stage.people = crowd.people;
  stage.wishes = crowd.scratch[0];
  stage.claims = crowd.scratch[1];
  return {stage,
          crowd.total,
          crowd.groups,
          is_queueing_heeded() ? queue_weight() : 0,
          settings_.parameters.herding,
          is_choice_due()};
}

void Router::update_choices(const CrowdView& crowd) {
  const Parameters& parameters = settings_.parameters;
  const bool is_heeded = is_queueing_heeded();
  const double elapsed = (step_ - last_choice_) * settings_.dt;
  if (!is_heeded && congestion_.has_delay()) {
    congestion_ = Congestion(*backend_, navigation_.ground.tile_count);
  }
  if (is_heeded && is_choice_due()) {
    const auto blend = static_cast<float>(elapsed / (elapsed + parameters.congestion_memory));
    congestion_.update(tile_marks(0),
                       {navigation_.ground, refiner_.fields(), crowd.grid, crowd.count, crowd.keys,
                        crowd.people, kernels::Crowding()},
                       blend, parameters.congestion_weight);
  }
  choice_.update(round_for(crowd));
  if (is_choice_due()) last_choice_ = step_;
}

// The ring of tiles gives the field room to straighten the abstract route, and people room to be
// pushed.
void Router::want_around(int field, int tile) {
  if (states_[field].widened[tile]) return;
  states_[field].widened[tile] = true;
  for (int around = 0; around < 9; ++around) {
    const int next = navigation_.host->plan.grid.beside(tile, around % 3 - 1, around / 3 - 1);
    if (next != kNone) refiner_.want(field, next, step_);
  }
  for (const int next : navigation_.host->plan.links_of(tile).on_foot)
    refiner_.want(field, next, step_);
}

void Router::trace(int field, const std::vector<Hop>& hops, std::uint8_t search, int transition) {
  std::vector<std::uint8_t>& traced = states_[field].traced;
  while (transition != kNone && (traced[transition] & search) == 0 &&
         hops[transition].cost < kernels::kFar) {
    traced[transition] |= search;
    const int cluster = hops[transition].cluster;
    want_around(field, cluster != kNone
                           ? cluster
                           : navigation_.host->graph.transitions[transition].clusters[0]);
    transition = hops[transition].next;
  }
}

// Which way out is best depends on where in the region someone stands, so all of them are served.
void Router::serve_region(int field, int region) {
  const kernels::Ground ground = navigation_.host->plan.host_ground();
  const int body = navigation_.host->bodies.fields[field].body;
  const int tile = navigation_.host->plan.region_tiles[body][region];
  const int within_tile = region - body_tile(ground, body, tile).first_region;
  want_around(field, tile);
  for (const std::int32_t transition : navigation_.host->graph.clusters[tile].transitions) {
    const int node =
        entry_node(ground, body, navigation_.host->graph.transitions[transition], tile);
    if (node == kNone || nodes_of(ground, body, tile)[node].region != within_tile) continue;
    trace(field, navigation_.host->routes[field].shortest, 1, transition);
    if (!states_[field].quickest.empty()) trace(field, states_[field].quickest, 2, transition);
  }
}

void Router::serve_demand(const CrowdView& crowd) {
  std::vector<std::uint32_t> demand = marks_.get();
  for (const std::uint32_t bit : crowd.expected) demand[bit / 32] |= 1U << (bit % 32);
  for (std::size_t word = 0; word < served_.size(); ++word) {
    demand[word] = (demand[word] | navigation_.host->standing_demand[word]) & ~served_[word];
    served_[word] |= demand[word];
  }
  for (int field = 0; field < std::ssize(states_); ++field) {
    const kernels::Field& which = navigation_.host->bodies.fields[field];
    if (which.has_own_goals) continue;
    const std::size_t words = (navigation_.host->plan.region_tiles[which.body].size() + 31) / 32;
    for_each_bit(std::span(demand).subspan(which.first_demand / 32, words),
                 [&](int region) { serve_region(field, region); });
  }
}

std::int64_t Router::solved_tiles() const {
  return refiner_.solved_tiles() + choice_.solved_tiles();
}

void Router::update(const CrowdView& crowd, const KnownSmoke& smoke) {
  const Refiner::Changes changes{update_costs(crowd), smoke.changed, choice_.has_settled()};
  // A router that is new has yet to take up the smoke that people knew of before.
  const bool reroutes = changes.is_everywhere || !smoke.changed.empty() ||
                        (smoke_costs_.empty() && !smoke.costs.empty());
  const std::int64_t solved_before = solved_tiles();
  if (reroutes) reroute(smoke, changes.is_everywhere);
  serve_demand(crowd);
  if (reroutes) {
    refiner_.forget(step_ - static_cast<std::int32_t>(kRouteMemory / settings_.dt), changes);
  }
  kernels::TileWork work{};
  if (velocity_field_) work.velocity_field = velocity_field_->velocity_field();
  work.haze = smoke.haze;
  work.parameters = settings_.parameters;
  work.heeds_crowding = does_scene_heed();
  refiner_.solve(work);
  if (!smoke_costs_.empty() && choice_.own_tiles() == 0) {
    std::vector<std::int32_t> smoky;
    for (int tile = 0; tile < std::ssize(smoke_costs_); ++tile) {
      if (smoke_costs_[tile] > 0) smoky.push_back(tile);
    }
    choice_.solve_afresh(work, {velocity_field_.has_value(), smoky});
  } else if (reroutes) {
    choice_.solve_afresh(work, changes);
  } else {
    choice_.repair(work);
  }
  update_choices(crowd);

  if (smoke.changed.empty()) return;
  const double owed = static_cast<double>(solved_tiles() - solved_before) * kPersonSecondsPerTile /
                      std::max(crowd.inside, 1);
  const double wait =
      std::max(settings_.parameters.reroute_interval - 0.5, std::min(owed, kLongestSmokeWait));
  next_smoke_ = step_ + step_at(wait, settings_.dt);
}

}  // namespace footfall::engine
