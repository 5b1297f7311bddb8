// Flow-field tiles: an eikonal solve by row sweeps, one team of threads to a tile.
// Included inside a back end's namespace; kernels/README.md lists what that must define first.
//
// A sweep updates a whole row from the three nodes before each of its own, and so carries a quarter
// of all directions across the tile in one pass. No node depends on another in its row, which makes
// the result the same however a row is shared out among lanes or threads.

// Vectors sweep columns in a transposed copy, where those are adjacent in memory. Single lanes need
// none, which on a GPU halves the shared memory that a tile takes.
inline constexpr bool kTransposes = kLanes > 1;
inline constexpr int kLayouts = kTransposes ? 2 : 1;

// Odd strides keep columns free of bank conflicts. Costs have a rim of neighbours' nodes.
inline constexpr int kCostStride = kTileSide + 3;
inline constexpr int kStepStride = kTileSide + 1;
inline constexpr int kRimmedSide = kTileSide + 2;

// The boundary term, as a multiple of the free cost, where the body would be wholly in a wall. It
// falls off steeply: a cost on nodes that are only a little too close would make the flow through a
// narrow door depend on how the lattice falls in it.
inline constexpr float kBoundaryCost = 3;
// A drop in cost below this share of a step does not call for more work.
inline constexpr float kTolerance = 0.01F;
// A Link leads the way unless it costs this share of a cell more than the lattice.
inline constexpr float kLinkPreference = 0.05F;

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array is host-only
struct TileScratch {
  float costs[kLayouts][kRimmedSide * kCostStride];
  float steps[kLayouts][kTileSide * kStepStride];  // one cell's cost, with links in its low byte
};
// NOLINTEND(modernize-avoid-c-arrays)

FOOTFALL_LANES int cost_index(int x, int y) { return (y + 1) * kCostStride + x + 1; }

// The node at one of the places on a ring `inset` nodes inside the tile's edge.
FOOTFALL_LANES Cell ring_cell(int place, int inset) {
  const int last = kTileSide - 1 - inset;
  const int side = last - inset;
  const int along = place % side;
  if (place < side) return {inset + along, inset};
  if (place < 2 * side) return {last, inset + along};
  if (place < 3 * side) return {last - along, last};
  return {inset, last - along};
}

// What a tile costs beyond its length.
struct Burden {
  const Parameters* parameters = nullptr;
  const float* extinction = nullptr;  // null where there is no smoke
};

FOOTFALL_LANES Burden burden_of(const TileWork& work, int field, int tile) {
  const bool heeds_smoke = work.fields.fields[field].heeds_smoke;
  return {&work.parameters, heeds_smoke ? haze_in(work.haze, tile) : nullptr};
}

// Potential = goal + boundary + discomfort; terrain scales them all.
FOOTFALL_LANES float step_cost(const Ground& ground, Node node, const Burden& burden, int index) {
  float step = 1;
  if (node.squeeze != 0) {
    const float depth = static_cast<float>(node.squeeze) * (1.0F / 255);
    const float cubed = depth * depth * depth;
    step += kBoundaryCost * cubed * cubed;
  }
  if (burden.extinction != nullptr)
    step += cost_of_smoke(*burden.parameters, burden.extinction[index]);
  if (node.terrain != 0) step /= ground.terrain_speed[node.terrain];
  return step * ground.cell;
}

FOOTFALL_LANES void load_steps(const Ground& ground, const Node* nodes, const Burden& burden,
                               TileScratch& scratch) {
  for (int y = 0; y < kTileSide; ++y) {
    for (int x = team_rank(); x < kTileSide; x += team_size()) {
      const Node node = nodes[y * kTileSide + x];
      const float cost = step_cost(ground, node, burden, y * kTileSide + x);
      const float step = float_from_bits((bits_of(cost) & ~0xFFU) | node.links);
      scratch.steps[0][y * kStepStride + x] = step;
      if constexpr (kTransposes) scratch.steps[kLayouts - 1][x * kStepStride + y] = step;
    }
  }
}

