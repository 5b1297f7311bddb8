#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::kernels {

// How long after patience runs out a body has given way fully.
inline constexpr float kSlipTime = 2;

struct Route {
  Vec2 way;    // not of unit length
  float cost;  // kFar where the field has no route
  float terrain_speed;
};

struct NearestWall {
  Vec2 normal;
  float gap;
  Vec2 repulsion;  // from all the walls in range
};

FOOTFALL_INLINE Route route_from_node(const Orient& stage, const Surface& surface, int field,
                                      int body, Cell cell, Vec2 point) {
  const Ground& ground = stage.ground;
  const int tile = tile_of(ground, surface, cell);
  const Flow* flows = flows_of(stage.fields, ground, field, tile);
  if (flows == nullptr) return {{0, 0}, kFar, 1};
  const Flow flow = flows[index_in_tile(cell)];
  const Node node = nodes_of(ground, body, tile)[index_in_tile(cell)];
  const Vec2 to_node = centre_of(ground, surface, cell) - point;
  const Vec2 stored{static_cast<float>(flow.x), static_cast<float>(flow.y)};
  const bool aims = abs(stored.x) + abs(stored.y) < 0.5F * kFlowUnit;
  const Vec2 way =
      aims ? unit_or(to_node + stored * (1 / kAimUnit), {0, 0}) : stored * (1 / kFlowUnit);
  return {way, flow.cost + dot(to_node, way), ground.terrain_speed[node.terrain]};
}

// Near a wall the field turns sharply, and the nearest node may lie beyond the wall.
FOOTFALL_INLINE Route route_between_nodes(const Orient& stage, const Surface& surface,
                                          const Bin& bin, int field, int body, Vec2 point) {
  const Corners corners = corners_round(stage.ground, surface, bin, body, point);
  Route sum{{0, 0}, 0, 0};
  float total = 0;
  for (int corner = 0; corner < 4; ++corner) {
    if (((corners.seen >> corner) & 1) == 0) continue;
    const Route route =
        route_from_node(stage, surface, field, body, corner_cell(corners, corner), point);
    if (route.cost >= kFar) continue;
    const float weight = corner_weight(corners, corner);
    sum.way = sum.way + route.way * weight;
    sum.cost += route.cost * weight;
    sum.terrain_speed += route.terrain_speed * weight;
    total += weight;
  }
  if (total == 0) return {{0, 0}, kFar, 1};
  return {sum.way, sum.cost / total, sum.terrain_speed / total};
}

FOOTFALL_INLINE NearestWall nearest_wall(const Orient& stage, const Bin& bin, int body, Vec2 point,
                                         float radius) {
  NearestWall wall{{0, 0}, kFar, {0, 0}};
  for (std::uint32_t item = bin.barriers; item < bin.screens; ++item) {
    const Barrier& barrier = stage.ground.barriers[stage.ground.bin_items[item]];
    if (!barrier.is_wall || !stops(barrier, body)) continue;
    const Vec2 offset = offset_from(barrier.edge, point);
    const float distance = length(offset);
    const float gap = distance - radius;
    if (gap >= wall.gap && gap >= stage.parameters.wall_range) continue;
    const Vec2 normal = offset * (1 / max(distance, 1e-6F));
    if (gap < wall.gap) {
      wall.gap = gap;
      wall.normal = normal;
    }
    // Only what is new in a push is added, since a wall drawn in many pieces is one wall.
    const float closeness = clamp(1 - gap / stage.parameters.wall_range, 0, 1);
    const Vec2 push = normal * (closeness * closeness);
    const float size = dot(push, push);
    if (size > 0) {
      const float shared = clamp(dot(wall.repulsion, push) / size, 0, 1);
      wall.repulsion = wall.repulsion + push * (1 - shared);
    }
  }
  return wall;
}

// The field is for a point, and may lead a body's shoulder into a wall: walk along it instead.
FOOTFALL_INLINE Vec2 glance_off(const NearestWall& wall, Vec2 way) {
  const float share = clamp(1 - wall.gap / 0.1F, 0, 0.9F);
  return unit_or(way + wall.normal * (share * max(-dot(way, wall.normal), 0)), way);
}

// A fixed head start of under a centimetre, so that one of two equals always goes first.
FOOTFALL_INLINE float tie_break(std::uint32_t id) {
  return static_cast<float>((id * 2654435769U) >> 22) * 1e-5F;
}

FOOTFALL_INLINE void orient(const Orient& stage, int slot) {
  const std::uint32_t key = stage.sorted_keys[slot];
  if (key == gone_key(stage.grid)) return;
  const People& from = stage.from;
  const People& people = stage.people;
  const std::uint32_t old = stage.order[slot];
  const Vec2 point{from.x[old], from.y[old]};
  const Vec2 heading{from.heading_x[old], from.heading_y[old]};
  const float radius = from.radius[old];
  const float free_speed = from.free_speed[old];
  const float stall = from.stall[old];
  const std::uint32_t id = from.id[old];
  const std::uint32_t tag = from.tag[old];
  const std::int32_t start_step = from.start_step[old];
  people.x[slot] = point.x;
  people.y[slot] = point.y;
  people.heading_x[slot] = heading.x;
  people.heading_y[slot] = heading.y;
  people.radius[slot] = radius;
  people.free_speed[slot] = free_speed;
  people.distance[slot] = from.distance[old];
  people.pace[slot] = from.pace[old];
  people.stall[slot] = stall;
  people.id[slot] = id;
  people.tag[slot] = tag;
  people.start_step[slot] = start_step;
  if (key == absent_key(stage.grid)) return;

  const Ground& ground = stage.ground;
  const Surface& surface = ground.surfaces[surface_of(tag)];
  const Field& field = stage.fields.fields[field_of(tag)];
  const Cell cell = cell_at(ground, surface, point);
  const int bin_index = bin_of(ground, tile_of(ground, surface, cell), cell);
  const Bin& bin = ground.bins[bin_index];
  const bool started = stage.step >= start_step;

  NearestWall wall{{0, 0}, kFar, {0, 0}};
  Route route{};
  if (bin.barriers == bin.screens) {
    route = route_from_node(stage, surface, field_of(tag), field.body, cell, point);
  } else {
    wall = nearest_wall(stage, bin, field.body, point, radius);
    route = route_between_nodes(stage, surface, bin, field_of(tag), field.body, point);
    route.way = glance_off(wall, unit_or(route.way, unit_or(heading, {1, 0})));
  }
  const bool walks = started && route.cost < kFar;
  const Vec2 way = walks ? route.way : Vec2{0, 0};
  if (stage.step == start_step) {
    people.heading_x[slot] = way.x;
    people.heading_y[slot] = way.y;
  }

  const Intents& intents = stage.intents;
  intents.route_x[slot] = way.x;
  intents.route_y[slot] = way.y;
  intents.cost_to_go[slot] = walks ? route.cost + tie_break(id) : 0;
  intents.goal[slot] = walks ? static_cast<float>(field.goal) : kStanding;
  intents.speed[slot] = walks ? free_speed * route.terrain_speed : 0;
  intents.slip[slot] =
      2 * radius * clamp((stall - stage.parameters.patience) * (1 / kSlipTime), 0, 1);
  intents.veer[slot] = stage.parameters.wall_repulsion * cross(way, wall.repulsion);
  intents.wall_x[slot] = wall.normal.x;
  intents.wall_y[slot] = wall.normal.y;
  intents.wall_gap[slot] = min(wall.gap, 100);
  intents.bin[slot] = bin_index;
}

}  // namespace footfall::kernels
