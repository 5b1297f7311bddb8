// Finds the doors that a DXF shows as a leaf and an arc.
#include <set>

#include "engine/geometry/edge_index.hpp"
#include "importer/dxf/model.hpp"

namespace footfall::importer {
namespace {

constexpr double kLeafThickness = 0.07;

struct Arc {
  Point centre;
  Point first;
  Point last;
};

// One of 55 to 105 degrees, of any radius.
std::optional<Arc> as_quarter_turn(std::span<const Point> points) {
  if (points.size() < 6) return std::nullopt;
  const Point to_middle = points[points.size() / 2] - points.front();
  const Point chord = points.back() - points.front();
  const double turn = 2 * cross(to_middle, chord);
  if (std::abs(turn) <= 1e-3 * dot(chord, chord)) return std::nullopt;
  const Point normal = to_middle * dot(chord, chord) - chord * dot(to_middle, to_middle);
  const Point centre = points.front() + Point{-normal.y, normal.x} * (1 / turn);
  const double radius = length(points.front() - centre);
  const auto is_on_arc = [&](Point point) {
    return std::abs(length(point - centre) - radius) < 0.01 * radius &&
           length(point - points.front()) <= length(chord) + 0.01 * radius;
  };
  if (length(chord) < 0.92 * radius || length(chord) > 1.59 * radius ||
      !std::ranges::all_of(points, is_on_arc)) {
    return std::nullopt;
  }
  return Arc{centre, points.front(), points.back()};
}

std::optional<Arc> as_swing(std::span<const Point> points) {
  const std::optional<Arc> arc = as_quarter_turn(points);
  const double radius = arc ? length(arc->first - arc->centre) : 0;
  return radius >= kNarrowestLeaf && radius <= kWidestLeaf ? arc : std::nullopt;
}

bool is_swing_with_leaf(std::span<const Point> line) {
  if (line.size() < 7) return false;
  const auto hinges_at = [](Point hinge, std::span<const Point> rest) {
    const std::optional<Arc> arc = as_swing(rest);
    return arc && length(arc->centre - hinge) < kLeafThickness;
  };
  return hinges_at(line.front(), line.subspan(1)) ||
         hinges_at(line.back(), line.first(line.size() - 1));
}

}  // namespace

std::vector<DoorSwing> find_door_swings(const Drawing& drawing,
                                        const std::set<std::string>& skipped) {
  std::vector<DoorSwing> swings;
  std::vector<Segment> leaves;
  for (const Shape& shape : drawing) {
    if (skipped.contains(shape.layer)) continue;
    for (const std::span<const Point> line : shape.lines) {
      // The leaf may be a line or a rectangle of its own, or either end of the swing's polyline.
      for (const auto part :
           {line, line.subspan(1), line.first(line.size() - 1), line.subspan(1, line.size() - 2)}) {
        const std::optional<Arc> arc = as_quarter_turn(part);
        if (!arc) continue;
        swings.push_back(
            {arc->centre, {arc->first, arc->last}, {}, false, is_door_layer(shape.layer)});
        break;
      }
      for (std::size_t i = 1; i < line.size(); ++i) {
        if (i <= 2 || i + 1 == line.size()) leaves.push_back({line[i - 1], line[i]});
      }
    }
  }
  if (swings.empty()) return {};
  const engine::EdgeIndex index(std::move(leaves));
  for (DoorSwing& swing : swings) {
    const double slack = 0.1 * length(swing.tips[0] - swing.hinge);
    const auto is_at = [&](Point a, Point b) { return length(a - b) < slack; };
    index.for_each_near(box_round(swing.hinge, slack), [&](std::size_t number) {
      const Segment& edge = index.edges()[number];
      for (const int side : {0, 1}) {
        const Point tip = swing.tips[side];
        swing.has_leaf[side] = swing.has_leaf[side] ||
                               (is_at(edge.a, swing.hinge) && is_at(edge.b, tip)) ||
                               (is_at(edge.b, swing.hinge) && is_at(edge.a, tip));
      }
    });
  }
  std::erase_if(swings, [](const DoorSwing& swing) {
    return !swing.is_certain && !swing.has_leaf[0] && !swing.has_leaf[1];
  });
  return swings;
}

std::vector<double> measure_swings(const std::vector<DoorSwing>& swings) {
  std::vector<double> radii;
  for (const DoorSwing& swing : swings) {
    if (swing.has_leaf[0] || swing.has_leaf[1])
      radii.push_back(length(swing.tips[0] - swing.hinge));
  }
  return radii;
}

void drop_swings(Drawing& drawing, const Roles& roles, Notes& notes) {
  std::vector<Polyline*> lines;
  std::vector<Segment> spans;
  for (Shape& shape : drawing) {
    if (roles.at(shape.layer) != Role::kWalls) continue;
    for (Polyline& line : shape.lines) {
      const Box box = bounds_of(line);
      if (line.empty() || extent(box) > 2 * kWidestLeaf) continue;
      lines.push_back(&line);
      spans.push_back({box.low, box.high});
    }
  }
  if (lines.empty()) return;
  const engine::EdgeIndex index(spans);
  std::set<Polyline*> dropped;
  std::size_t doors = 0;
  for (Polyline* line : lines) {
    bool has_leaf = is_swing_with_leaf(*line);
    // A rounded corner has the arc, but nothing that leads to its centre.
    if (const std::optional<Arc> arc = as_swing(*line)) {
      for (const Point tip : {arc->first, arc->last}) {
        const Segment leaf{arc->centre, tip};
        const auto is_on_leaf = [&](Point point) { return distance(leaf, point) < kLeafThickness; };
        const Box near = bounds_of(Polyline{leaf.a, leaf.b}).grown(kLeafThickness);
        index.for_each_near(near, [&](std::size_t other) {
          if (length(spans[other].b - spans[other].a) < 0.8 * length(tip - arc->centre) ||
              !std::ranges::all_of(*lines[other], is_on_leaf)) {
            return;
          }
          dropped.insert(lines[other]);
          has_leaf = true;
        });
      }
    }
    if (!has_leaf) continue;
    dropped.insert(line);
    ++doors;
  }
  if (doors == 0) return;
  for (Polyline* line : dropped) line->clear();
  for (Shape& shape : drawing) {
    // A wide leaf has a polygon too.
    if (std::erase(shape.lines, Polyline()) > 0 && shape.lines.empty()) shape.polygons.clear();
  }
  notes.note("Opened {} drawn among the walls as a leaf and its swing.", counted(doors, "door"));
}

}  // namespace footfall::importer
