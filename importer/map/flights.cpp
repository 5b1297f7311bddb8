// Adds an indoor map's flights, landings and lifts to the plan.
#include "importer/map/indoor.hpp"

namespace footfall::importer {
namespace {

constexpr double kLandingDepth = 0.6;
constexpr double kShortestFlight = 1;
constexpr double kNarrowestFlight = 0.6;
constexpr double kSteepestFlight = 1.25;  // rise over run
constexpr double kTrimStep = 0.05;
constexpr double kLiftReach = 1;  // from a lift that is mapped as a point

// `levels.size()` for a level that has no storey.
std::size_t storey_of(const std::vector<double>& levels, double level) {
  return static_cast<std::size_t>(std::ranges::find(levels, level) - levels.begin());
}

// The edge across the end of a way that comes from `from`, with what lies beyond it to its left.
Segment edge_at(Point end, Point from, double width) {
  const Point ahead = (end - from) * (1 / length(end - from));
  const Point right = Point{ahead.y, -ahead.x} * (width / 2);
  return {rounded(end - right, 1000), rounded(end + right, 1000)};
}

Area landing_of(const Stair::End& end) { return strip(end.edge, 0, kLandingDepth); }

bool meets_its_floor(const Stair::End& end, const Plan& plan) {
  const Area landing = landing_of(end);
  return square_metres(intersect(landing, plan.storeys[end.storey].ground)) >
         0.25 * square_metres(landing);
}

bool are_in_each_others_way(const Stair& one, const Stair& other) {
  if (!overlap(bounds(one.footprint()).grown(kLandingDepth), bounds(other.footprint())))
    return false;
  const auto blocks = [](const Stair& flight, const Stair::End& end, const Stair& owner) {
    if (end.storey != flight.lower.storey && end.storey != flight.upper.storey) return false;
    const Stair::End& own = end.storey == flight.lower.storey ? flight.lower : flight.upper;
    // One flight may lie right above another, but not leave a floor by the same edge.
    const bool is_alongside =
        flight.lower.storey == owner.lower.storey || flight.upper.storey == owner.upper.storey;
    return square_metres(intersect(flight.footprint(), landing_of(end))) > 0.004 ||
           square_metres(intersect(strip(own.edge, -0.1, 0), strip(end.edge, -0.1, 0))) > 0.001 ||
           (is_alongside &&
            square_metres(intersect(flight.footprint(), owner.footprint())) > 0.009);
  };
  return blocks(one, other.lower, other) || blocks(one, other.upper, other) ||
         blocks(other, one.lower, one) || blocks(other, one.upper, one);
}

// The straight runs of steps. A landing in line with them is within a run.
std::vector<Segment> runs_of(const Stairway& stairway) {
  const Polyline& way = stairway.way;
  const Polyline corners = simplified(way, kLargestBend);
  std::vector<Segment> runs;
  std::size_t at = 0;
  for (std::size_t leg = 1; leg < corners.size(); ++leg) {
    std::optional<Segment> run;
    for (; at + 1 < way.size() && way[at] != corners[leg]; ++at) {
      if (stairway.has_steps[at]) run = Segment{run ? run->a : way[at], way[at + 1]};
    }
    // Where one way turns back on itself, its short side is the landing.
    const bool is_inner = leg > 1 && leg + 1 < corners.size();
    const double least = is_inner ? stairway.width + 1.5 * kShortestFlight : kLargestBend;
    if (run && length(*run) >= least) runs.push_back(*run);
  }
  return runs;
}

// Flights that run back beside each other share the space between their middles.
double width_that_fits(const std::vector<Segment>& runs, double width) {
  for (std::size_t i = 1; i < runs.size(); ++i) {
    if (dot(unit_along(runs[i - 1]), unit_along(runs[i])) > -0.9) continue;
    const double apart = std::abs(cross(unit_along(runs[i - 1]), runs[i].a - runs[i - 1].b));
    width = std::min(width, apart - kBetweenFlights);
  }
  return width;
}

Stair flight_along(const Segment& run, double width, std::size_t lower, std::size_t upper) {
  return {{}, {lower, edge_at(run.a, run.b, width)}, {upper, edge_at(run.b, run.a, width)}};
}

// Shortens the flights at each turn until there is room for a landing. Returns whether there is.
bool make_room_at_turns(std::vector<Segment>& runs, double width) {
  for (std::size_t i = 1; i < runs.size(); ++i) {
    Segment& below = runs[i - 1];
    Segment& above = runs[i];
    while (are_in_each_others_way(flight_along(below, width, 0, 1),
                                  flight_along(above, width, 1, 2))) {
      if (std::min(length(below), length(above)) < kShortestFlight) return false;
      below.b = below.b - unit_along(below) * kTrimStep;
      above.a = above.a + unit_along(above) * kTrimStep;
    }
  }
  return true;
}

Area landing_between(const Stair& below, const Stair& above) {
  // As deep as the flights are wide, so that it holds nobody up.
  const double depth = length(below.upper.edge);
  const bool turns = dot(unit_along(below.upper.edge), unit_along(above.lower.edge)) > -0.5;
  const auto apron = [&](const Stair::End& end) {
    return strip(end.edge, -0.01, turns ? depth : kLandingDepth).front();
  };
  return convex_hull({apron(below.upper), apron(above.lower)});
}

// The two nearest levels, one from each end. None if the ends overlap, as for steps on one level.
std::vector<double> nearest_levels(const std::set<double>& first, const std::set<double>& last) {
  if (first.empty() || last.empty()) return {};
  if (*first.rbegin() < *last.begin()) return {*first.rbegin(), *last.begin()};
  if (*last.rbegin() < *first.begin()) return {*last.rbegin(), *first.begin()};
  return {};
}

// Where its tags do not give two levels or a slope, what its ends touch may.
void infer_levels_and_slope(Stairway& stairway, const LevelFinder& finder) {
  const std::set<double> first = finder.near(stairway.way.front(), kDoorReach);
  const std::set<double> last = finder.near(stairway.way.back(), kDoorReach);
  if (stairway.levels.size() < 2) stairway.levels = nearest_levels(first, last);
  if (stairway.levels.size() < 2 || stairway.slope != 0) return;
  const std::size_t rising =
      first.count(stairway.levels.front()) + last.count(stairway.levels.back());
  const std::size_t falling =
      last.count(stairway.levels.front()) + first.count(stairway.levels.back());
  if (rising + falling == 2 && rising != falling) stairway.slope = rising > falling ? 1 : -1;
}

class FlightBuilder {
 public:
  FlightBuilder(const Stairway& stairway, Plan& plan)
      : plan_(plan), stairway_(stairway), runs_(runs_of(stairway)) {}

