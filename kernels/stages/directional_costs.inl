// Costs that depend on the direction of a step, from the VelocityField. Included by refine.inl.
//
// As in Continuum Crowds, a step costs the root of the summed squares of its two straight parts,
// each at the price of its own side.

// For a tile with no VelocityField, which takes the shorter sum.
struct NoSideCosts {};

// What a cell costs on top of TileScratch::steps, and laid out as those are.
struct SideCosts {
  float sides[kLayouts][kSides][kTileSide * kStepStride];  // NOLINT(modernize-avoid-c-arrays)
};

FOOTFALL_LANES bool has_directional_costs(const TileWork& work, int index) {
  return mean_flows_in(work.velocity_field, work.jobs[index].tile) != nullptr;
}

// A direction map holds for every field, and the continuum for those that heed crowding.
FOOTFALL_LANES float side_cost_of(const TileWork& work, const Field& field, const MeanFlow& current,
                                  Node node, int side) {
  const Vec2 way{static_cast<float>(step_x(2 * side)), static_cast<float>(step_y(2 * side))};
  const float extra_cost =
      max(-dot(current.prevailing, way), 0.0F) + current.contested +
      (heeds_crowding(field, work.heeds_crowding) ? current.side_costs[side] : 0.0F);
  return extra_cost * work.ground.cell /
         (node.terrain != 0 ? work.ground.terrain_speed[node.terrain] : 1);
}

// For a Link. Without it, hopping to and fro would beat walking through a crowd.
FOOTFALL_LANES float cost_along(const TileWork& work, const Field& field, int tile, int index,
                                Vec2 way) {
  const MeanFlow* velocity_field = mean_flows_in(work.velocity_field, tile);
  if (velocity_field == nullptr) return 0;
  const Node node = nodes_of(work.ground, field.body, tile)[index];
  return way.x * way.x * side_cost_of(work, field, velocity_field[index], node, way.x > 0 ? 0 : 2) +
         way.y * way.y * side_cost_of(work, field, velocity_field[index], node, way.y > 0 ? 1 : 3);
}

FOOTFALL_LANES void load_side_costs(const TileWork& /*work*/, const TileJob& /*job*/,
                                    NoSideCosts& /*side_costs*/) {}

FOOTFALL_LANES void load_side_costs(const TileWork& work, const TileJob& job,
                                    SideCosts& side_costs) {
  const Field& field = work.fields.fields[job.field];
  const MeanFlow* velocity_field = mean_flows_in(work.velocity_field, job.tile);
  const Node* nodes = nodes_of(work.ground, field.body, job.tile);
  for (int y = 0; y < kTileSide; ++y) {
    for (int x = team_rank(); x < kTileSide; x += team_size()) {
      for (int side = 0; side < kSides; ++side) {
        const float extra_cost = side_cost_of(work, field, velocity_field[y * kTileSide + x],
                                              nodes[y * kTileSide + x], side);
        side_costs.sides[0][side][y * kStepStride + x] = extra_cost;
        if constexpr (kTransposes)
          side_costs.sides[kLayouts - 1][side][x * kStepStride + y] = extra_cost;
      }
    }
  }
}

FOOTFALL_LANES Approach approach(const NoSideCosts& /*side_costs*/, int /*layout*/, int /*node*/,
                                 const float* middle, int anticlockwise, int direction, Real step) {
  return approach(middle, anticlockwise, direction, step);
}

// Between the middle of a side and one corner, at these prices for a cell ahead and a cell across.
FOOTFALL_LANES Approach approach_half(Real middle, Real corner, Real ahead, Real across) {
  const Real diagonal = sqrt(ahead * ahead + across * across);
  const Real sine = min(max(middle - corner, 0.0F) / across, across / diagonal);
  const Real cosine = sqrt(max(1.0F - sine * sine, 1e-12F));
  return {min(middle + ahead * cosine, corner + diagonal), across * cosine, ahead * sine};
}

FOOTFALL_LANES Approach approach(const SideCosts& side_costs, int layout, int node,
                                 const float* middle, int anticlockwise, int direction, Real step) {
  const int side = direction / 2;
  const Real ahead = step + load(side_costs.sides[layout][side] + node);
  const Real straight = select(has_bit(step, direction), load(middle), kFar);
  const Approach left = approach_half(
      straight, select(has_bit(step, direction + 1), load(middle + anticlockwise), kFar), ahead,
      step + load(side_costs.sides[layout][(side + 1) % kSides] + node));
  const Approach right = approach_half(
      straight,
      select(has_bit(step, (direction + 7) % kDirections), load(middle - anticlockwise), kFar),
      ahead, step + load(side_costs.sides[layout][(side + 3) % kSides] + node));
  const Mask is_left = left.cost < right.cost;
  const Real forward = select(is_left, left.straight, right.straight);
  const Real sideways = select(is_left, left.sideways, -right.sideways);
  const Real scale = step / sqrt(forward * forward + sideways * sideways);
  return {min(left.cost, right.cost), forward * scale, sideways * scale};
}
