// Turns shapes into a drawing's vertices.
#include "render/drawing/drawing.hpp"

#include "engine/geometry/area.hpp"

namespace footfall::render {
namespace {

constexpr double kDash = 0.2;  // in metres
constexpr double kMostDashes = 200;

Vertex make_vertex(const Point3& point, Point origin, Colour colour, float width = 0) {
  const Point offset = point.place - origin;
  return {static_cast<float>(offset.x), static_cast<float>(offset.y),
          static_cast<float>(point.height), colour, width};
}

}  // namespace

Raster Raster::over(const Box& box, double spacing) {
  Raster raster;
  raster.spacing = std::exp2(std::round(std::log2(spacing)));
  raster.low =
      Point{std::floor(box.low.x / raster.spacing), std::floor(box.low.y / raster.spacing)} *
      raster.spacing;
  raster.width = static_cast<int>((box.high.x - raster.low.x) / raster.spacing) + 1;
  raster.height = static_cast<int>((box.high.y - raster.low.y) / raster.spacing) + 1;
  raster.values.reserve(static_cast<std::size_t>(raster.width) * raster.height);
  return raster;
}

Point Raster::centre(int column, int row) const {
  return low + Point{column + 0.5, row + 0.5} * spacing;
}

void Drawing::line(const Point3& from, const Point3& to, Colour colour, float width) {
  strokes.push_back(make_vertex(from, origin, colour, width));
  strokes.push_back(make_vertex(to, origin, colour, width));
}

void Drawing::dashes(const engine::Segment& segment, Colour colour, float width) {
  const Point along = segment.b - segment.a;
  const int count = static_cast<int>(std::clamp(length(along) / (2 * kDash), 2.0, kMostDashes));
  for (int i = 0; i < count; ++i) {
    line(segment.a + along * ((i + 0.27) / count), segment.a + along * ((i + 0.73) / count), colour,
         width);
  }
}

void Drawing::arrow_head(Point tip, Point ahead, Colour colour, float width) {
  const Point aside = Point{-ahead.y, ahead.x} * 0.9;
  line(tip - ahead + aside, tip, colour, width);
  line(tip - ahead - aside, tip, colour, width);
}

void Drawing::polyline(std::span<const Point> points, Colour colour, float width) {
  for (std::size_t i = 1; i < points.size(); ++i) line(points[i - 1], points[i], colour, width);
}

void Drawing::outline(const engine::Area& area, Colour colour, float width) {
  engine::for_each_edge(area,
                        [&](const engine::Segment& edge) { line(edge.a, edge.b, colour, width); });
}

// Shape as well as colour tells what is closed from what is open.
void Drawing::strike_out(const engine::Area& area, Colour colour) {
  for (const engine::Polygon& polygon : area) {
    const engine::Ring& ring = polygon.front();
    for (const std::size_t from : {std::size_t{0}, ring.size() / 4}) {
      line(ring[from], ring[from + ring.size() / 2], colour, 1.5F);
    }
  }
}

// Any triangles that share out a ring's corners cover its inside an odd number of times, so an
// edit needs no triangulation. Cutting off every second corner in turn overdraws far less than a
// fan.
void Drawing::fill(const engine::Area& area, Colour colour, Fill::Kind kind) {
  if (area.empty()) return;
  const auto add = [&](Point point) {
    triangles.push_back(make_vertex(on_relief(point), origin, colour));
  };
  const std::size_t first = triangles.size();
  for (const engine::Polygon& polygon : area) {
    for (const engine::Ring& ring : polygon) {
      for (std::size_t stride = 1; stride < ring.size(); stride *= 2) {
        for (std::size_t i = 0; i + stride < ring.size(); i += 2 * stride) {
          add(ring[i]);
          add(ring[i + stride]);
          add(ring[i + 2 * stride < ring.size() ? i + 2 * stride : 0]);
        }
      }
    }
  }
  fills.push_back({static_cast<int>(first), static_cast<int>(triangles.size() - first), kind});
  const engine::Ring cover = corners(engine::bounds(area).grown(1));
  for (const int corner : {0, 1, 2, 0, 2, 3}) add(cover[corner]);
}

void Drawing::face(const std::array<Point3, 4>& points, Colour colour) {
  if (fills.empty() || fills.back().kind != Fill::Kind::kFaces) {
    fills.push_back({static_cast<int>(triangles.size()), 0, Fill::Kind::kFaces});
  }
  for (const int corner : {0, 1, 2, 0, 2, 3}) {
    triangles.push_back(make_vertex(points[corner], origin, colour));
    ++fills.back().count;
  }
}

void Drawing::label(Label label) {
  label.height = relief.at(label.place);
  labels.push_back(std::move(label));
}

engine::Ring corners(const Box& box) {
  return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
}

bool holds(const Box& box, Point point) {
  return point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y &&
         point.y <= box.high.y;
}

Box common_part(const Box& a, const Box& b) {
  return {{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)},
          {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)}};
}

bool is_empty(const Box& box) { return !(box.low.x < box.high.x && box.low.y < box.high.y); }

}  // namespace footfall::render