  // Returns what stands in the way, or nothing once the flights are added.
  std::string_view build(const std::vector<double>& levels, Notes& notes) {
    if (stairway_.levels.size() < 2) return "are not tagged with two levels";
    if (stairway_.is_branch) return "branch off other steps";
    lower_ = storey_of(levels, stairway_.levels.front());
    upper_ = storey_of(levels, stairway_.levels.back());
    if (std::max(lower_, upper_) == levels.size()) return "lead to a level that has no floor";
    if (runs_.empty()) return "are too short for their rise";
    width_ = width_that_fits(runs_, stairway_.width);
    if (width_ < std::min(kNarrowestFlight, stairway_.width) ||
        !make_room_at_turns(runs_, width_)) {
      return "turn too tightly";
    }
    for (const Segment& run : runs_) whole_run_ += length(run);
    if (whole_run_ < std::max(rise() / kSteepestFlight, kShortestFlight)) {
      return "are too short for their rise";
    }
    if (const std::string_view obstacle = turn_upwards(); !obstacle.empty()) return obstacle;
    const std::vector<Stair> flights = lay_flights();
    for (const Stair& flight : flights) {
      if (const std::string_view obstacle = obstacle_to(flight); !obstacle.empty()) return obstacle;
    }
    if (width_ < stairway_.width) {
      notes.warn("The flights at {} lie so close that they were narrowed to {:.2f} m.",
                 point_text(runs_.front().b), width_);
    }
    add(flights);
    return {};
  }

 private:
  [[nodiscard]] double rise() const {
    return plan_.storeys[upper_].elevation - plan_.storeys[lower_].elevation;
  }

  std::string_view turn_upwards() {
    const auto joins = [&](std::size_t first, std::size_t last) {
      return meets_its_floor({first, edge_at(runs_.front().a, runs_.front().b, width_)}, plan_) &&
             meets_its_floor({last, edge_at(runs_.back().b, runs_.back().a, width_)}, plan_);
    };
    const bool can_rise = stairway_.slope >= 0 && joins(lower_, upper_);
    const bool can_fall = stairway_.slope <= 0 && joins(upper_, lower_);
    if (can_rise && can_fall) return "have no incline tag to tell their head from their foot";
    if (!can_rise && !can_fall) return "do not end on the ground of both levels";
    if (can_fall) {
      stairway_.reverse();
      std::ranges::reverse(runs_);
      for (Segment& run : runs_) std::swap(run.a, run.b);
    }
    return {};
  }

