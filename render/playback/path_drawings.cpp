// Draws a path, the nodes that its search expanded, and the levels of clusters.
#include "render/playback/path_drawings.hpp"

#include <cmath>
#include <limits>

namespace footfall::render {
namespace {

using engine::paths::LevelOutline;

// In pixels. Anything finer would be a smear.
constexpr double kLeastDottedCell = 8;
constexpr double kLeastDotGap = 4;
constexpr double kLeastOutlinedCluster = 14;
constexpr double kLeastClusterWithTransitions = 48;
constexpr double kLeastCellWithTransitions = 0.75;

constexpr std::size_t kFewExpanded = 500;

ColourScale expansion_scale() {
  return {{{0, rgb(0x6456e0)}, {50, rgb(0xb060e6)}, {100, rgb(0xf7a8e4)}}};
}

// Blank. Its squares start at `anchor`, so that they keep their places as the view moves.
Raster blank_squares(const Box& box, Point anchor, double side) {
  const Point first = (box.low - anchor) * (1 / side);
  Raster raster{anchor + Point{std::floor(first.x), std::floor(first.y)} * side, side};
  raster.width = static_cast<int>((box.high.x - raster.low.x) / side) + 1;
  raster.height = static_cast<int>((box.high.y - raster.low.y) / side) + 1;
  raster.values.assign(static_cast<std::size_t>(raster.width) * raster.height,
                       std::numeric_limits<float>::infinity());
  return raster;
}

// Gives each square the per cent of the search that was done when it was first reached.
template <typename OnFirst>
void mark_expansions(Raster& raster, std::span<const Point> nodes, OnFirst on_first) {
  const double per_metre = 1 / raster.spacing;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Point at = (nodes[index] - raster.low) * per_metre;
    if (at.x < 0 || at.y < 0 || at.x >= raster.width || at.y >= raster.height) continue;
    float& value =
        raster
            .values[static_cast<std::size_t>(at.y) * raster.width + static_cast<std::size_t>(at.x)];
    if (std::isfinite(value)) continue;
    value = 100.0F * static_cast<float>(index + 1) / static_cast<float>(nodes.size());
    on_first(nodes[index], value);
  }
}

void paint_expanded(Drawing& drawing, const engine::PathAnswer& answer, double least_side,
                    const PathView& view) {
  // Just under half a cell, lest the centres of every other row of hexagons lie on an edge.
  const Point anchor = answer.expanded.front() - Point{answer.cell, answer.cell} * 0.49;
  Raster raster =
      blank_squares({view.low, view.high}, anchor, least_side * std::ceil(view.pixel / least_side));
  mark_expansions(raster, answer.expanded, [](Point /*node*/, float /*per_cent*/) {});
  raster.scale = expansion_scale();
  raster.opacity = 0.6F;
  raster.relief = drawing.relief;
  drawing.rasters.push_back(std::move(raster));
}

void dot_expanded(Drawing& drawing, const engine::PathAnswer& answer, float width,
                  const PathView& view) {
  const ColourScale scale = expansion_scale();
  Raster taken =
      blank_squares({view.low, view.high}, answer.expanded.front(), kLeastDotGap * view.pixel);
  mark_expansions(taken, answer.expanded, [&](Point node, float per_cent) {
    drawing.dot(node, mix(scale.at(per_cent), palette::kText, 0.15F), width);
  });
}

void draw_expanded(PathDrawings& drawings, const engine::PathAnswer& answer,
                   const engine::PathChoices& choices, const PathView& view) {
  const double cell_pixels = answer.cell / view.pixel;
  if (!choices.method()) {
    // Many would hide the path.
    const bool are_few = answer.expanded.size() < kFewExpanded;
    dot_expanded(are_few ? drawings.over_people : drawings.under_people, answer, are_few ? 6 : 4,
                 view);
  } else if (choices.method() > engine::paths::Method::kAstar) {
    dot_expanded(drawings.over_people, answer, cell_pixels > 1 ? 6 : 4, view);
  } else if (cell_pixels >= kLeastDottedCell) {
    dot_expanded(drawings.under_people, answer,
                 static_cast<float>(std::min(cell_pixels * 0.55, 12.0)), view);
  } else {
    // A smaller square might hold no triangle's centre.
    const int cells = choices.grid == engine::paths::Tessellation::kTriangle ? 2 : 1;
    paint_expanded(drawings.under_people, answer, cells * answer.cell, view);
  }
  drawings.under_people.legend = {"Expanded, first to last (%)", expansion_scale()};
}

void outline_clusters(Drawing& drawing, const LevelOutline& level, const Box& seen, Colour colour,
                      float width) {
  const Point far = level.origin + Point{1.0 * level.across, 1.0 * level.down} * level.side;
  const Box box = common_part(seen, {level.origin, far});
  if (is_empty(box)) return;
  for (int column = 0; column <= level.across; ++column) {
    const double x = level.origin.x + column * level.side;
    if (x < seen.low.x || x > seen.high.x) continue;
    drawing.line(Point{x, box.low.y}, Point{x, box.high.y}, colour, width);
  }
  for (int row = 0; row <= level.down; ++row) {
    const double y = level.origin.y + row * level.side;
    if (y < seen.low.y || y > seen.high.y) continue;
    drawing.line(Point{box.low.x, y}, Point{box.high.x, y}, colour, width);
  }
}

void draw_levels(Drawing& drawing, const engine::PathAnswer& answer, const PathView& view) {
  const Box seen{view.low, view.high};
  for (std::size_t index = 0; index < answer.levels.size(); ++index) {
    if (view.hidden_levels[index]) continue;
    const LevelOutline& level = answer.levels[index];
    const Colour colour = kLevelColours[index];
    const auto rank = static_cast<float>(index);
    const double pixels = level.side / view.pixel;
    drawing.legend.title = "Clusters and transitions";
    drawing.legend.add({colour, "Level " + std::to_string(index + 1)});
    if (pixels >= kLeastOutlinedCluster) {
      outline_clusters(drawing, level, seen,
                       faded(colour, pixels < kLeastClusterWithTransitions ? 0.25F : 0.55F),
                       1 + 0.3F * rank);
    }
    if (pixels < kLeastClusterWithTransitions ||
        answer.cell < kLeastCellWithTransitions * view.pixel) {
      drawing.legend.note = "Zoom in for more";
      continue;
    }
    for (const Point transition : level.transitions) {
      if (holds(seen, transition)) drawing.dot(transition, colour, 3 + 0.5F * rank);
    }
  }
}

void draw_way(Drawing& drawing, const Path& path, double pixel) {
  std::vector<Point> points;
  points.reserve(path.points.size());
  for (const PathPoint& turn : path.points) {
    const Point point{turn.x, turn.y};
    // Strokes within a pixel of each other would only roughen the line.
    if (points.empty() || &turn == &path.points.back() || length(point - points.back()) > pixel) {
      points.push_back(point);
    }
  }
  drawing.polyline(points, palette::kVoid, 5);
  drawing.polyline(points, kPathColour, 2.5F);
}

}  // namespace

PathDrawings draw_path(const engine::PathAnswer& answer, const engine::PathChoices& choices,
                       const PathView& view) {
  Drawing blank((view.low + view.high) * 0.5);
  blank.relief = {view.elevation, view.elevation};
  PathDrawings drawings{blank, blank};
  draw_levels(drawings.over_people, answer, view);
  draw_sketch(drawings, answer, labels_for(choices.planner), view);
  draw_way(drawings.over_people, answer.path, view.pixel);
  // Last, since the path would hide the nodes that it runs through.
  if (view.shows_expanded && !answer.expanded.empty()) {
    draw_expanded(drawings, answer, choices, view);
  }
  return drawings;
}

}  // namespace footfall::render
