// Reads stairs, ramps and escalators.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

// The floor must touch an edge to within this (m).
constexpr double kEdgeFit = 0.001;

struct ReadEnd {
  FlightEnd end;
  Field edge;
};

ReadEnd read_end(const Field& entry, std::string_view key, SceneDraft& draft) {
  const Field table =
      entry.require(key, R"x({ floor = "ground", edge = "LINESTRING (17 0, 17 2)" })x");
  if (!table.is_table())
    table.fail(R"(expected a table; write it like { floor = "...", edge = "..." })");
  table.allow_only({"floor", "edge"});
  const auto floor = table.find("floor");
  const Field edge = table.require("edge", "\"LINESTRING (17 0, 17 2)\"");
  const int index = floor ? draft.level_floor(*floor) : 0;
  return {{index, straight_line(edge, draft.read_line(edge, index), "an edge")}, edge};
}

// Turns each edge so that the other lies to its right.
void face_edges(const Field& entry, Flight& flight) {
  const auto turn_from = [](Segment& edge, const Segment& other) {
    if (cross(edge.b - edge.a, middle_of(other) - edge.a) > 0) std::swap(edge.a, edge.b);
  };
  turn_from(flight.lower.edge, flight.upper.edge);
  turn_from(flight.upper.edge, flight.lower.edge);
  if (shape_of(flight).depth() < kShortestFlight - 1e-9) {
    entry.fail(fmt::format(
        "seen from above, each edge must lie at least {} m beyond the other; draw the foot and the "
        "head where they are on the plan, and make a turn of two flights and a landing",
        kShortestFlight));
  }
}

void check_rise(const Field& entry, const Flight& flight, SceneDraft& draft) {
  const Floor& lower = draft.floor(flight.lower.floor);
  const Floor& upper = draft.floor(flight.upper.floor);
  if (&lower == &upper) {
    entry.fail(
        fmt::format("both ends are on floor {}; name another for one", in_quotes(lower.name)));
  }
  const double rise = upper.elevation - lower.elevation;
  const std::string floors =
      fmt::format("floor {} is at {:g} m and floor {} at {:g} m", in_quotes(lower.name),
                  lower.elevation, in_quotes(upper.name), upper.elevation);
  if (rise < 0) entry.fail(floors + R"(; swap "lower" and "upper", or correct the elevations)");
  if (rise == 0) draft.warn(entry, floors + R"(, so it is level; give each floor its "elevation")");
  if (rise > kSteepestFlight * shape_of(flight).run()) {
    entry.fail(fmt::format("{}, which is too steep for its {:.3g} m on the plan; check them",
                           floors, shape_of(flight).run()));
  }
}

void check_apart(const Field& entry, const Flight& flight, SceneDraft& draft) {
  const Area footprint = shape_of(flight).footprint();
  const auto threshold = [](const FlightEnd& end) { return strip(end.edge, -0.05, 0); };
  for (const Floor& other : draft.scene().floors) {
    if (!other.flight) continue;
    const bool shares_floor =
        ends_on(*other.flight, flight.lower.floor) || ends_on(*other.flight, flight.upper.floor);
    if (!shares_floor || square_metres(intersect(footprint, other.walkable)) < 0.01) continue;
    for (const FlightEnd& own : {flight.lower, flight.upper}) {
      for (const FlightEnd& theirs : {other.flight->lower, other.flight->upper}) {
        if (own.floor != theirs.floor ||
            square_metres(intersect(threshold(own), threshold(theirs))) < 0.005)
          continue;
        entry.fail(fmt::format("it leaves floor {} where {} does; move one of the two edges aside",
                               in_quotes(draft.floor(own.floor).name), in_quotes(other.name)));
      }
    }
    if (flight.lower.floor == other.flight->lower.floor &&
        flight.upper.floor == other.flight->upper.floor) {
      draft.warn(entry, fmt::format(
                            "runs through {}, and people on the two will not meet; check its edges",
                            in_quotes(other.name)));
    }
  }
}

void read_kind(const Field& entry, Flight& flight) {
  if (flight.kind == FlightKind::kRamp) {
    flight.speed_factor = entry.number_or("speed_factor", 1, 0.05, 2, "");
  }
  if (flight.kind == FlightKind::kEscalator) {
    flight.belt_speed = entry.number_or("speed", 0.5, 0.1, 2, "m/s");
    flight.is_walked = entry.flag_or("walk", false);
    static_cast<void>(entry.require("direction", "\"up\""));
  }
  if (const auto direction = entry.find("direction")) {
    flight.goes_up = direction->choice({"up", "down"}) == 0;
    flight.goes_down = !flight.goes_up;
  }
  flight.is_open = entry.flag_or("open", true);
}