  // Each landing will be a storey after those that there are.
  [[nodiscard]] std::vector<Stair> lay_flights() const {
    std::vector<Stair> flights;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      const std::size_t landing = plan_.storeys.size() + i;
      flights.push_back(flight_along(runs_[i], width_, i == 0 ? lower_ : landing - 1,
                                     i + 1 == runs_.size() ? upper_ : landing));
      flights.back().kind = stairway_.kind;
      if (stairway_.one_way != 0) flights.back().direction = stairway_.one_way > 0 ? "up" : "down";
    }
    return flights;
  }

  [[nodiscard]] std::string_view obstacle_to(const Stair& flight) const {
    const auto collides = [&](const Stair& other) { return are_in_each_others_way(flight, other); };
    if (std::ranges::any_of(plan_.stairs, collides)) return "run into other steps";
    const auto is_covered = [&](const Zone& zone) {
      return (zone.storey == flight.lower.storey || zone.storey == flight.upper.storey) &&
             !intersect(zone.area, flight.footprint()).empty();
    };
    return std::ranges::any_of(plan_.zones, is_covered) ? "run through an exit or a crowd" : "";
  }

  void add(const std::vector<Stair>& flights) {
    for (const Stair::End& end : {flights.front().lower, flights.back().upper}) {
      // A way seldom ends square on the outline. The scene cuts the overlap out again.
      Area& ground = plan_.storeys[end.storey].ground;
      ground = unite(std::vector{ground, strip(end.edge, -0.01, kLandingDepth)});
    }
    double elevation = plan_.storeys[lower_].elevation;
    for (std::size_t i = 0; i < flights.size(); ++i) {
      Stair& flight = plan_.stairs.emplace_back(flights[i]);
      flight.name = plan_.new_name(fmt::format("{}-{}", stairway_.kind, plan_.stairs.size()));
      if (i + 1 == flights.size()) break;
      elevation += rise() * length(runs_[i]) / whole_run_;
      plan_.storeys.push_back({plan_.new_name(flight.name + "-landing"),
                               std::round(elevation * 1000) / 1000 + 0.0,
                               landing_between(flights[i], flights[i + 1])});
      plan_.storeys.back().is_landing = true;
    }
  }

  Plan& plan_;
  Stairway stairway_;
  std::vector<Segment> runs_;
  std::size_t lower_ = 0;
  std::size_t upper_ = 0;
  double width_ = 0;
  double whole_run_ = 0;
};

}  // namespace

void add_stairways(std::vector<Stairway> stairways, const std::vector<double>& levels,
                   const LevelFinder& finder, Plan& plan, Notes& notes) {
  for (Stairway& stairway : stairways) infer_levels_and_slope(stairway, finder);
  space_out(stairways, notes);
  for (const Stairway& stairway : stairways) {
    const std::string_view obstacle = FlightBuilder(stairway, plan).build(levels, notes);
    if (obstacle.empty()) continue;
    const bool is_ramp = stairway.kind == "ramp";
    notes.warn("The {} from {} to {} {}. Add a [[{}]] for them.", is_ramp ? "slopes" : "steps",
               point_text(stairway.way.front()), point_text(stairway.way.back()), obstacle,
               is_ramp ? "ramp" : "stair");
  }
}

void add_lift(const Shape& shape, const std::vector<double>& levels, Plan& plan, Notes& notes) {
  const Point centre = middle(shape.bounds());
  const bool has_outline = !shape.polygons.empty() && shape.polygons[0][0].size() > 3;
  Lift lift{{},
            {},
            rounded(has_outline ? convex_hull({{shape.polygons[0][0]}})
                                : rectangle(Box{centre, centre}.grown(kLiftReach)),
                    1000)};
  // A lift is often mapped twice, as a room and as a point in it.
  const auto is_same = [&](const Lift& other) { return contains(other.landing, centre); };
  if (std::ranges::any_of(plan.lifts, is_same)) return;
  for (const double level : levels_of(shape)) {
    const std::size_t storey = storey_of(levels, level);
    if (storey < levels.size() &&
        !grow(intersect(lift.landing, plan.storeys[storey].ground), -kBodyRadius).empty()) {
      lift.storeys.push_back(storey);
    }
  }
  if (lift.storeys.size() < 2) {
    notes.warn("The lift at {} is not on the ground of two of its levels. Add a [[lift]] for it.",
               point_text(centre));
    return;
  }
  lift.name = plan.new_name(fmt::format("lift-{}", plan.lifts.size() + 1));
  plan.lifts.push_back(std::move(lift));
  notes.note(
      "Lifts have a scene's usual capacity and speed, and carry only crowds that use lifts.");
}

}  // namespace footfall::importer
