// Compiles a scene into a model.
#include "engine/simulation/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "engine/scene/changes.hpp"
#include "engine/simulation/air/air_model.hpp"
#include "engine/simulation/guidance/crowd_planners.hpp"
#include "engine/simulation/simulation.hpp"
#include "footfall/error.hpp"
#include "kernels/models/social_force.hpp"
#include "kernels/models/velocity_field.hpp"
#include "kernels/stages/move.hpp"

namespace footfall::engine {
namespace {

constexpr float kLeastSight = 1.6F;
// How far ahead of its body a person starts to steer round a corner (m).
constexpr double kCornerSight = 0.3;

// Rows and bins reach a little further than needed, to cover the rounding of far coordinates.
constexpr double kRoundingMargin = 1.01;

double top_speed(const Scene& scene) {
  double speed = 0;
  for (const Crowd& crowd : scene.crowds) {
    if (crowd.has_own_speed) speed = std::max(speed, highest(crowd.speed));
    for (const Gait& gait : crowd.gaits) speed = std::max(speed, highest(gait.level));
    for (const auto& on_stairs : {crowd.speed_down, crowd.speed_up}) {
      if (on_stairs) speed = std::max(speed, highest(*on_stairs));
    }
  }
  double factor = 1;
  double belt = 0;
  for (const Terrain& terrain : scene.terrains) factor = std::max(factor, terrain.speed_factor);
  for (const Floor& floor : scene.floors) {
    if (!floor.flight) continue;
    factor = std::max(factor, floor.flight->speed_factor);
    belt = std::max(belt, floor.flight->belt_speed);
  }
  return std::max<double>(std::min(speed, kFastestSpeed) * factor + belt, kernels::kFastestPush);
}

// For headway: far enough to feel the density, and to see the person whose headway an ordinary
// walker keeps.
float sight_for(const Settings& settings) {
  const Parameters& parameters = settings.parameters;
  switch (settings.model) {
    case SteeringModel::kOrca:
      return parameters.orca_sight;
    case SteeringModel::kSocialForce:
      return 2 * kernels::kReferenceRadius +
             std::max(kernels::kForceRanges * parameters.force_range, kernels::kSidestepGap);
    case SteeringModel::kContinuum:
      return kernels::kVelocityRadius + kernels::kLookAhead;
    case SteeringModel::kHeadway:
      break;
  }
  return std::max({kLeastSight, parameters.density_radius,
                   parameters.standstill_distance + 1.2F * parameters.time_gap});
}

double longest_readback_time(const Settings& settings) {
  return settings.model == SteeringModel::kContinuum ? settings.parameters.continuum_interval : 1;
}

double largest_radius(const Bodies& bodies) {
  double radius = kernels::kReferenceRadius;
  for (const Body& body : bodies.classes) radius = std::max<double>(radius, body.radius);
  return radius;
}

Reach reach_for(const Scene& scene, double radius, double sight) {
  for (const Crowd& crowd : scene.crowds) {
    if (const auto& it = crowd.behaviours) {
      sight = std::max({sight, it->separation.range, it->cohesion.range, it->alignment.range});
    }
  }
  const double step = (top_speed(scene) + kernels::kWallRelease) * scene.settings.dt + 0.01;
  const double wall_sight =
      scene.settings.model == SteeringModel::kHeadway ? kCornerSight : kernels::kWallSight;
  return {step, radius + std::max(step, wall_sight), sight * kRoundingMargin};
}

// Also numbers each surface's rows.
kernels::SortingGrid make_sorting_grid(TileGrid& grid, double sight) {
  const double tile_length = grid.cell * kTileSide;
  std::uint32_t rows = 0;
  double widest = 0;
  for (kernels::Surface& surface : grid.surfaces) {
    surface.first_row = static_cast<std::int32_t>(rows) + 1;
    rows += static_cast<std::uint32_t>(surface.tiles_y * tile_length / sight) + 3;
    widest = std::max(widest, surface.tiles_x * tile_length);
  }
  // Narrow columns trim the strips; they widen only where the keys would not fit.
  for (double width = sight / 8;; width *= 2) {
    const auto reach = static_cast<std::uint32_t>(std::ceil(sight / width));
    const auto bits = static_cast<std::uint32_t>(
        std::bit_width(static_cast<std::uint32_t>(widest / width) + 2 * reach + 1));
    if (bits + std::bit_width(rows + 2) <= 32) {
      return {static_cast<float>(1 / sight), static_cast<float>(1 / width), bits, reach, rows};
    }
  }
}

// Positions are floats, which get coarser towards the edge of a large plan.
void require_resolved_steps(const Scene& scene, const TileGrid& grid) {
  constexpr double kSlowWalk = 0.1;  // m/s
  double furthest = 0;
  for (const kernels::Surface& surface : grid.surfaces) {
    // Joined surfaces share an origin, and a small one may lie wholly to one side of it.
    furthest = std::max<double>({furthest, std::abs(surface.low.x), std::abs(surface.low.y)});
  }
  const double least_dt = 4 * furthest * std::numeric_limits<float>::epsilon() / kSlowWalk;
  if (scene.settings.dt >= least_dt) return;
  throw InputError(fmt::format(
      "{}: simulation.dt = {} is too short for a plan of this size, as rounding would swallow slow "
      "steps. Give at least {}.",
      scene.file, scene.settings.dt, std::ceil(least_dt * 1000) / 1000));
}

void outline_scene(const Scene& scene, Model& model) {
  model.has_trips = scene.floors.back().flight || !scene.lifts.empty();
  model.has_situations = model.itineraries.facts_in_use != 0;
  for (const Crowd& crowd : scene.crowds) {
    const bool is_source = std::holds_alternative<Emission>(crowd.start);
    const bool is_level = crowd.gaits.empty() || crowd.has_level_stair_speeds;
    model.crowds.push_back({crowd.floor, crowd.laps, is_source, is_level && !crowd.speed_down,
                            is_level && !crowd.speed_up, crowd.behaviours,
                            crowd.goals ? std::optional(crowd.goals->floor) : std::nullopt,
                            !crowd.planner.empty(), crowd.assistance});
    model.has_situations |= crowd.is_team;
    model.has_behaviours |= crowd.behaviours.has_value();
    model.has_trips |= is_source || !crowd.via.empty() || crowd.group_size || !crowd.group.empty();
  }
  model.has_trips |= model.has_situations;
  for (const Exit& exit : scene.exits) model.exit_floors.push_back(exit.floor);
  model.measures = static_cast<std::int32_t>(scene.measures.size());
  model.doors = static_cast<std::int32_t>(scene.doors.size());
}

void outline_building(const Scene& scene, Model& model) {
  for (const Floor& floor : scene.floors) {
    const int level =
        floor.flight ? floor.flight->lower.floor : static_cast<int>(model.elevations.size());
    model.elevations.push_back(scene.floors[level].elevation);
  }
  for (const Waypoint& refuge : std::span(scene.waypoints).subspan(first_refuge(scene))) {
    model.refuge_capacities.push_back(refuge.refuge_capacity);
  }
}

// All that follows once the model has its navigation and itineraries.
void fit_to_crowds(const Scene& scene, Model& model) {
  model.crowds.clear();
  model.exit_floors.clear();
  outline_scene(scene, model);
  model.fixtures = make_fixture_tables(scene, model.itineraries, model.navigation);
  model.fixtures.closures = make_closure_tables(scene, model.navigation, model.step_reach);
  const double tile_length = model.navigation.plan.grid.cell * kTileSide;
  const double readback_time =
      std::min(longest_readback_time(scene.settings), 0.5 * tile_length / top_speed(scene));
  model.steps_per_readback = std::max(1, floor_int(readback_time / scene.settings.dt + 1e-6));
}

// `navigate` makes the navigation from the scene as announced, the model so far, its bodies and
// their reach. Each closure is then a wall only to the classes that know of it.
template <typename Navigate>
std::shared_ptr<Model> make_model(const Scene& scene, const Model* earlier, Navigate navigate) {
  const Settings& settings = scene.settings;
  if (settings.max_time / settings.dt > kMostSteps) {
    throw InputError(fmt::format(
        "{}: simulation.max_time = {} takes more than the limit of {:.0f} steps of {} s. Lower it.",
        scene.file, settings.max_time, kMostSteps, settings.dt));
  }
  const auto navigation = std::make_shared<Navigation>();
  auto model = std::make_shared<Model>(navigation);
  model->settings = settings;
  model->sight = sight_for(settings);
  model->last_step = step_at(settings.max_time, settings.dt);
  model->navigated_people = headcount_of(scene);

  Bodies bodies;
  std::tie(bodies, model->itineraries) = classify_bodies(scene);
  const double radius = largest_radius(bodies);
  const double sight = model->sight + 2 * (radius - kernels::kReferenceRadius);
  model->sight_of_largest = static_cast<float>(sight);
  const Reach reach = reach_for(scene, radius, sight);
  model->barrier_reach = static_cast<float>(reach.barriers);
  model->step_reach = reach.step;
  *navigation = scene.closures.empty()
                    ? navigate(scene, *model, std::move(bodies), reach)
                    : navigate(as_announced(scene), *model, std::move(bodies), reach);
  require_resolved_steps(scene, navigation->plan.grid);
  model->sorting = make_sorting_grid(navigation->plan.grid, reach.sight);
  model->air = make_air_model(scene, navigation->plan, earlier != nullptr ? earlier->air : nullptr);
  outline_building(scene, *model);
  fit_to_crowds(scene, *model);
  if (std::ranges::any_of(model->crowds, &CrowdOutline::has_planner)) {
    model->planners = std::make_shared<CrowdPlanners>(as_announced(scene), model->warnings);
  }
  return model;
}

std::shared_ptr<const Model> navigate_afresh(const Scene& scene, const Model* earlier) {
  return make_model(
      scene, earlier, [&](const Scene& announced, Model& model, Bodies bodies, const Reach& reach) {
        return make_navigation(announced, std::move(bodies), model.itineraries, reach,
                               earlier != nullptr ? &earlier->navigation : nullptr, model.warnings);
      });
}

// A door at which people queue is no wall to routes, but holds smoke back all the same.
std::shared_ptr<const Model> with_present_air(const Scene& scene,
                                              const std::shared_ptr<const Model>& earlier) {
  std::shared_ptr<const AirModel> air =
      make_air_model(scene, earlier->navigation.plan, earlier->air);
  if (air == earlier->air) return earlier;
  auto model = std::make_shared<Model>(*earlier);
  model->air = std::move(air);
  return model;
}

// Whether the crowds that the scene has gained need no other fields, and are too few to form a
// queue that the navigation does not foresee.
bool serves_new_crowds(const Model& model, const Scene& scene, const Bodies& bodies) {
  const Bodies& known = model.navigation.bodies;
  const auto is_plain = [](const Crowd& crowd) {
    return crowd.via.empty() && !crowd.behaviours && !crowd.goals && crowd.planner.empty() &&
           !std::holds_alternative<Emission>(crowd.start);
  };
  return bodies.has_classes_of(known) && bodies.fields.size() == known.fields.size() &&
         !model.planners &&
         std::ranges::all_of(std::span(scene.crowds).subspan(model.crowds.size()), is_plain) &&
         reach_for(scene, 0, 0).step <= model.step_reach &&
         headcount_of(scene) - model.navigated_people <= most_unforeseen(model.navigated_people);
}

}  // namespace

std::shared_ptr<const Model> compile(const Scene& scene) { return navigate_afresh(scene, nullptr); }

std::shared_ptr<const Model> revise(const Scene& scene, const Model& earlier) {
  return navigate_afresh(scene, &earlier);
}

std::shared_ptr<const Model> with_switched_doors(const Scene& scene,
                                                 const std::shared_ptr<const Model>& earlier) {
  const Navigation& navigation = earlier->navigation;
  const std::vector<int> doors = scene.closures.empty()
                                     ? switched_doors(scene, navigation.plan)
                                     : switched_doors(as_announced(scene), navigation.plan);
  if (doors.empty()) return with_present_air(scene, earlier);
  if (!has_leaves(navigation.plan, doors)) return revise(scene, *earlier);
  return make_model(
      scene, earlier.get(),
      [&](const Scene& announced, Model& model, const Bodies& /*bodies*/, const Reach& /*reach*/) {
        // The network may be the earlier one.
        model.navigated_people = earlier->navigated_people;
        return switch_doors(announced, model.itineraries, navigation);
      });
}

std::shared_ptr<const Model> with_new_crowds(const Scene& scene, const Model& earlier) {
  auto [bodies, itineraries] = classify_bodies(scene);
  if (!serves_new_crowds(earlier, scene, bodies)) return revise(scene, earlier);
  auto model = std::make_shared<Model>(earlier);
  model->settings = scene.settings;
  model->itineraries = std::move(itineraries);
  fit_to_crowds(scene, *model);
  return model;
}

bool admits_settings(const Model& model, const Settings& settings) {
  return settings.model == model.settings.model && settings.routing == model.settings.routing &&
         sight_for(settings) == model.sight &&
         (settings.parameters.herding > 0) == (model.settings.parameters.herding > 0) &&
         longest_readback_time(settings) == longest_readback_time(model.settings);
}

bool Model::can_set_off(const Itinerary& itinerary, int floor, Point point) const {
  return std::ranges::any_of(
      std::array{0U, kernels::kTriesAnyExit, kernels::kSeeksRefuge}, [&](std::uint32_t facts) {
        return (facts & itineraries.facts_in_use) == facts &&
               navigation.can_leave(
                   itineraries.field_of(itinerary.first_leg, facts | kernels::kClosureFacts), floor,
                   point);
      });
}

std::span<const std::string> model_warnings(const Model& model) { return model.warnings; }

}  // namespace footfall::engine
