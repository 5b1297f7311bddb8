#include "importer/indoor_levels.hpp"

#include "importer/indoor_tags.hpp"

namespace footfall::importer {
namespace {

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

// That which most of its corners touch, if one is ahead of the others.
std::vector<double> level_of_neighbours(Shape shape, const LevelFinder& finder) {
  std::map<double, int> votes;
  shape.for_each_run([&](const std::vector<Point>& run) {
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

LevelFinder::LevelFinder(const Drawing& drawing) : index_(gather(drawing)) {}

std::vector<Segment> LevelFinder::gather(const Drawing& drawing) {
  std::vector<Segment> edges;
  for (const Shape& shape : drawing) {
    std::vector<double> levels = levels_of(shape);
    if (levels.empty() || shape.tag("highway") == "steps") continue;
    std::ranges::copy(segments_of(shape.lines), std::back_inserter(edges));
    for (const Polygon& rings : shape.polygons) {
      std::ranges::copy(segments_of(rings), std::back_inserter(edges));
    }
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
               shape.layer, spot(middle(shape.bounds())), shape.id);
  } else {
    notes.tell("The {} at {}, {}, has no level, and was put on level {}, which it adjoins.",
               shape.layer, spot(middle(shape.bounds())), shape.id, levels.front());
  }
  return levels;
}

}  // namespace footfall::importer
