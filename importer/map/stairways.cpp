// Joins the mapped steps and landings into stairways.
#include <deque>

#include "importer/map/indoor.hpp"

namespace footfall::importer {
namespace {

constexpr double kStepsWidth = 1.5;
constexpr double kEscalatorWidth = 1;
constexpr double kLongestLanding = 10;
constexpr double kJoinReach = 0.05;

Stairway stairway_of(const Shape& steps, const Polyline& way, Notes& notes) {
  Stairway stairway{way, std::vector(way.size() - 1, true), parse_levels(steps.tag("level"))};
  const std::string_view incline = steps.tag("incline");
  if (incline == "down" || incline.starts_with('-')) {
    stairway.slope = -1;
  } else if (incline == "up" || incline.starts_with('+') || to_number(incline.substr(0, 1))) {
    stairway.slope = 1;
  }
  const bool is_escalator = is_tagged(steps, "conveying");
  const std::string_view one_way =
      steps.tag(steps.tags.contains("oneway:foot") ? "oneway:foot" : "oneway");
  if (steps.tag("conveying") == "backward") {
    stairway.one_way = -1;
  } else if (steps.tag("conveying") == "forward" || is_one_of(one_way, "yes true 1")) {
    stairway.one_way = 1;
  } else if (one_way == "-1") {
    stairway.one_way = -1;
  }
  if (steps.tag("highway") != "steps") {
    stairway.kind = "ramp";
  } else if (is_escalator && stairway.one_way != 0) {
    stairway.kind = "escalator";
  } else if (is_escalator) {
    notes.note("The escalator at {} has no fixed direction, and was taken to stand still.",
               point_text(way.front()));
  }
  stairway.width = width_of(steps, is_escalator ? kEscalatorWidth : kStepsWidth);
  stairway.is_width_tagged = width_of(steps, 0) > 0;
  if (!stairway.is_width_tagged) {
    notes.warn("Where no width is tagged, stairs and ramps are {} m wide and escalators {} m.",
               kStepsWidth, kEscalatorWidth);
  }
  return stairway;
}

// With a copy from each level that it is repeated on.
void add_repeats(Stairway stairway, const Shape& steps, std::deque<Stairway>& all) {
  all.push_back(stairway);
  if (stairway.levels.size() < 2) return;
  const double lowest = stairway.levels.front();
  const double rise = stairway.levels.back() - lowest;
  for (const double level : parse_levels(steps.tag("repeat_on"))) {
    stairway.levels = {level, level + rise};
    if (level != lowest) all.push_back(stairway);
  }
}

// A short way or a small area that may lie between two flights.
struct Landing {
  Shape* shape;
  std::vector<double> levels;
  Area area;  // empty for a way
};

std::vector<Landing> find_landings(Drawing& drawing) {
  std::vector<Landing> landings;
  for (Shape& shape : drawing) {
    const bool is_walked = is_one_of(shape.layer, "path area corridor") ||
                           is_one_of(shape.tag("highway"), "footway corridor path");
    if (!is_walked || !shape.points.empty() || extent(shape.bounds()) > kLongestLanding) continue;
    const bool is_area = !shape.polygons.empty() && shape.polygons[0][0].size() > 3;
    if (!is_area && shape.lines.empty()) continue;
    landings.push_back(
        {&shape, levels_of(shape),
         is_area ? grow(convex_hull({{shape.polygons[0][0]}}), kDoorReach) : Area()});
  }
  return landings;
}

bool meet(Point a, Point b) { return length(a - b) < kJoinReach; }

// A walk on from the end of some steps.
struct Walk {
  Polyline way;
  std::vector<const Landing*> over{};

