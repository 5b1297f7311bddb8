// Samples a run's flow fields, openings, lifts and abstract graph.

#include "engine/run/session/inspection.hpp"

#include <algorithm>
#include <limits>

#include "engine/geometry/shapes.hpp"
#include "engine/run/session/field_walker.hpp"
#include "kernels/stages/openings.hpp"

namespace footfall::engine {
namespace {

using kernels::Flow;
using kernels::kFar;

// More would only fill the picture.
constexpr std::size_t kMostClustersWithEdges = 300;

// The cells of a floor's lattice that a box touches.
struct CellRange {
  CellRange(const TileGrid& grid, int floor, const Box& box)
      : corner(grid.origins[floor] + grid.low(floor)) {
    const kernels::Surface& surface = grid.surfaces[floor];
    const auto cell = [&](Point point) {
      const Point offset = (point - corner) * (1 / grid.cell);
      return Cell{floor_int(std::clamp<double>(offset.x, 0, surface.tiles_x * kTileSide - 1)),
                  floor_int(std::clamp<double>(offset.y, 0, surface.tiles_y * kTileSide - 1))};
    };
    first = cell(box.low);
    last = cell(box.high);
  }

  Point corner;  // of cell (0, 0)
  Cell first{};
  Cell last{};
};

void add_edges(const Navigation& navigation, int field, int tile, std::vector<Segment>& edges) {
  const Cluster& cluster = navigation.graph.clusters[tile];
  const EdgeTable& table = navigation.graph.tables[cluster.table];
  for (std::size_t from = 0; from < cluster.transitions.size(); ++from) {
    for (std::uint32_t index = table.first[from]; index < table.first[from + 1]; ++index) {
      const AbstractEdge& edge = table.edges[index];
      if (edge.to < from || !edge.admits(navigation.routes[field].traveller)) continue;
      edges.push_back({navigation.point_of_transition(cluster.transitions[from]),
                       navigation.point_of_transition(cluster.transitions[edge.to])});
    }
  }
}

// The nodes that sample_field takes. `read` is given a tile, which may be kNone, and a node.
template <typename Read>
FieldSample sample_nodes(const TileGrid& grid, int floor, const Box& box, int most_across,
                         Read read) {
  const CellRange range(grid, floor, box);
  int stride = 1;
  while (std::max(range.last.x - range.first.x, range.last.y - range.first.y) >
         stride * std::max(most_across, 1)) {
    stride *= 2;
  }
  // The same nodes are taken wherever the box lies, so that panning does not flicker.
  const Cell first{range.first.x / stride * stride, range.first.y / stride * stride};
  const double inset = 0.5 * (1 - stride);
  FieldSample sample{range.corner + Point{first.x + inset, first.y + inset} * grid.cell,
                     stride * grid.cell,
                     std::max((range.last.x - first.x) / stride + 1, 0),
                     std::max((range.last.y - first.y) / stride + 1, 0),
                     {}};
  sample.points.reserve(static_cast<std::size_t>(sample.width) * sample.height);
  for (int y = 0; y < sample.height; ++y) {
    for (int x = 0; x < sample.width; ++x) {
      const Cell cell{first.x + x * stride, first.y + y * stride};
      sample.points.push_back(
          read(grid.tile(floor, cell.x / kTileSide, cell.y / kTileSide), index_in_tile(cell)));
    }
  }
  return sample;
}

}  // namespace

std::vector<FieldSummary> list_fields(const Simulation& simulation) {
  const Bodies& bodies = simulation.state().model().navigation.bodies;
  const Itineraries& itineraries = simulation.state().model().itineraries;
  std::vector<FieldSummary> fields;
  fields.reserve(bodies.fields.size());
  for (const kernels::Field& field : bodies.fields) {
    fields.push_back({bodies.classes[field.body].radius, {}});
  }
  for (int crowd = 0; crowd < std::ssize(itineraries.alone); ++crowd) {
    for (const Itinerary& itinerary : itineraries.alone[crowd]) {
      for (int leg = itinerary.first_leg; leg < itinerary.end_leg; ++leg) {
        std::vector<int>& crowds = fields[itineraries.legs[leg].field].crowds;
        if (crowds.empty() || crowds.back() != crowd) crowds.push_back(crowd);
      }
    }
  }
  return fields;
}

FieldSample sample_field(const Simulation& simulation, int field, int floor, const Box& box,
                         int most_across) {
  const Navigation& navigation = simulation.state().model().navigation;
  if (field < 0 || field >= std::ssize(navigation.routes)) return {};
  FlowReader reader(simulation.state().router.refiner());
  return sample_nodes(navigation.plan.grid, floor, box, most_across, [&](int tile, int node) {
    const Flow* flows = reader(field, tile);
    if (flows == nullptr || flows[node].cost >= kFar)
      return FieldPoint{std::numeric_limits<float>::infinity(), 0, 0};
    const kernels::Vec2 way = kernels::unit_or(
        {static_cast<float>(flows[node].x), static_cast<float>(flows[node].y)}, {0, 0});
    return FieldPoint{flows[node].cost, way.x, way.y};
  });
}

std::vector<LiftReport> report_lifts(const Simulation& simulation) {
  const State& state = simulation.state();
  const kernels::Fixtures fixtures = state.traffic.complete(state.loaded->fixtures);
  std::vector<LiftReport> reports;
  for (const kernels::CarState& car :
       kernels::download(*state.backend, fixtures.car_states, fixtures.car_count)) {
    reports.push_back({car.stop, car.load, car.has_doors_open != 0});
  }
  return reports;
}

std::vector<OpeningSample> sample_openings(const Simulation& simulation, int surface,
                                           const Box& box) {
  const State& state = simulation.state();
  const std::vector<Opening>& openings = state.model().navigation.plan.openings;
  const std::vector<kernels::OpeningState> states = state.traffic.read_openings();
  const kernels::Word64 now =
      kernels::tick_at(state.step, static_cast<float>(state.model().settings.dt));
  std::vector<OpeningSample> queues(openings.size());
  const RouteChoice& choice = state.router.choice();
  const std::vector<int> bound = choice.count_bound();
  for (int way = 0; choice.has_settled() && way < std::ssize(bound); ++way) {
    const Pass& pass = state.model().navigation.network.field_of(way).pass;
    if (pass.opening == kNone || pass.gates > 0) continue;
    queues[pass.opening].bound += bound[way];
    queues[pass.opening].longest_wait = std::ranges::max(choice.forecast().ways()[way].wait);
  }
  std::vector<OpeningSample> samples;
  for (std::size_t number = 0; number < openings.size(); ++number) {
    const Opening& opening = openings[number];
    const Point middle = middle_of(opening.line);
    if (!opening.is_there || opening.floor != surface || !overlap(box, {middle, middle})) continue;
    samples.push_back({opening, states[number].held > 0 && states[number].free_at > now,
                       queues[number].bound, queues[number].longest_wait});
  }
  return samples;
}

GraphSample sample_graph(const Simulation& simulation, int field, int floor, const Box& box) {
  const State& state = simulation.state();
  const Navigation& navigation = state.model().navigation;
  if (field < 0 || field >= std::ssize(navigation.routes)) return {};
  const TileGrid& grid = navigation.plan.grid;
  const CellRange range(grid, floor, box);
  std::vector<int> tiles;
  for (int y = range.first.y / kTileSide; y <= range.last.y / kTileSide; ++y) {
    for (int x = range.first.x / kTileSide; x <= range.last.x / kTileSide; ++x) {
      if (grid.tile(floor, x, y) != kNone) tiles.push_back(grid.tile(floor, x, y));
    }
  }

  GraphSample sample;
  const std::vector<Hop>& hops = state.router.hops(field);
  for (const int tile : tiles) {
    const Point low = grid.origins[floor] + grid.point_in(tile, -0.5, -0.5);
    sample.clusters.push_back({low, low + Point{kTileSide, kTileSide} * grid.cell});
    if (state.router.refiner().slot_of(field, tile) != kNone) {
      sample.refined_clusters.push_back(sample.clusters.back());
    }
    if (tiles.size() <= kMostClustersWithEdges) add_edges(navigation, field, tile, sample.edges);
    for (const int index : navigation.graph.clusters[tile].transitions) {
      const Point point = navigation.point_of_transition(index);
      if (navigation.graph.transitions[index].clusters[0] == tile) {
        sample.transitions.push_back(point);
      }
      if (hops[index].cluster == tile && hops[index].next != kNone) {
        sample.routes.push_back({point, navigation.point_of_transition(hops[index].next)});
      }
    }
  }
  return sample;
}

std::vector<std::int32_t> target_exits(const Simulation& simulation,
                                       std::span<const Instance> instances) {
  const State& state = simulation.state();
  const auto ids = state.slots.read(state.slots.people().id);
  const auto tags = state.slots.read(state.slots.people().tag);
  const auto keys = state.slots.read(state.slots.keys());
  std::vector<std::int32_t> fields(state.total, kNone);
  for (std::int32_t slot = 0; slot < state.slots.count; ++slot) {
    if (keys[slot] != gone_key(state.model().sorting))
      fields[ids[slot]] = kernels::field_of(tags[slot]);
  }
  const Network& network = state.model().navigation.network;
  const std::vector<std::int32_t> chosen = state.router.choice().read_chosen();
  std::vector<int> ends(network.ways.size());
  for (int way = 0; way < std::ssize(ends); ++way) {
    ends[way] = network.field_of(ways_from(state, way).back()).destination;
  }
  FieldWalker walker(state);
  std::vector<std::int32_t> exits(instances.size(), kNone);
  for (std::size_t index = 0; index < instances.size(); ++index) {
    const Instance& instance = instances[index];
    if (instance.radius == 0 || instance.person >= fields.size() ||
        fields[instance.person] == kNone)
      continue;
    const int way = chosen.empty() ? kNone : kernels::way_number(chosen[instance.person]);
    const int goal = way != kNone ? ends[way]
                                  : walker.exit_from(fields[instance.person], instance.floor,
                                                     {instance.x, instance.y});
    if (goal < state.model().navigation.plan.first_waypoint) exits[index] = goal;
  }
  return exits;
}

std::vector<std::int64_t> exit_counts(const Simulation& simulation) {
  const State& state = simulation.state();
  std::vector<std::int64_t> counts(state.model().exit_floors.size());
  for (const kernels::Arrival& arrival : state.records.arrivals.read(state.total)) {
    if (arrival.step > 0 && arrival.exit >= 0) ++counts[arrival.exit];
  }
  return counts;
}

}  // namespace footfall::engine
