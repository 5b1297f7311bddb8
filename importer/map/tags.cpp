// What a feature's tags say of it, and its level where they give none.
#include <array>

#include "engine/base/words.hpp"
#include "importer/map/indoor.hpp"

namespace footfall::importer {
namespace {

bool is_barred(const Shape& shape) {
  // A fire exit is often tagged as closed to the public as well.
  for (const std::string_view key : {"entrance", "exit", "door", "access", "foot"}) {
    if (shape.tag(key) == "emergency") return false;
  }
  return shape.tag(shape.tags.contains("foot") ? "foot" : "access") == "no" ||
         shape.tag("locked") == "yes" || shape.tag("disused") == "yes";
}

std::string point_kind(const Shape& shape) {
  const bool is_entrance = is_tagged(shape, "entrance") || is_tagged(shape, "exit") ||
                           shape.tag("railway").ends_with("_entrance");
  const bool is_door = shape.tags.contains("door") || shape.tag("indoor") == "door" ||
                       is_one_of(shape.tag("barrier"), "gate turnstile entrance");
  if (!is_entrance && !is_door) return "";
  if (is_barred(shape)) return "barred";
  return is_entrance ? "entrance" : "door";
}

std::string way_kind(const Shape& shape) {
  const std::string_view indoor = shape.tag("indoor");
  const std::string_view highway = shape.tag("highway");
  if (highway == "steps" && !shape.lines.empty()) return is_barred(shape) ? "barred" : "steps";
  if (is_one_of(indoor, "room area corridor") && is_barred(shape)) return "no-access";
  if (is_one_of(indoor, "room area corridor wall column level")) return std::string(indoor);
  if (shape.tag("room") == "corridor") return "corridor";
  if (is_tagged(shape, "room")) return "room";
  if (!shape.tags.contains("level") && !is_tagged(shape, "indoor")) return "";
  if (is_tagged(shape, "barrier") && shape.tag("barrier") != "kerb") return "wall";
  const bool is_platform =
      shape.tag("railway") == "platform" || shape.tag("public_transport") == "platform";
  if (is_platform && !shape.polygons.empty()) return "platform";
  if (!is_one_of(highway, "corridor footway pedestrian path")) return "";
  if (is_barred(shape)) return "barred";
  if (!shape.polygons.empty()) return "area";
  if (is_tagged(shape, "incline") && parse_levels(shape.tag("level")).size() > 1)
    return "steps";  // a ramp
  const bool is_street =
      shape.tag("level") == "0" && !is_tagged(shape, "indoor") && highway != "corridor";
  return is_street ? "" : "path";
}

// From "1.2", "120 cm", "1,200 mm", "4 ft" or 3'6".
std::optional<double> to_metres(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 6> kSuffixes{
      {{"cm", 0.01}, {"m", 1}, {"ft", 0.3048}, {"'", 0.3048}, {"in", 0.0254}, {"\"", 0.0254}}};
  if (text.ends_with("mm")) {
    const std::string_view digits = text.substr(0, text.size() - 2);
    return to_grouped_number(digits).value_or(to_number(digits).value_or(0)) / 1000;
  }
  double feet = 0;
  if (const std::size_t mark = text.find('\''); mark < text.size() - 1 && text.ends_with('"')) {
    feet = to_number(text.substr(0, mark)).value_or(0);
    text.remove_prefix(mark + 1);
  }
  for (const auto& [suffix, metres] : kSuffixes) {
    if (!text.ends_with(suffix)) continue;
    const std::optional<double> number = to_number(text.substr(0, text.size() - suffix.size()));
    return number ? std::optional(*number * metres + feet * 0.3048) : std::nullopt;
  }
  return to_number(text);
}

constexpr double kNodeReach = 0.02;  // a shared node, whatever the export's rounding

std::vector<double> levels_of_door(const Shape& door, const LevelFinder& finder) {
  const Point point = door.points.front();
  if (door.layer == "entrance") {
    // All floors have the same outline, and only one of them is at the street.
    const std::set<double> around = finder.near(point, kDoorReach);
    if (around.empty()) return {0};
    return {std::ranges::min(around, {}, [](double level) { return std::abs(level - 0.01); })};
  }
  for (const double reach : {kNodeReach, kDoorReach}) {
    const std::set<double> around = finder.near(point, reach, "room wall");
    if (!around.empty()) return {around.begin(), around.end()};
  }
  return {0};
}

// The level that most of its corners touch. Empty for a tie.
std::vector<double> level_of_neighbours(Shape shape, const LevelFinder& finder) {
  std::map<double, int> votes;
  shape.for_each_point_list([&](const std::vector<Point>& run) {
    for (const Point point : run) {
      for (const double level : finder.near(point, kNodeReach)) ++votes[level];
    }
  });
  int most = 0;
  for (const auto& vote : votes) most = std::max(most, vote.second);
  std::erase_if(votes, [most](const auto& vote) { return vote.second < most; });
  return votes.size() == 1 ? std::vector{votes.begin()->first} : std::vector<double>();
}

}  // namespace

bool is_tagged(const Shape& shape, std::string_view key) {
  return shape.tag(key) != "no" && !shape.tag(key).empty();
}

std::string indoor_kind(const Shape& shape) {
  return shape.points.empty() ? way_kind(shape) : point_kind(shape);
}

bool is_entry_only(const Shape& door) {
  return door.tag("exit") == "no" ||
         (is_one_of(door.tag("entrance"), "entrance entry entry_only") && !is_tagged(door, "exit"));
}

bool is_lift(const Shape& shape) {
  return (shape.tag("highway") == "elevator" || shape.tag("room") == "elevator") &&
         shape.tag("access") != "no";
}

std::vector<double> levels_of(const Shape& shape) {
  return parse_levels(fmt::format("{};{}", shape.tag("level"), shape.tag("repeat_on")));
}

double width_of(const Shape& shape, double usual) {
  for (const std::string_view key : {"width", "door:width", "est_width"}) {
    const double metres = to_metres(engine::trim(shape.tag(key))).value_or(0);
    if (metres >= 0.3 && metres <= 30) return metres;
  }
  return usual;
}

LevelFinder::LevelFinder(const Drawing& drawing) : index_(gather(drawing)) {}

std::vector<Segment> LevelFinder::gather(const Drawing& drawing) {
  std::vector<Segment> edges;
  for (const Shape& shape : drawing) {
    std::vector<double> levels = levels_of(shape);
    if (levels.empty() || shape.tag("highway") == "steps") continue;
    append(edges, shape.edges());
    for (const Point point : shape.points) edges.push_back({point, point});
    feature_of_edge_.resize(edges.size(), features_.size());
    features_.push_back({shape.layer, std::move(levels)});
  }
  return edges;
}

std::set<double> LevelFinder::near(Point point, double reach, std::string_view kinds) const {
  std::set<double> levels;
  index_.for_each_near(Box{point, point}.grown(reach), [&](std::size_t edge) {
    const Feature& feature = features_[feature_of_edge_[edge]];
    if (distance(index_.edges()[edge], point) > reach) return;
    if (kinds.empty() || is_one_of(feature.kind, kinds)) {
      levels.insert(feature.levels.begin(), feature.levels.end());
    }
  });
  return levels;
}

std::vector<double> find_levels(const Shape& shape, const LevelFinder& finder, Notes& notes) {
  std::vector<double> levels = levels_of(shape);
  if (!levels.empty()) return levels;
  if (!shape.points.empty()) return levels_of_door(shape, finder);
  levels = level_of_neighbours(shape, finder);
  if (levels.empty()) {
    notes.warn("Skipped the {} at {}, {}, which has no level and adjoins no one level.",
               shape.layer, point_text(middle(shape.bounds())), shape.id);
  } else {
    notes.note("The {} at {}, {}, has no level, and was put on level {}, which it adjoins.",
               shape.layer, point_text(middle(shape.bounds())), shape.id, levels.front());
  }
  return levels;
}

}  // namespace footfall::importer