FOOTFALL_LANES void load_tile(const TileWork& work, const TileJob& job, TileScratch& scratch) {
  const Ground& ground = work.ground;
  const Field& field = work.fields.fields[job.field];
  load_steps(ground, nodes_of(ground, field.body + field.shut_rows, job.tile),
             burden_of(work, job.field, job.tile), scratch);
  const Flow* flows = flows_of(work.fields, ground, job.field, job.tile);
  for (int y = 0; y < kTileSide; ++y) {
    for (int x = team_rank(); x < kTileSide; x += team_size()) {
      scratch.costs[0][cost_index(x, y)] = flows[y * kTileSide + x].cost;
    }
  }
  for (int place = team_rank(); place < 4 * (kTileSide + 1); place += team_size()) {
    const Cell cell = ring_cell(place, -1);
    const int tile = tile_beside(ground, job.tile, cell.x >> kTileShift, cell.y >> kTileShift);
    const Flow* beside = flows_of(work.fields, ground, job.field, tile);
    const float cost = beside == nullptr ? kFar : beside[index_in_tile(cell)].cost;
    scratch.costs[0][cost_index(cell.x, cell.y)] = cost;
    if constexpr (kTransposes) scratch.costs[kLayouts - 1][cost_index(cell.y, cell.x)] = cost;
  }
  team_sync();
}

// The best way to a node across the side of its square of neighbours that faces one Direction.
struct Approach {
  Real cost;
  Real straight;  // the way back, in cost: towards that side, and along it anticlockwise
  Real sideways;
};

// `middle` is the side's middle node, and `anticlockwise` the offset from it to the next one round.
FOOTFALL_LANES Approach approach(const float* middle, int anticlockwise, int direction, Real step) {
  const Real straight = select(has_bit(step, direction), load(middle), kFar);
  const Real left = select(has_bit(step, direction + 1), load(middle + anticlockwise), kFar);
  const Real right =
      select(has_bit(step, (direction + 7) % kDirections), load(middle - anticlockwise), kFar);
  const Real diagonal = min(left, right);
  const Real slope = min(max(straight - diagonal, 0.0F), step * 0.70710678F);
  const Real rise = sqrt(step * step - slope * slope);
  return {min(straight + rise, diagonal + step * 1.41421356F), rise,
          select(left < right, slope, -slope)};
}

// Needs all of the above.
#include "kernels/stages/directional_costs.inl"

// Carries costs in from the side in `direction`. True if some cost dropped noticeably.
template <typename Costs>
FOOTFALL_LANES bool sweep(TileScratch& scratch, const Costs& side_costs, int direction) {
  const bool by_columns = step_x(direction) != 0;
  const int layout = by_columns ? kLayouts - 1 : 0;
  const bool is_turned = by_columns && !kTransposes;
  const int towards = step_x(direction) + step_y(direction);
  const int to_middle = towards * (is_turned ? 1 : kCostStride);
  const int anticlockwise = (step_x(direction) - step_y(direction)) * (is_turned ? kCostStride : 1);
  Real gain = 0.0F;
  for (int count = 0; count < kTileSide; ++count) {
    const int row = towards < 0 ? count : kTileSide - 1 - count;
    for (int column = team_rank() * kLanes; column < kTileSide; column += team_size() * kLanes) {
      const Cell cell = is_turned ? Cell{row, column} : Cell{column, row};
      float* own = scratch.costs[layout] + cost_index(cell.x, cell.y);
      const int node = cell.y * kStepStride + cell.x;
      const Real step = load(scratch.steps[layout] + node);
      const Real before = load(own);
      const Real after = min(
          before,
          approach(side_costs, layout, node, own + to_middle, anticlockwise, direction, step).cost);
      gain = max(gain, before - after - kTolerance * step);
      store(own, after);
    }
    team_sync();
  }
  return team_any(any(gain > 0.0F));
}

FOOTFALL_LANES void transpose(TileScratch& scratch, int from) {
  for (int y = 0; y < kTileSide; ++y) {
    for (int x = team_rank(); x < kTileSide; x += team_size()) {
      scratch.costs[kLayouts - 1 - from][cost_index(y, x)] = scratch.costs[from][cost_index(x, y)];
    }
  }
  team_sync();
}

template <typename Costs>
FOOTFALL_LANES void solve(TileScratch& scratch, const Costs& side_costs, const Seed* seeds,
                          int seed_count) {
  for (int entry = team_rank(); entry < seed_count; entry += team_size()) {
    const Seed& seed = seeds[entry];
    float& cost = scratch.costs[0][cost_index(seed.node % kTileSide, seed.node / kTileSide)];
    cost = min(cost, seed.flow.cost);
  }
  team_sync();

  // Repeating a sweep changes nothing, so three quiet ones after any other mean convergence.
  for (int quiet = -1;;) {
    quiet = sweep(scratch, side_costs, kSouth) ? 0 : quiet + 1;
    if (quiet >= 3) break;
    quiet = sweep(scratch, side_costs, kNorth) ? 0 : quiet + 1;
    if (quiet >= 3) break;
    if (kTransposes) transpose(scratch, 0);
    quiet = sweep(scratch, side_costs, kWest) ? 0 : quiet + 1;
    if (quiet < 3) quiet = sweep(scratch, side_costs, kEast) ? 0 : quiet + 1;
    if (kTransposes) transpose(scratch, 1);
    if (quiet >= 3) break;
  }
}

