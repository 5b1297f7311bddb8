// The crowd as a density and a mean velocity at each node, and what that adds to the cost of going
// each way: for Continuum Crowds, and for direction maps (Jansen and Sturtevant, 2008).
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/splats.hpp"

namespace footfall::kernels {

// The crowd that counts for a step is this far ahead (m), so that nobody is in their own way.
inline constexpr float kLookAhead = 0.5F;
// VelocitySums count in this unit.
inline constexpr float kVelocityUnit = 1.0F / 1024;
// A direction counts half where the traffic is this thin (people a metre and second).
inline constexpr float kFaintTraffic = 0.03F;
// A directional cost below this, in multiples of the free cost, calls for no rerouting.
inline constexpr float kNoticeableCost = 0.05F;

// What someone at this offset adds to the density (1/m2), in bodies of the reference size.
FOOTFALL_INLINE float density_at(Vec2 offset, float radius) {
  constexpr float kArea = kVelocityRadius * kVelocityRadius;
  const float nearness =
      max(1 - dot(offset, offset) * (1 / kArea), 0) * (radius / kReferenceRadius);
  return nearness * nearness * (3 / (kPi * kArea));
}

// As density rises, speed passes from the free one to that of the flow. Both are shares of it.
FOOTFALL_INLINE float share_of_speed(const Parameters& parameters, float density, float flow) {
  const float span = parameters.continuum_bound_density - parameters.continuum_free_density;
  const float bound = clamp((density - parameters.continuum_free_density) / max(span, 0.01F), 0, 1);
  return 1 + bound * (clamp(flow, parameters.continuum_min_speed, 1) - 1);
}

FOOTFALL_INLINE std::uint32_t in_velocity_units(float amount) {
  return static_cast<std::uint32_t>(static_cast<std::int32_t>(amount * (1 / kVelocityUnit)));
}

FOOTFALL_INLINE float from_velocity_units(std::uint32_t sum) {
  return static_cast<float>(static_cast<std::int32_t>(sum)) * kVelocityUnit;
}

struct VelocitySplat {
  const SplatVelocities& stage;
  Vec2 centre;
  Vec2 velocity;
  float radius;

