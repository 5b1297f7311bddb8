// Follows a flow field from node to node, across tiles and floors.

#include "engine/run/session/field_walker.hpp"

#include <algorithm>

#include "kernels/stages/barriers.hpp"

namespace footfall::engine {
namespace {

using kernels::Flow;
using kernels::Vec2;

constexpr std::int32_t kUnknown = -2;

Vec2 way_of(const Flow& flow) { return {static_cast<float>(flow.x), static_cast<float>(flow.y)}; }

}  // namespace

FieldWalker::FieldWalker(const State& state, Fields fields)
    : navigation_(state.model().navigation),
      refiner_(state.router.refiner()),
      ground_(navigation_.plan.host_ground()),
      fields_(fields == Fields::kOfWays ? navigation_.network.fields : navigation_.bodies.fields),
      flows_(fields == Fields::kOfWays ? state.router.choice().flows() : FlowReader(refiner_)),
      known_exits_(refiner_.most_tiles()) {}

std::optional<Flow> FieldWalker::flow_at(const Place& place) {
  const Flow* flows = flows_(place.field, place.tile);
  if (flows == nullptr || flows[index_in_tile(place.cell)].cost >= kernels::kFar) return {};
  return flows[index_in_tile(place.cell)];
}

std::optional<FieldWalker::Place> FieldWalker::place_at(int field, int surface, Vec2 point) {
  const kernels::Footing footing =
      footing_at(ground_, ground_.surfaces[surface], fields_[field].body, point,
                 fields_[field].shut_rows != 0);
  const Place place{field, footing.tile, footing.cell};
  return flow_at(place) ? std::optional(place) : std::nullopt;
}

// Where a Link leads, if it is what gives the node its cost.
std::optional<FieldWalker::Place> FieldWalker::next_by_link(const Place& place, float cost) {
  const Plan& plan = navigation_.plan;
  const IndexRange range = plan.links_in(fields_[place.field].body, place.tile);
  std::optional<Place> best;
  float least = cost + 0.1F;
  for (const kernels::Link& link :
       std::span(plan.links).subspan(range.first, range.end - range.first)) {
    if (link.node != index_in_tile(place.cell)) continue;
    const kernels::Tile& tile = ground_.tiles[link.to_tile];
    const Place beyond{place.field,
                       link.to_tile,
                       {tile.x * kTileSide + link.to_node % kTileSide,
                        tile.y * kTileSide + link.to_node / kTileSide}};
    const std::optional<Flow> there = flow_at(beyond);
    if (!there || there->cost >= cost) continue;
    const float through = there->cost + link.cells * ground_.cell + link.ride_cost;
    if (through >= least) continue;
    least = through;
    best = beyond;
  }
  return best;
}

// The cheaper neighbour that lies most nearly along the flow.
std::optional<FieldWalker::Place> FieldWalker::next(const Place& place) {
  const Flow flow = flows_(place.field, place.tile)[index_in_tile(place.cell)];
  if (const auto linked = next_by_link(place, flow.cost)) return linked;
  const kernels::Surface& surface = ground_.surfaces[ground_.tiles[place.tile].surface];
  const int row = fields_[place.field].body + fields_[place.field].shut_rows;
  const int links = nodes_of(ground_, row, place.tile)[index_in_tile(place.cell)].links;
  std::optional<Place> best;
  float best_alignment = 0;
  for (int direction = 0; direction < kernels::kDirections; ++direction) {
    const Cell step{kernels::step_x(direction), kernels::step_y(direction)};
    const float alignment =
        dot(way_of(flow), {static_cast<float>(step.x), static_cast<float>(step.y)}) *
        (direction % 2 == 0 ? 1 : 0.7071F);
    if (((links >> direction) & 1) == 0 || (best && alignment <= best_alignment)) continue;
    const Cell cell{place.cell.x + step.x, place.cell.y + step.y};
    const Place beside{place.field, tile_of(ground_, surface, cell), cell};
    const std::optional<Flow> there = flow_at(beside);
    if (!there || there->cost >= flow.cost) continue;
    best = beside;
    best_alignment = alignment;
  }
  return best;
}

int FieldWalker::exit_seeded_at(const Place& place) const {
  const IndexRange range = navigation_.seeds_in(place.field, place.tile);
  for (int seed = range.first; seed < range.end; ++seed) {
    if (navigation_.seeds[seed].node == index_in_tile(place.cell)) {
      return navigation_.seed_exits[seed];
    }
  }
  return kNone;
}

std::int32_t& FieldWalker::known_exit(const Place& place) {
  std::vector<std::int32_t>& tile = known_exits_[refiner_.slot_of(place.field, place.tile)];
  if (tile.empty()) tile.assign(kTileNodes, kUnknown);
  return tile[index_in_tile(place.cell)];
}

int FieldWalker::exit_from(int field, int surface, Vec2 point) {
  int exit = kNone;
  trail_.clear();
  for (std::optional<Place> place = place_at(field, surface, point); place;) {
    std::int32_t& known = known_exit(*place);
    if (known != kUnknown) {
      exit = known;
      break;
    }
    trail_.push_back(&known);
    const Place last = *place;
    place = next(last);
    if (!place) exit = exit_seeded_at(last);
  }
  for (std::int32_t* known : trail_) *known = exit;
  return exit;
}

std::vector<FieldWalker::Station> FieldWalker::way_from(int field, int surface, Vec2 point) {
  const int body = fields_[field].body;
  std::vector<Station> way;
  for (std::optional<Place> place = place_at(field, surface, point); place;) {
    way.push_back({surface, point});
    // A step along the flow gives a smooth line; a step from node to node always makes progress.
    const Flow flow = flows_(field, place->tile)[index_in_tile(place->cell)];
    const Vec2 ahead = point + unit_or(way_of(flow), {0, 0}) * ground_.cell;
    const kernels::Bin& bin = ground_.bins[bin_of(ground_, place->tile, place->cell)];
    const std::optional<Place> there = is_barred(ground_, bin, body, point, ahead)
                                           ? std::nullopt
                                           : place_at(field, surface, ahead);
    if (there && flows_(field, there->tile)[index_in_tile(there->cell)].cost < flow.cost) {
      place = there;
      point = ahead;
    } else {
      place = next(*place);
      if (!place) break;
      surface = ground_.tiles[place->tile].surface;
      point = centre_of(ground_, ground_.surfaces[surface], place->cell);
    }
  }
  return way;
}

std::vector<int> ways_from(const State& state, int way) {
  const RouteChoice& choice = state.router.choice();
  std::vector<int> ways;
  for (; way != kNone && std::ranges::count(ways, way) == 0;
       way = choice.forecast().quickest_after(choice.graph(), way, 0)) {
    ways.push_back(way);
  }
  return ways;
}

}  // namespace footfall::engine
