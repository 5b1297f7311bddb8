// Reads the crowds' sizes and routes from a drawing, by JuPedSim's conventions.
#include <deque>

#include "engine/base/words.hpp"
#include "importer/assembly.hpp"

namespace footfall::importer {
namespace {

constexpr double kAssumedDensity = 0.5;
constexpr double kJourneyReach = 0.5;  // by which a line may miss what it joins
constexpr std::string_view kCountNames = "number count people";

using Settings = std::map<std::string, std::string, std::less<>>;

Settings written_in(const Zone& crowd, const ShapesByRole& shapes) {
  Settings settings;
  for (const Role role : {Role::kParameters, Role::kCrowds}) {
    for (const Shape* label : shapes.of(role)) {
      if (label->points.empty() || !contains(crowd.area, label->points.front())) continue;
      for (const std::string_view line : split(label->tag("text"), "\n;")) {
        const std::vector<std::string_view> sides = split(line, "=:");
        if (sides.size() == 2) settings[engine::lower_case(sides[0])] = sides[1];
      }
    }
  }
  return settings;
}

// The smallest zone that holds the point, or else comes near it.
std::optional<std::size_t> zone_at(Point point, const Plan& plan) {
  for (const double reach : {0.0, kJourneyReach}) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < plan.zones.size(); ++i) {
      const Zone& zone = plan.zones[i];
      if (zone.storey + 1 != plan.storeys.size() || !contains(grow(zone.area, reach), point))
        continue;
      if (!found || square_metres(zone.area) < square_metres(plan.zones[*found].area)) found = i;
    }
    if (found) return found;
  }
  return std::nullopt;
}

using Links = std::map<std::size_t, std::set<std::size_t>>;

void route_crowd(std::size_t start, Links& links, Plan& plan, Notes& notes) {
  Zone& crowd = plan.zones[start];
  std::deque<std::pair<std::size_t, std::vector<std::string>>> pending{{start, {}}};
  std::set<std::size_t> seen{start};
  for (; !pending.empty(); pending.pop_front()) {
    const auto& [here, via] = pending.front();
    for (const std::size_t next : links[here]) {
      const Zone& zone = plan.zones[next];
      if (zone.use == Use::kCrowd || !seen.insert(next).second) continue;
      if (zone.use == Use::kWaypoint) {
        pending.emplace_back(next, via).second.push_back(zone.name);
      } else if (crowd.exits.empty() || crowd.via == via) {
        crowd.via = via;
        crowd.exits.push_back(zone.name);
      } else {
        notes.warn("The journeys of {} branch. Only the one with fewest waypoints was taken.",
                   crowd.name);
      }
    }
  }
  if (crowd.exits.empty())
    notes.warn("The journey of {} ends at no exit, so it may use any.", crowd.name);
}

// A count is a whole number, so "1,200" is 1200. But "12,000" may be 12 with decimals, and
// anything with a point is ambiguous too.
std::optional<double> to_count(std::string_view text, std::string_view place) {
  const std::optional<double> grouped = to_grouped_number(text);
  const std::optional<double> plain = to_number(text);
  if (grouped && plain && (*plain == std::floor(*plain) || text.find('.') != std::string::npos)) {
    reject("the count {} of {} is ambiguous. Write it as {:.0f} or as {:.0f}.",
           engine::in_quotes(text), place, *grouped, *plain);
  }
  if (!grouped && plain && *plain != std::floor(*plain)) {
    reject(
        "the count {} of {} is no whole number. Write it with no decimals or separator, as in "
        "1200.",
        engine::in_quotes(text), place);
  }
  return grouped ? grouped : plain;
}

}  // namespace

void describe_crowd(Zone& crowd, const Shape* shape, const ShapesByRole& shapes, Notes& notes) {
  Settings settings = written_in(crowd, shapes);
  const std::string place =
      shape != nullptr ? shape->place()
                       : fmt::format("the crowd at {}", point_text(middle(bounds(crowd.area))));
  std::string unread;  // the last setting that was skipped
  const auto take = [&](std::string_view names, double least,
                        double most) -> std::optional<double> {
    for (const std::string_view name : split(names, " ")) {
      const auto written = settings.extract(std::string(name));
      std::string_view text = shape != nullptr ? shape->tag(name) : "";
      if (written) text = written.mapped();
      if (text.empty()) continue;
      const std::optional<double> number =
          is_one_of(name, kCountNames) ? to_count(text, place) : to_number(text);
      if (number && *number >= least && *number <= most) return number;
      unread = fmt::format("{} {}", name, engine::in_quotes(text));
      notes.warn("Skipped the {} {} of {}, as it is not a number from {} to {}.", name,
                 engine::in_quotes(text), crowd.name, least, most);
    }
    return std::nullopt;
  };
  if (const auto count = take(kCountNames, 0, 1e9)) {
    crowd.keys.push_back(fmt::format("count = {:.0f}", *count));
  } else if (const auto density = take("density", 0, 6)) {
    crowd.keys.push_back(fmt::format("density = {}", *density));
  } else if (!unread.empty()) {
    reject("the {} of {} cannot be used. Give a plain number, such as a count of 1200.", unread,
           place);
  } else {
    const double people = std::ceil(kAssumedDensity * square_metres(crowd.area));
    crowd.keys.push_back(fmt::format("count = {:.0f}  # assumed", people));
    notes.warn("The drawing gives no number for {}, so it has {:.0f} people, at {} per m2.",
               crowd.name, people, kAssumedDensity);
  }
  if (const auto radius = take("radius", 0.1, 1)) {
    crowd.keys.push_back(fmt::format("radius = {}", *radius));
  }
  if (const auto speed = take("v0 speed desired_speed", 0.05, 10)) {
    crowd.keys.push_back(fmt::format("speed = {}", *speed));
  }
  for (const auto& setting : settings) {
    notes.note("Skipped the crowds' parameter {}.", engine::in_quotes(setting.first));
  }
}

void follow_journeys(const ShapesByRole& shapes, Plan& plan, Notes& notes) {
  Links links;  // both ways, as nobody minds which way they draw a line
  for (const Shape* shape : shapes.of(Role::kJourneys)) {
    for (const Polyline& line : shape->lines) {
      std::vector<std::size_t> stops;
      for (const Point point : line) {
        const std::optional<std::size_t> zone = zone_at(point, plan);
        if (zone && (stops.empty() || stops.back() != *zone)) stops.push_back(*zone);
      }
      if (stops.size() < 2) {
        notes.warn("Skipped the journey from {}, which joins no two areas.",
                   point_text(line.front()));
      }
      for (std::size_t i = 1; i < stops.size(); ++i) {
        links[stops[i - 1]].insert(stops[i]);
        links[stops[i]].insert(stops[i - 1]);
      }
    }
  }
  for (std::size_t zone = 0; zone < plan.zones.size(); ++zone) {
    if (plan.zones[zone].use == Use::kCrowd && links.contains(zone)) {
      route_crowd(zone, links, plan, notes);
    }
  }
}

}  // namespace footfall::importer