// The lowest cost that has dropped along the border and could lower the tile in `direction`.
FOOTFALL_LANES float news_for(const TileScratch& scratch, const Flow* before, int direction) {
  const int dx = step_x(direction);
  const int dy = step_y(direction);
  const int nodes = direction % 2 == 0 ? kTileSide : 1;
  float lowest = kFar;
  for (int along = 0; along < nodes; ++along) {
    const int x = dx == 0 ? along : (dx + 1) / 2 * (kTileSide - 1);
    const int y = dy == 0 ? along : (dy + 1) / 2 * (kTileSide - 1);
    const float cost = scratch.costs[0][cost_index(x, y)];
    const float step = scratch.steps[0][y * kStepStride + x];
    if (cost >= lowest || before[y * kTileSide + x].cost - cost <= kTolerance * step) continue;
    for (int turn = 7; turn <= 9; ++turn) {
      const int link = (direction + turn) % kDirections;
      const Cell next{x + step_x(link), y + step_y(link)};
      if (((bits_of(step) >> link) & 1) != 0 && next.x >> kTileShift == dx &&
          next.y >> kTileShift == dy && scratch.costs[0][cost_index(next.x, next.y)] > cost) {
        lowest = cost;
      }
    }
  }
  return lowest;
}

FOOTFALL_LANES float lowest_drop(const TileScratch& scratch, const Flow* before) {
  float lowest = kFar;
  for (int y = 0; y < kTileSide; ++y) {
    for (int x = 0; x < kTileSide; ++x) {
      const float cost = scratch.costs[0][cost_index(x, y)];
      const float step = scratch.steps[0][y * kStepStride + x];
      if (before[y * kTileSide + x].cost - cost > kTolerance * step) lowest = min(lowest, cost);
    }
  }
  return lowest;
}

struct BestLink {
  int node;  // kNone unless the entry asked about is the first of its node
  float cost;
  Vec2 way;
};

// So that one thread has all the links of a node.
FOOTFALL_LANES BestLink best_link(const TileWork& work, const TileJob& job,
                                  const TileScratch& scratch, int entry) {
  const Ground& ground = work.ground;
  const int node = ground.links[entry].node;
  if (entry > job.first_link && ground.links[entry - 1].node == node) return {kNone, kFar, {0, 0}};
  const Field& field = work.fields.fields[job.field];
  const float step = scratch.steps[0][node / kTileSide * kStepStride + node % kTileSide];
  BestLink best{node, kFar, {0, 0}};
  for (; entry < job.end_link && ground.links[entry].node == node; ++entry) {
    const Link& link = ground.links[entry];
    const Flow* flows = flows_of(work.fields, ground, job.field, link.to_tile);
    if (flows == nullptr || (link.is_in_network && field.shut_rows != 0)) continue;
    // At the dearer of its two ends. Otherwise hopping to and fro would beat walking the slow side.
    const float beyond = step_cost(ground, nodes_of(ground, field.body, link.to_tile)[link.to_node],
                                   burden_of(work, job.field, link.to_tile), link.to_node);
    const float dearer =
        max(step + cost_along(work, field, job.tile, node, link.way),
            beyond + cost_along(work, field, link.to_tile, link.to_node, link.way));
    const float cost = flows[link.to_node].cost + (dearer * link.cells + link.ride_cost);
    if (cost < best.cost) best = {node, cost, link.way};
  }
  return best;
}

// Needs the team's functions.
#include "kernels/stages/tile_queue.inl"

FOOTFALL_LANES void clear_tile(const TileWork& work, int slot) {
  const TileJob job = work.jobs[slot];
  if (job.is_blank == 0) return;
  Flow* flows = flows_in_slot(work.fields, slot);
  for (int node = team_rank(); node < kTileNodes; node += team_size()) flows[node] = {kFar, 0, 0};
  const auto is_solved = [&](int other) { return work.jobs[other].is_blank == 0; };
  if (team_rank() == 0 && (job.first_seed != job.end_seed || any_beside(work, job, is_solved))) {
    enqueue(work.queue, slot, 0);
  }
}

