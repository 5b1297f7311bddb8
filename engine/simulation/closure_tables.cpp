// Lists the doors, exits, landings, ends of flights and blocks that are closed unannounced.
#include "engine/simulation/closure_tables.hpp"

#include "engine/geometry/area.hpp"
#include "engine/scene/allowed_ground.hpp"

namespace footfall::engine {
namespace {

constexpr double kArmsLength = 0.5;  // m

class ClosureLister {
 public:
  // No step may take anyone from out of reach into a closure, or into an exit that counts on touch.
  ClosureLister(const Scene& scene, const Navigation& navigation, double longest_step)
      : scene_(scene),
        navigation_(navigation),
        tables_{static_cast<float>(std::max(kArmsLength, longest_step + 0.05)), {}, {}} {}

  ClosureTables list() && {
    for (const Closure& closure : scene_.closures) {
      fact_ = navigation_.bodies.fact_of(closure);
      if (!closure.area.empty()) add_wall(closure.floor, closure.area);
      for (const Switchable& opening : closure.openings) add_opening(opening);
    }
    return std::move(tables_);
  }

 private:
  [[nodiscard]] double furthest() const { return tables_.reach + navigation_.bodies.widest(); }

  void add(int floor, const Area& area, bool is_solid = false) {
    if (area.empty()) return;
    const Area local = navigation_.plan.grid.to_local(floor, area);
    const Box box = bounds(local).grown(furthest());
    const auto first = static_cast<std::int32_t>(tables_.edges.size());
    for_each_edge(local, [&](const Segment& edge) { tables_.edges.push_back(to_edge(edge)); });
    tables_.places.push_back({floor, fact_, is_solid ? 1 : 0, to_vec2(box.low), to_vec2(box.high),
                              first, static_cast<std::int32_t>(tables_.edges.size())});
  }

  // Those who would come into it from a flight or a lift must find out before they do.
  void add_wall(int floor, const Area& area) {
    add(floor, area, true);
    for (int other = 0; other < std::ssize(scene_.floors); ++other) {
      const std::optional<Flight>& flight = scene_.floors[other].flight;
      if (!flight) continue;
      for (const FlightEnd& end : {flight->lower, flight->upper}) {
        if (floor != end.floor && floor != other) continue;
        add(floor == other ? end.floor : other,
            intersect(area, strip(end.edge, -furthest(), furthest())));
      }
    }
    for (const Lift& lift : scene_.lifts) {
      const auto is_blocked = [&](const LiftStop& it) {
        return it.floor == floor && !intersect(it.area, area).empty();
      };
      if (std::ranges::none_of(lift.stops, is_blocked)) continue;
      for (const LiftStop& stop : lift.stops) add(stop.floor, stop.area);
    }
  }

  void add_opening(const Switchable& opening) {
    const int index = opening.index;
    switch (opening.kind) {
      case Switchable::Kind::kDoor:
        return add_wall(scene_.doors[index].floor, leaf_of(scene_.doors[index]));
      case Switchable::Kind::kExit:
        return add(scene_.exits[index].floor, scene_.exits[index].area);
      case Switchable::Kind::kLift:
        for (const LiftStop& stop : scene_.lifts[index].stops) add(stop.floor, stop.area);
        return;
      case Switchable::Kind::kFlight:
        const Flight& flight = scene_.floors[index].flight.value();
        for (const FlightEnd& end : {flight.lower, flight.upper})
          add(end.floor, strip(end.edge, 0, kDoorLeaf));
    }
  }

  const Scene& scene_;
  const Navigation& navigation_;
  ClosureTables tables_;
  std::uint32_t fact_ = 0;  // of the closure in hand
};

}  // namespace

ClosureTables make_closure_tables(const Scene& scene, const Navigation& navigation,
                                  double longest_step) {
  return ClosureLister(scene, navigation, longest_step).list();
}

}  // namespace footfall::engine