// Once every footprint is cut out, since another flight's may take the ground in front of this one.
void require_ground_at(const ReadEnd& read, SceneDraft& draft) {
  const Area front = strip(read.end.edge, kEdgeFit / 2, kEdgeFit);
  const double share =
      square_metres(intersect(front, draft.floor(read.end.floor).walkable)) / square_metres(front);
  if (share > 0.9) return;
  const std::string problem = fmt::format("{:.0f} % of the edge has no ground in front of it on {}",
                                          100 * (1 - share), draft.describe_floor(read.end.floor));
  if (share < 0.5) read.edge.fail(problem + "; move it onto that floor or its outline");
  draft.warn(read.edge, problem + ", and is a wall; shorten it if that is not meant");
}

// Returns its footprint.
Area add_flight(const Field& entry, const std::string& name, Flight flight, SceneDraft& draft) {
  flight.is_curved = entry.flag_or("curved", false);
  face_edges(entry, flight);
  check_rise(entry, flight, draft);
  check_apart(entry, flight, draft);
  read_kind(entry, flight);
  Area footprint = canonical(shape_of(flight).footprint());
  const double elevation = draft.floor(flight.lower.floor).elevation;
  draft.scene().floors.push_back({name, entry.place(), elevation, footprint, {}, flight});
  return footprint;
}

}  // namespace

Segment straight_line(const Field& wkt, const Polyline& line, std::string_view what) {
  const Segment segment{line.front(), line.back()};
  const auto is_off = [&](Point point) { return distance(segment, point) > kEdgeFit; };
  if (segment.a == segment.b || std::ranges::any_of(line, is_off)) {
    wkt.fail(fmt::format("{} must be straight; give its two ends", what));
  }
  return segment;
}

void require_new_surface(const Field& entry, const std::string& name, bool is_flight,
                         const Scene& scene) {
  if (std::ranges::count(scene.floors, name, &Floor::name) > 0) {
    entry.fail(fmt::format(
        "a floor, stair, ramp or escalator has {} already; rename one of the two",
        name == entry.name() ? "this name" : "the name of its part " + in_quotes(name)));
  }
  const auto others = std::ranges::count_if(
      scene.floors, [&](const Floor& it) { return it.flight.has_value() == is_flight; });
  const std::size_t most = is_flight ? kMostFlights : kMostFloors;
  if (std::cmp_less(others, most)) return;
  entry.fail(fmt::format("past the limit of {} {}; split the scene", most,
                         is_flight ? "flights" : "floors and landings"));
}

void read_flights(const Field& root, std::span<const StaircaseFlight> of_staircases,
                  SceneDraft& draft) {
  const std::array<std::pair<std::string_view, Words>, 3> kinds{
      {{"stair", {"curved"}},
       {"ramp", {"speed_factor", "curved"}},
       {"escalator", {"speed", "walk"}}}};
  std::vector<Floor>& floors = draft.scene().floors;
  const std::size_t levels = floors.size();
  std::vector<ReadEnd> ends;
  const auto note_ends = [&](const Field& lower, const Field& upper) {
    ends.push_back({floors.back().flight->lower, lower});
    ends.push_back({floors.back().flight->upper, upper});
  };
  for (const StaircaseFlight& it : of_staircases) {
    require_new_surface(it.entry, it.name, true, draft.scene());
    draft.scene().staircases[it.staircase].flights.push_back(static_cast<int>(floors.size()));
    add_flight(it.entry, it.name, {FlightKind::kStair, it.lower, it.upper}, draft);
    note_ends(it.entry, it.entry);
  }
  std::vector<std::vector<Area>> footprints(levels);
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    Words keys = kinds[kind].second;
    keys.insert(keys.end(), {"name", "lower", "upper", "direction", "open"});
    for (const Field& entry : root.entries(kinds[kind].first, keys)) {
      require_new_surface(entry, entry.name(), true, draft.scene());
      const ReadEnd lower = read_end(entry, "lower", draft);
      const ReadEnd upper = read_end(entry, "upper", draft);
      const Area footprint = add_flight(
          entry, entry.name(), {static_cast<FlightKind>(kind), lower.end, upper.end}, draft);
      note_ends(lower.edge, upper.edge);
      footprints[lower.end.floor].push_back(footprint);
      footprints[upper.end.floor].push_back(footprint);
    }
  }
  for (std::size_t level = 0; level < levels; ++level) {
    if (footprints[level].empty()) continue;
    floors[level].walkable = subtract(floors[level].walkable, unite(footprints[level]));
  }
  for (const ReadEnd& end : ends) require_ground_at(end, draft);
}

}  // namespace footfall::engine