  [[nodiscard]] bool reaches(Point point) const {
    return meet(way.back(), point) || (!over.empty() && contains(over.back()->area, point));
  }
};

// The walks over landings from a stairway's end, shortest first; the first has no length. They keep
// off the floors that the stairway joins.
std::vector<Walk> walks_from(const Stairway& stairway, const std::vector<Landing>& landings) {
  const auto is_between = [&own = stairway.levels](const std::vector<double>& levels) {
    if (levels.empty()) return true;
    if (own.size() < 2 || levels.front() < own.front() || levels.back() > own.back()) return false;
    return levels.front() < own.back() && levels.back() > own.front();
  };
  std::vector<Walk> walks{{{stairway.way.back()}}};
  std::set<const Landing*> crossed;
  for (std::size_t i = 0; i < walks.size(); ++i) {
    for (const Landing& landing : landings) {
      if (!is_between(landing.levels) || crossed.contains(&landing)) continue;
      const Point here = walks[i].way.back();
      Polyline way = landing.area.empty() ? landing.shape->lines.front() : Polyline{here};
      if (meet(way.back(), here)) std::ranges::reverse(way);
      if (!meet(way.front(), here) || length(way.back() - stairway.way.back()) > kLongestLanding) {
        continue;
      }
      // An area that holds the whole flight is the stairwell.
      if (!landing.area.empty() &&
          (!contains(landing.area, here) || contains(landing.area, stairway.way.front()))) {
        continue;
      }
      Walk longer = walks[i];
      longer.way.insert(longer.way.end(), way.begin() + 1, way.end());
      longer.over.push_back(&landing);
      walks.push_back(std::move(longer));
      crossed.insert(&landing);
    }
  }
  return walks;
}

// `floors` are the levels that have ground of their own.
bool goes_on_with(const Stairway& first, const Walk& walk, const Stairway& next,
                  const std::set<double>& floors) {
  if (!walk.reaches(next.way.front()) || first.kind != next.kind || first.one_way != next.one_way ||
      first.slope * next.slope < 0) {
    return false;
  }
  // Without inclines, an untagged path may as well join the feet of two stairs.
  const auto is_untagged = [](const Landing* landing) { return landing->levels.empty(); };
  const bool is_vague = first.levels.size() < 2 || std::ranges::any_of(walk.over, is_untagged);
  if (is_vague && first.slope * next.slope == 0) return false;
  if (first.levels == next.levels) return true;
  // Flights that are tagged 0;0.5 and 0.5;1.
  if (first.levels.size() < 2 || next.levels.size() < 2) return false;
  const auto is_half_level = [&](double one, double other) {
    return one == other && one != std::floor(one) && !floors.contains(one);
  };
  const bool rises = is_half_level(first.levels.back(), next.levels.front());
  const bool falls = is_half_level(first.levels.front(), next.levels.back());
  return (rises && first.slope >= 0) || (falls && first.slope <= 0);
}

void join_steps(Stairway& first, const Walk& walk, const Stairway& next) {
  first.way.insert(first.way.end(), walk.way.begin() + 1, walk.way.end());
  if (!meet(first.way.back(), next.way.front())) first.way.push_back(next.way.front());
  first.has_steps.resize(first.way.size() - 1, false);
  first.way.insert(first.way.end(), next.way.begin() + 1, next.way.end());
  first.has_steps.insert(first.has_steps.end(), next.has_steps.begin(), next.has_steps.end());
  if (first.slope == 0) first.slope = next.slope;
  if (first.levels != next.levels) {
    first.levels = {std::min(first.levels.front(), next.levels.front()),
                    std::max(first.levels.back(), next.levels.back())};
  }
  if (next.is_width_tagged) {
    first.width = first.is_width_tagged ? std::min(first.width, next.width) : next.width;
    first.is_width_tagged = true;
  }
}

// Joins on the next steps of `loose`, if any, and moves what lies between to the layer "landing".
bool lengthen(Stairway& stairway, std::deque<Stairway>& loose, const std::vector<Landing>& landings,
              const std::set<double>& floors) {
  const std::vector<Walk> walks = walks_from(stairway, landings);
  for (const Walk& walk : walks) {
    for (auto next = loose.begin(); next != loose.end(); ++next) {
      if (walk.reaches(next->way.back())) next->reverse();
      if (!goes_on_with(stairway, walk, *next, floors)) continue;
      join_steps(stairway, walk, *next);
      loose.erase(next);
      for (const Landing* landing : walk.over) landing->shape->layer = "landing";
      return true;
    }
  }
  return false;
}

// Whether either end leads to a landing within another stairway between the same levels.
bool branches_off(Stairway stairway, const Stairway& other, const std::vector<Landing>& landings) {
  if (stairway.levels != other.levels || other.way.size() < 3) return false;
  for (int end = 0; end < 2; ++end, stairway.reverse()) {
    for (const Walk& walk : walks_from(stairway, landings)) {
      const auto is_reached = [&](Point point) { return walk.reaches(point); };
      if (std::any_of(other.way.begin() + 1, other.way.end() - 1, is_reached)) return true;
    }
  }
  return false;
}

}  // namespace

void Stairway::reverse() {
  std::ranges::reverse(way);
  std::reverse(has_steps.begin(), has_steps.end());
  slope = -slope;
  one_way = -one_way;
}

std::vector<Stairway> take_stairways(Drawing& drawing, Notes& notes) {
  std::deque<Stairway> loose;
  std::set<double> floors;
  for (const Shape& shape : drawing) {
    if (is_one_of(shape.layer, "area corridor level path platform room")) {
      std::ranges::copy(levels_of(shape), std::inserter(floors, floors.end()));
    }
    if (shape.layer != "steps") continue;
    for (const Polyline& way : shape.lines) {
      if (way.size() > 1) add_repeats(stairway_of(shape, way, notes), shape, loose);
    }
  }
  const std::vector<Landing> landings = find_landings(drawing);
  std::vector<Stairway> stairways;
  while (!loose.empty()) {
    Stairway& stairway = stairways.emplace_back(std::move(loose.front()));
    loose.pop_front();
    for (int end = 0; end < 2; ++end) {
      while (lengthen(stairway, loose, landings, floors)) continue;
      stairway.reverse();
    }
  }
  for (Stairway& stairway : stairways) {
    stairway.is_branch = std::ranges::any_of(stairways, [&](const Stairway& other) {
      return &other != &stairway &&
             length(other.way.front() - stairway.way.front()) < 4 * kLongestLanding &&
             branches_off(stairway, other, landings);
    });
  }
  std::erase_if(drawing,
                [](const Shape& shape) { return is_one_of(shape.layer, "steps landing"); });
  return stairways;
}

}  // namespace footfall::importer
