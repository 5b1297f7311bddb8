// Sums the memory that a run needs on a GPU.
#include "engine/simulation/footprint.hpp"

#include <algorithm>

#include "engine/navigation/fields/crowd_costs.hpp"
#include "engine/simulation/steering.hpp"
#include "kernels/buffer.hpp"

namespace footfall::engine {
namespace {

// Two copies of the people; velocities; keys, sorted keys, order and the step of appearing; the
// sort's scratch.
constexpr std::size_t kDeviceBytesPerPerson = 4 * (2 * kernels::People::kColumns + 2 + 4 + 2) +
                                              sizeof(kernels::Arrival) + sizeof(kernels::Recall);

// More than the smallest bodies pack to (1/m2).
constexpr double kDensestCrowd = 32;
// For people whom a file has put on top of each other.
constexpr double kSpareCrossings = 1 << 16;
constexpr double kMostCrossings = 1U << 31;

std::size_t bytes_of(const auto& values) { return std::span(values).size_bytes(); }

}  // namespace

std::size_t crossing_capacity(const Model& model, std::size_t people) {
  // Only those within a step of an edge can cross it, and each only once a step.
  const double width = 2.0 * model.barrier_reach;
  double per_step = 0;
  for (const kernels::MeasureEdge& line : model.navigation.plan.measure_edges) {
    per_step += std::min(static_cast<double>(people),
                         kDensestCrowd * width * kernels::length(line.edge.b - line.edge.a));
  }
  if (per_step == 0) return 0;
  // A step is shorter than the reach, and with a short dt very much so.
  const double steps = std::min<double>(model.steps_per_readback, 10);
  const double by_people = 16 * static_cast<double>(people);
  return static_cast<std::size_t>(
      std::min(std::min(per_step * steps, by_people) + kSpareCrossings, kMostCrossings));
}

Footprint footprint_of(const Model& model, std::size_t people) {
  const Navigation& navigation = model.navigation;
  const std::size_t tiles = navigation.plan.grid.tiles.size();
  const std::size_t field_tiles = navigation.routes.size() * tiles;
  Footprint footprint;
  footprint.fixed =
      people * (kDeviceBytesPerPerson + (model.has_trips ? sizeof(kernels::Trip) : 0) +
                (model.has_situations ? sizeof(kernels::Situation) : 0) +
                (model.air ? sizeof(kernels::Dose) : 0)) +
      crossing_capacity(model, people) * sizeof(kernels::LineCrossing) +
      navigation.plan.openings.size() * sizeof(kernels::OpeningState) + bytes_of(navigation.seeds) +
      (field_tiles + tiles + model.sorting.absent_row) * sizeof(std::int32_t);
  if (needs_motions(model, model.settings)) footprint.fixed += people * sizeof(kernels::Motion);
  if (model.planners) footprint.fixed += people * sizeof(kernels::PlannedPath);
  if (!navigation.wayfinding.bodies.empty() || model.planners) {
    footprint.fixed += people * (sizeof(kernels::OwnRoute) + sizeof(kernels::PathFollower) +
                                 sizeof(kernels::RouteRequest)) +
                       bytes_of(navigation.wayfinding.gateways);
  }
  if (const Network& network = navigation.network; !network.ways.empty()) {
    constexpr std::size_t kBytesPerWay = sizeof(kernels::Way) + sizeof(kernels::WayForecast) +
                                         kernels::kSpans * sizeof(std::uint32_t);
    footprint.fixed += people * sizeof(std::int32_t) + network.ways.size() * kBytesPerWay +
                       bytes_of(network.flows) + bytes_of(network.slots) + bytes_of(network.seeds) +
                       bytes_of(network.first_option) + bytes_of(network.options);
  }
  if (model.has_behaviours) {
    footprint.fixed += people * (sizeof(kernels::BehaviourState) + sizeof(std::int32_t));
  }
  static_cast<void>(navigation.plan.ground([&](const auto& array) {
    footprint.fixed += bytes_of(array);
    return array.data();
  }));
  footprint.most_routes = field_tiles * kTileNodes * sizeof(kernels::Flow);
  if (std::ranges::any_of(navigation.bodies.fields, [&](const kernels::Field& field) {
        return heeds_crowding(field, model.settings.routing == Routing::kQuickest);
      })) {
    footprint.most_routes += tiles * kTileNodes * (sizeof(std::uint32_t) + sizeof(float));
  }
  // Smoke and directional costs give a run fields of its own for the ways.
  footprint.most_routes += bytes_of(navigation.network.flows);
  if (needs_velocity_field(model.settings)) {
    footprint.most_routes +=
        tiles * kTileNodes * (sizeof(kernels::VelocitySums) + sizeof(kernels::MeanFlow));
  }
  return footprint;
}

}  // namespace footfall::engine