  FOOTFALL_INLINE bool operator()(const Surface& surface, Cell cell, int tile) const {
    const float density = density_at(centre_of(stage.ground, surface, cell) - centre, radius);
    if (density == 0) return false;
    const int slot = stage.velocity_field.slots[tile];
    if (slot == kNone) return true;
    VelocitySums& sums =
        stage.velocity_field.sums[std::int64_t{slot} * kTileNodes + index_in_tile(cell)];
    atomic_add(sums.density, in_velocity_units(density));
    atomic_add(sums.flux_x, in_velocity_units(density * velocity.x));
    atomic_add(sums.flux_y, in_velocity_units(density * velocity.y));
    atomic_add(sums.traffic, in_velocity_units(density * length(velocity)));
    return true;
  }
};

FOOTFALL_INLINE void run_item(const SplatVelocities& stage, int slot) {
  if (stage.keys[slot] >= absent_key(stage.grid)) return;
  const People& people = stage.people;
  const std::uint32_t tag = people.tag[slot];
  const Vec2 centre{people.x[slot], people.y[slot]};
  const Motion& motion = stage.motions[people.id[slot]];
  const Vec2 velocity = motion.step == stage.step ? motion.velocity : Vec2{0, 0};
  spread_splat(stage.ground, stage.ground.surfaces[surface_of(tag)],
               stage.fields[field_of(tag)].body, centre,
               VelocitySplat{stage, centre, velocity, people.radius[slot]});
}

// The sums kLookAhead from a node, or as far as the links of the first body class lead.
FOOTFALL_INLINE const VelocitySums& sums_ahead(const BlendVelocities& stage, int tile, int node,
                                               int direction) {
  const Ground& ground = stage.ground;
  const Surface& surface = ground.surfaces[ground.tiles[tile].surface];
  Cell cell{ground.tiles[tile].x * kTileSide + node % kTileSide,
            ground.tiles[tile].y * kTileSide + node / kTileSide};
  int slot = stage.velocity_field.slots[tile];
  for (int left = floor_to_int(kLookAhead * ground.cells_per_metre + 0.5F); left > 0; --left) {
    if (((nodes_of(ground, 0, tile)[node].links >> direction) & 1) == 0) break;
    cell = {cell.x + step_x(direction), cell.y + step_y(direction)};
    tile = tile_of(ground, surface, cell);
    if (stage.velocity_field.slots[tile] == kNone) break;
    slot = stage.velocity_field.slots[tile];
    node = index_in_tile(cell);
  }
  return stage.velocity_field.sums[std::int64_t{slot} * kTileNodes + node];
}

// The paper's cost of length, time and discomfort, less what it is on empty ground.
FOOTFALL_INLINE float cost_of_crowd(const Parameters& parameters, const VelocitySums& sums,
                                    int direction) {
  const float density = from_velocity_units(sums.density);
  if (density <= parameters.continuum_free_density) return 0;
  const float flux = from_velocity_units(sums.flux_x) * static_cast<float>(step_x(direction)) +
                     from_velocity_units(sums.flux_y) * static_cast<float>(step_y(direction));
  const float share = share_of_speed(parameters, density, flux / (density * kOrdinarySpeed));
  const float discomfort =
      parameters.continuum_discomfort * (density - parameters.continuum_free_density);
  return (parameters.continuum_time_weight + discomfort) / share - parameters.continuum_time_weight;
}

// What fades ends as zero, not as a slow denormal number.
FOOTFALL_INLINE float blended(float before, float now, float share) {
  const float value = before + share * (now - before);
  return abs(value) < 1e-4F ? 0 : value;
}

// Returns the dearest directional cost of the node.
FOOTFALL_INLINE float blend_node(const BlendVelocities& stage, const CrowdedTile& job, int node) {
  const std::int64_t index = std::int64_t{job.slot} * kTileNodes + node;
  const VelocitySums& sums = stage.velocity_field.sums[index];
  MeanFlow& current = stage.velocity_field.nodes[index];
  const bool is_new = job.is_new != 0;
  const Vec2 flux{
      blended(is_new ? 0 : current.flux.x, from_velocity_units(sums.flux_x), stage.direction_blend),
      blended(is_new ? 0 : current.flux.y, from_velocity_units(sums.flux_y),
              stage.direction_blend)};
  const float traffic = blended(is_new ? 0 : current.traffic, from_velocity_units(sums.traffic),
                                stage.direction_blend);
  current.flux = flux;
  current.traffic = traffic;
  const float price = stage.parameters.direction_weight / (traffic + kFaintTraffic);
  const Vec2 prevailing = flux * price;
  // Equal streams that meet have no mean direction, yet half of that traffic is against anyone.
  const float contested = 0.5F * max(traffic - length(flux), 0) * price;
  current.prevailing = prevailing;
  current.contested = contested;
  float dearest = 0;
  for (int side = 0; side < kSides; ++side) {
    const float now =
        stage.is_continuum
            ? cost_of_crowd(stage.parameters, sums_ahead(stage, job.tile, node, 2 * side), 2 * side)
            : 0;
    const float extra_cost = blended(is_new ? 0 : current.side_costs[side], now, stage.crowd_blend);
    current.side_costs[side] = extra_cost;
    dearest = max(dearest, extra_cost);
  }
  return dearest + length(prevailing) + contested;
}

// The nodes from `first` on, `stride` apart, of one job.
FOOTFALL_INLINE void blend_velocities(const BlendVelocities& stage, int index, int first,
                                      int stride) {
  const CrowdedTile job = stage.tiles[index];
  TileDelay total{0, 0};
  for (int node = first; node < kTileNodes; node += stride) {
    const float extra_cost = blend_node(stage, job, node);
    if (extra_cost <= kNoticeableCost) continue;
    total.sum += static_cast<std::uint32_t>(16 * min(extra_cost, 1e4F));
    ++total.nodes;
  }
  atomic_add(stage.totals[index].sum, total.sum);
  atomic_add(stage.totals[index].nodes, total.nodes);
}

}  // namespace footfall::kernels
