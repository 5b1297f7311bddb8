#include "importer/indoor_lifts.hpp"

#include "importer/indoor_tags.hpp"

namespace footfall::importer {
namespace {

constexpr double kLiftReach = 1;  // from a lift that is mapped as a point

}  // namespace

bool is_lift(const Shape& shape) {
  return (shape.tag("highway") == "elevator" || shape.tag("room") == "elevator") &&
         shape.tag("access") != "no";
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
    const auto storey = static_cast<std::size_t>(std::ranges::find(levels, level) - levels.begin());
    if (storey < levels.size() &&
        !grow(intersect(lift.landing, plan.storeys[storey].ground), -kBodyRadius).empty()) {
      lift.storeys.push_back(storey);
    }
  }
  if (lift.storeys.size() < 2) {
    notes.warn("The lift at {} is not on the ground of two of its levels. Add a [[lift]] for it.",
               spot(centre));
    return;
  }
  lift.name = plan.new_name(fmt::format("lift-{}", plan.lifts.size() + 1));
  plan.lifts.push_back(std::move(lift));
  notes.tell(
      "Lifts have a scene's usual capacity and speed, and carry only crowds that use lifts.");
}

}  // namespace footfall::importer