// No tile that touches this one may be relaxed at the same time.
template <typename Costs>
FOOTFALL_LANES void relax_tile(const TileWork& work, int slot, TileScratch& scratch,
                               Costs& side_costs) {
  const TileJob job = work.jobs[slot];
  load_side_costs(work, job, side_costs);
  load_tile(work, job, scratch);
  if (job.first_link != job.end_link) {
    for (int entry = job.first_link + team_rank(); entry < job.end_link; entry += team_size()) {
      const BestLink link = best_link(work, job, scratch, entry);
      if (link.node == kNone) continue;
      float& cost = scratch.costs[0][cost_index(link.node % kTileSide, link.node / kTileSide)];
      cost = min(cost, link.cost);
    }
    team_sync();
  }
  solve(scratch, side_costs, work.seeds + job.first_seed, job.end_seed - job.first_seed);
  Flow* flows = flows_in_slot(work.fields, slot);
  for (int direction = team_rank(); direction < kDirections; direction += team_size()) {
    enqueue(work.queue, slot_beside(work, job, direction), news_for(scratch, flows, direction));
  }
  if (team_rank() == 0 && job.first_source != job.first_target) {
    const float lowest = lowest_drop(scratch, flows);
    for (int entry = job.first_source; entry < job.first_target; ++entry) {
      enqueue(work.queue, work.linked[entry], lowest);
    }
  }
  team_sync();
  for (int y = 0; y < kTileSide; ++y) {
    for (int x = team_rank(); x < kTileSide; x += team_size()) {
      flows[y * kTileSide + x].cost = scratch.costs[0][cost_index(x, y)];
    }
  }
}

template <typename Costs>
FOOTFALL_LANES void direct_tile(const TileWork& work, int slot, TileScratch& scratch,
                                Costs& side_costs) {
  const TileJob job = work.jobs[slot];
  load_side_costs(work, job, side_costs);
  load_tile(work, job, scratch);
  Flow* flows = flows_in_slot(work.fields, slot);
  for (int y = 0; y < kTileSide; ++y) {
    for (int x = team_rank() * kLanes; x < kTileSide; x += team_size() * kLanes) {
      const float* own = scratch.costs[0] + cost_index(x, y);
      const Real step = load(scratch.steps[0] + y * kStepStride + x);
      Real best = kFar;
      Real way_x = 0.0F;
      Real way_y = 0.0F;
      for (int direction = kEast; direction < kDirections; direction += 2) {
        const int dx = step_x(direction);
        const int dy = step_y(direction);
        const Approach side =
            approach(side_costs, 0, y * kStepStride + x, own + dy * kCostStride + dx,
                     dx * kCostStride - dy, direction, step);
        const Mask better = side.cost < best;
        const Real sign = static_cast<float>(dx + dy);
        best = min(side.cost, best);
        way_x = select(better, sign * (dx != 0 ? side.straight : -side.sideways), way_x);
        way_y = select(better, sign * (dx != 0 ? side.sideways : side.straight), way_y);
      }
      const Real scale = kFlowUnit / step;
      float ways[2][kLanes];  // NOLINT(modernize-avoid-c-arrays)
      store(ways[0], way_x * scale);
      store(ways[1], way_y * scale);
      for (int lane = 0; lane < kLanes; ++lane) {
        flows[y * kTileSide + x + lane].x = static_cast<std::int16_t>(ways[0][lane]);
        flows[y * kTileSide + x + lane].y = static_cast<std::int16_t>(ways[1][lane]);
      }
    }
  }
  team_sync();
  if (job.first_link != job.end_link) {
    for (int entry = job.first_link + team_rank(); entry < job.end_link; entry += team_size()) {
      const BestLink link = best_link(work, job, scratch, entry);
      if (link.node == kNone || link.cost >= kFar || dot(link.way, link.way) == 0) continue;
      if (link.cost > flows[link.node].cost + kLinkPreference * work.ground.cell) continue;
      flows[link.node].x = static_cast<std::int16_t>(link.way.x * kLinkUnit);
      flows[link.node].y = static_cast<std::int16_t>(link.way.y * kLinkUnit);
    }
    team_sync();
  }
  for (int entry = job.first_seed + team_rank(); entry < job.end_seed; entry += team_size()) {
    const Seed& seed = work.seeds[entry];
    flows[seed.node].x = seed.flow.x;
    flows[seed.node].y = seed.flow.y;
  }
}
