#include "importer/indoor.hpp"

namespace footfall::importer {
namespace {

constexpr double kStepsWidth = 1.5;
constexpr double kEscalatorWidth = 1;
constexpr double kLandingDepth = 0.6;
constexpr double kLargestBend = 0.3;

// The edge across the end of a way that comes from `from`, with what lies beyond it to its left.
Segment edge_at(Point end, Point from, double width) {
  const Point ahead = (end - from) * (1 / length(end - from));
  const Point right = Point{ahead.y, -ahead.x} * (width / 2);
  return {rounded(end - right, 1000), rounded(end + right, 1000)};
}

Area landing_of(const Stair::End& end) { return strip(end.edge, 0, kLandingDepth); }

bool meets_its_floors(const Stair& stair, const Plan& plan) {
  return std::ranges::all_of(std::vector{stair.lower, stair.upper}, [&](const Stair::End& end) {
    const Area landing = landing_of(end);
    return square_metres(intersect(landing, plan.storeys[end.storey].ground)) >
           0.25 * square_metres(landing);
  });
}

bool are_in_each_others_way(const Stair& one, const Stair& other) {
  const auto blocks = [](const Stair& flight, const Stair::End& end, const Stair& owner) {
    if (end.storey != flight.lower.storey && end.storey != flight.upper.storey) return false;
    const Area needed = unite(std::vector{landing_of(end), strip(end.edge, -0.05, 0)});
    const bool is_alongside = flight.lower.storey == owner.lower.storey;
    return square_metres(intersect(flight.footprint(), needed)) > 0.004 ||
           (is_alongside &&
            square_metres(intersect(flight.footprint(), owner.footprint())) > 0.009);
  };
  return blocks(one, other.lower, other) || blocks(one, other.upper, other) ||
         blocks(other, one.lower, one) || blocks(other, one.upper, one);
}

// Returns what stands in the way, or nothing once the flight is added.
std::string_view try_steps(const Shape& steps, const std::vector<double>& levels, Plan& plan) {
  const std::vector<double> own = parse_levels(steps.tag("level"));
  if (own.size() < 2) return "are not tagged with two levels";
  const auto storey_of = [&](double level) {
    return static_cast<std::size_t>(std::ranges::find(levels, level) - levels.begin());
  };
  const std::size_t lower = storey_of(own.front());
  const std::size_t upper = storey_of(own.back());
  if (std::max(lower, upper) == levels.size()) return "lead to a level that has no floor";
  const Polyline& way = steps.lines.front();
  const Segment run{way.front(), way.back()};
  if (std::ranges::any_of(way, [&](Point point) { return distance(run, point) > kLargestBend; })) {
    return "turn";
  }
  const double rise = plan.storeys[upper].elevation - plan.storeys[lower].elevation;
  if (length(run.b - run.a) < std::max(rise * 0.8, 1.0)) return "are too short for their rise";

  const std::string_view conveying = steps.tag("conveying");
  const bool is_escalator = !conveying.empty() && conveying != "no";
  if (is_escalator && conveying != "forward" && conveying != "backward") {
    return "are an escalator with no direction";
  }
  const double width = width_of(steps, is_escalator ? kEscalatorWidth : kStepsWidth);
  const Segment first = edge_at(run.a, run.b, width);
  const Segment last = edge_at(run.b, run.a, width);
  const Stair rising{{}, {lower, first}, {upper, last}};
  const Stair falling{{}, {lower, last}, {upper, first}};
  const std::string_view incline = steps.tag("incline");
  const bool is_down = incline == "down" || incline.starts_with('-');
  const bool is_up = !is_down && (incline == "up" || to_number(incline.substr(0, 1)));
  const bool can_rise = !is_down && meets_its_floors(rising, plan);
  const bool can_fall = !is_up && meets_its_floors(falling, plan);
  if (can_rise && can_fall) return "have no incline tag to tell their head from their foot";
  if (!can_rise && !can_fall) return "do not end on the ground of both levels";

  Stair stair = can_rise ? rising : falling;
  const auto collides = [&](const Stair& other) { return are_in_each_others_way(stair, other); };
  if (std::ranges::any_of(plan.stairs, collides)) return "run into other steps";
  const auto is_covered = [&](const Zone& zone) {
    return (zone.storey == lower || zone.storey == upper) &&
           !intersect(zone.area, stair.footprint()).empty();
  };
  if (std::ranges::any_of(plan.zones, is_covered)) return "run through an exit or a crowd";
  if (is_escalator)
    stair.escalator_direction = can_rise == (conveying == "forward") ? "up" : "down";
  stair.name = plan.new_name(
      fmt::format("{}-{}", is_escalator ? "escalator" : "stair", plan.stairs.size() + 1));
  for (const Stair::End& end : {stair.lower, stair.upper}) {
    // A way seldom ends square on the outline. The scene cuts the overlap out again.
    Area& ground = plan.storeys[end.storey].ground;
    ground = unite(std::vector{ground, strip(end.edge, -0.01, kLandingDepth)});
  }
  plan.stairs.push_back(std::move(stair));
  return {};
}

}  // namespace

void add_steps(const Shape& steps, const std::vector<double>& levels, Plan& plan, Notes& notes) {
  const std::string_view obstacle = try_steps(steps, levels, plan);
  if (!obstacle.empty()) {
    notes.warn("The steps from {} to {} {}. Add a [[stair]] for them.",
               spot(steps.lines[0].front()), spot(steps.lines[0].back()), obstacle);
  } else if (width_of(steps, 0) == 0) {
    notes.warn("Where no width is tagged, stairs are {} m wide and escalators {} m.", kStepsWidth,
               kEscalatorWidth);
  }
}

}  // namespace footfall::importer
