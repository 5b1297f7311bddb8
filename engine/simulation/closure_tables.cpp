// Lists the doors, exits, landings, ends of flights and blocks that are closed unannounced.
#include "engine/simulation/closure_tables.hpp"

#include "engine/geometry/area.hpp"
#include "engine/scene/allowed_ground.hpp"

namespace footfall::engine {

ClosureTables make_closure_tables(const Scene& scene, const Navigation& navigation,
                                  double longest_step) {
  constexpr double kArmsLength = 0.5;  // m
  const double widest = navigation.bodies.widest();
  // No step may take anyone from out of reach into a closure, or into an exit that counts on touch.
  ClosureTables tables{static_cast<float>(std::max(kArmsLength, longest_step + 0.05)), {}, {}};
  for (const Closure& closure : scene.closures) {
    const auto add = [&](int floor, const Area& area, bool is_solid) {
      const Area local = navigation.plan.grid.to_local(floor, area);
      const Box box = bounds(local).grown(tables.reach + widest);
      const auto first = static_cast<std::int32_t>(tables.edges.size());
      for_each_edge(local, [&](const Segment& edge) { tables.edges.push_back(to_edge(edge)); });
      tables.places.push_back({floor, navigation.bodies.fact_of(closure), is_solid ? 1 : 0,
                               to_vec2(box.low), to_vec2(box.high), first,
                               static_cast<std::int32_t>(tables.edges.size())});
    };
    if (!closure.area.empty()) add(closure.floor, closure.area, true);
    for (const auto& [kind, index] : closure.openings) {
      if (kind == Switchable::Kind::kDoor) {
        add(scene.doors[index].floor, leaf_of(scene.doors[index]), true);
      } else if (kind == Switchable::Kind::kExit) {
        add(scene.exits[index].floor, scene.exits[index].area, false);
      } else if (kind == Switchable::Kind::kLift) {
        for (const LiftStop& stop : scene.lifts[index].stops) add(stop.floor, stop.area, false);
      } else {
        const Flight& flight = scene.floors[index].flight.value();
        for (const FlightEnd& end : {flight.lower, flight.upper}) {
          add(end.floor, strip(end.edge, 0, kDoorLeaf), false);
        }
      }
    }
  }
  return tables;
}

}  // namespace footfall::engine
