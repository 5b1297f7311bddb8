#include "engine/run/session/recorded_features.hpp"

#include <algorithm>

#include "engine/geometry/wkt.hpp"
#include "engine/output/results/trajectory_features.hpp"

namespace footfall::engine {
namespace {

template <typename Item>
Item& find_or_add(std::vector<Item>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  Item& item = found != items.end() ? *found : items.emplace_back();
  item.name = name;
  return item;
}

Area read_ground(const RecordedFeature& feature) {
  Area area = read_area(feature.wkt);
  if (area.empty()) throw WktError("an area is empty", 1);
  return area;
}

int sign_of(double value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

Flight& flight_on(Scene& scene, int floor) {
  std::optional<Flight>& flight = scene.floors[floor].flight;
  if (!flight) flight = Flight();
  return *flight;
}

FlightEnd read_end(const RecordedFeature& feature, const Scene& scene) {
  const Polyline edge = read_polyline(feature.wkt);
  const auto floor = std::ranges::find(scene.floors, feature.name, &Floor::name);
  return {static_cast<int>(floor - scene.floors.begin()), {edge.front(), edge.back()}};
}

void apply_opening(const RecordedFeature& feature, int floor, Scene& scene) {
  std::string_view kind = feature.kind;
  const bool is_open = !kind.starts_with(kClosedPrefix);
  if (!is_open) kind.remove_prefix(kClosedPrefix.size());

  const auto* const flight_kind = std::ranges::find(kFlightFeatures, kind);
  if (flight_kind != kFlightFeatures.end()) {
    Flight& flight = flight_on(scene, floor);
    flight.kind = static_cast<FlightKind>(flight_kind - kFlightFeatures.begin());
    flight.goes_up = feature.value >= 0;
    flight.goes_down = feature.value <= 0;
    flight.is_open = is_open;
  } else if (kind == kExitFeature) {
    const auto exit = std::ranges::find(scene.exits, feature.name, &Exit::name);
    if (exit != scene.exits.end())
      *exit = {feature.name, {}, floor, read_area(feature.wkt), is_open};
  } else if (kind == kDoorFeature || kind == kServedDoorFeature) {
    Door& door = find_or_add(scene.doors, feature.name);
    door.floor = floor;
    door.line = read_polyline(feature.wkt);
    door.one_way = sign_of(feature.value);
    if (kind == kServedDoorFeature) door.service_time = Distribution();
    door.is_open = is_open;
  } else if (kind == kLiftFeature) {
    Lift& lift = find_or_add(scene.lifts, feature.name);
    lift.is_open = is_open;
    if (std::ranges::count(lift.stops, floor, &LiftStop::floor) > 0) return;
    lift.stops.push_back({floor, read_ground(feature)});
    std::ranges::sort(lift.stops, {},
                      [&](const LiftStop& stop) { return scene.floors[stop.floor].elevation; });
  }
}

}  // namespace

void apply_feature(const RecordedFeature& feature, int floor, Scene& scene) {
  const std::string& kind = feature.kind;
  if (kind == kElevationFeature) {
    scene.floors[floor].elevation = feature.value;
  } else if (kind == kLowerEndFeature) {
    flight_on(scene, floor).lower = read_end(feature, scene);
  } else if (kind == kUpperEndFeature) {
    flight_on(scene, floor).upper = read_end(feature, scene);
  } else if (kind == kMeasureFeature) {
    scene.measures.push_back({feature.name, {}, floor, read_polyline(feature.wkt)});
  } else if (kind == kTerrainFeature) {
    scene.terrain_kinds.push_back(feature.name);
    scene.terrains.push_back(
        {feature.name, {}, floor, static_cast<int>(scene.terrains.size()), read_area(feature.wkt)});
  } else if (kind == kWaypointFeature || kind == kWaitingAreaFeature) {
    // How long people wait is not recorded.
    const Distribution wait{.first = kind == kWaitingAreaFeature ? 1.0 : 0.0};
    scene.waypoints.push_back({feature.name, {}, floor, read_ground(feature), wait});
  } else if (kind == kSourceFeature) {
    Crowd& crowd = find_or_add(scene.crowds, feature.name);
    crowd.floor = floor;
    crowd.start.emplace<Emission>().area = read_ground(feature);
  } else if (kind == kFocusFeature) {
    scene.focus.push_back({feature.name, floor, read_ground(feature)});
  } else if (kind == kDoorCapFeature) {
    const auto door = std::ranges::find(scene.doors, feature.name, &Door::name);
    if (door != scene.doors.end()) door->max_flow = feature.value;
  } else {
    apply_opening(feature, floor, scene);
  }
}

bool has_whole_flight(const Scene& scene, int floor) {
  const std::optional<Flight>& flight = scene.floors[floor].flight;
  const auto is_whole = [&](const FlightEnd& end) {
    return end.floor < std::ssize(scene.floors) && !scene.floors[end.floor].flight &&
           end.edge.a != end.edge.b;
  };
  return is_whole(flight->lower) && is_whole(flight->upper) && length(run_of(*flight)) > 0;
}

}  // namespace footfall::engine
