// Turns lines, polylines, curves, faces and texts into shapes.
#include <regex>

#include "importer/dxf/model.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {
namespace {

// Flags of a POLYLINE and of its vertices, in code 70.
constexpr int kIsClosed = 1;
constexpr int kIsSpatial = 8;
constexpr int kIsGridMesh = 16;
constexpr int kIsClosedAcross = 32;
constexpr int kIsFaceMesh = 64;
constexpr int kIsSplineFrame = 16;

std::vector<Groups> corners_of(const Record& polyline) {
  if (polyline.type == "LWPOLYLINE") return polyline.groups().runs(10);
  std::vector<Groups> corners;
  for (const Record& vertex : polyline.vertices) {
    if (!vertex.groups().has_flag(70, kIsSplineFrame)) corners.push_back(vertex.groups());
  }
  return corners;
}

bool is_flat_polyline(const Record& entity) {
  return entity.type == "LWPOLYLINE" ||
         (entity.type == "POLYLINE" &&
          !entity.groups().has_flag(70, kIsSpatial | kIsGridMesh | kIsFaceMesh));
}

Transform plane_of_polyline(const Record& polyline) {
  const double elevation = polyline.groups().number(polyline.type == "LWPOLYLINE" ? 38 : 30);
  return polyline.plane() * translation({0, 0, elevation});
}

void add_face(Ring corners, Shape& shape) {
  if (corners.empty()) return;
  corners.push_back(corners.front());
  shape.polygons.push_back({std::move(corners)});
}

// A polyline in space, or a mesh.
void draw_spatial_polyline(const Record& entity, const Transform& place, Shape& shape) {
  const Groups groups = entity.groups();
  const bool has_faces = groups.has_flag(70, kIsFaceMesh);
  Polyline points;
  const auto numbered = [&](std::ptrdiff_t number) {
    if (number < 0 || number >= std::ssize(points)) entity.reject_as_unreadable();
    return points[static_cast<std::size_t>(number)];
  };
  for (const Groups vertex : corners_of(entity)) {
    if (!has_faces || vertex.has_flag(70, kIsFaceMesh)) {
      points.push_back(place.at(vertex.vector(10)));
      continue;
    }
    Ring face;
    for (const int code : {71, 72, 73, 74}) {
      if (vertex.integer(code) != 0) face.push_back(numbered(std::abs(vertex.integer(code)) - 1));
    }
    add_face(face, shape);
  }
  if (groups.has_flag(70, kIsGridMesh)) {
    const bool is_smoothed = groups.has_flag(70, 4);
    const std::ptrdiff_t columns = std::max(groups.integer(is_smoothed ? 74 : 72), 1);
    const std::ptrdiff_t rows = std::ssize(points) / columns;
    const auto node = [&](std::ptrdiff_t row, std::ptrdiff_t column) {
      return numbered(row % rows * columns + column % columns);
    };
    for (std::ptrdiff_t i = groups.has_flag(70, kIsClosed) ? 0 : 1; i < rows; ++i) {
      for (std::ptrdiff_t j = groups.has_flag(70, kIsClosedAcross) ? 0 : 1; j < columns; ++j) {
        const std::ptrdiff_t above = i + rows - 1;
        const std::ptrdiff_t left = j + columns - 1;
        add_face({node(above, left), node(above, j), node(i, j), node(i, left)}, shape);
      }
    }
  } else if (!has_faces) {
    shape.lines = {groups.has_flag(70, kIsClosed) ? closed_line(points) : points};
  }
}

// Each element of a multiline has an offset along each corner's mitre, and then the distances at
// which it starts and stops by turns.
void draw_multiline(const Record& entity, const Transform& place, Shape& shape) {
  const std::vector<Groups> corners = entity.groups().runs(11);
  const bool is_closed = entity.groups().has_flag(71, 2);
  for (std::size_t i = 0; i + (is_closed ? 0 : 1) < corners.size(); ++i) {
    const Groups next = corners[(i + 1) % corners.size()];
    const std::vector<Groups> elements = corners[i].runs(74);
    const std::vector<Groups> next_elements = next.runs(74);
    if (elements.size() != next_elements.size()) entity.reject_as_unreadable();
    for (std::size_t element = 0; element < elements.size(); ++element) {
      std::vector<double> marks = elements[element].numbers(41);
      if (marks.empty()) continue;
      if (marks.size() == 1) marks.push_back(0);
      const Vector3 start = corners[i].vector(11) + corners[i].vector(13) * marks[0];
      const Vector3 end = next.vector(11) + next.vector(13) * next_elements[element].number(41);
      const auto at_mark = [&](std::size_t mark) {
        return place.at(mark < marks.size() ? start + corners[i].vector(12) * marks[mark] : end);
      };
      for (std::size_t mark = 1; mark < marks.size(); mark += 2) {
        shape.lines.push_back({at_mark(mark), at_mark(mark + 1)});
      }
    }
  }
}

Polyline draw_circular(const Record& entity, const Pen& pen) {
  const Groups groups = entity.groups();
  const double radius = std::abs(groups.number(40));
  const double start = entity.type == "ARC" ? radians(groups.number(50)) : 0;
  const double end = radians(entity.type == "ARC" ? groups.number(51, 360) : 360);
  return pen.within(entity.plane())
      .arc(groups.vector(10), {radius, 0, 0}, {0, radius, 0}, start, sweep_between(start, end));
}

Polyline draw_ellipse(const Record& entity, const Pen& pen) {
  const Groups groups = entity.groups();
  const Vector3 major = groups.vector(11);
  const double start = groups.number(41);
  // The ratio holds even if the major axis is a little out of the ellipse's plane.
  const Vector3 across = cross(entity.plane().z, major);
  const double ratio = groups.number(40, 1);
  const Vector3 minor = length(across) > 0 ? normalised(across) * (length(major) * ratio) : across;
  return pen.arc(groups.vector(10), major, minor, start,
                 sweep_between(start, groups.number(42, radians(360))));
}

Polyline draw_spline_entity(const Record& entity, const Pen& pen) {
  const bool is_closed = entity.groups().has_flag(70, kIsClosed);
  Polyline line = draw_spline(entity.groups(), is_closed, entity, pen);
  if (is_closed) {
    extend(line, {line.front()});
    line.back() = line.front();
  }
  return line;
}

void draw_text(const Record& entity, const Transform& place, Shape& shape) {
  const Groups groups = entity.groups();
  shape.tags["height"] = fmt::format("{}", length(place.step({0, groups.number(40), 0})));
  if (entity.type != "MTEXT") {
    shape.points = {(place * entity.plane()).at(groups.vector(10))};
    static const std::regex kUnderline("%%[uUoOkK]");
    shape.tags["text"] = std::regex_replace(unescaped(groups.text(1)), kUnderline, "");
    return;
  }
  std::string text;
  for (const Groups chunk : groups.runs(3)) text += chunk.text(3);
  shape.points = {place.at(groups.vector(10))};
  shape.tags["text"] = without_formatting(unescaped(text.append(groups.text(1))));
}

}  // namespace

Polyline draw_corners(const std::vector<Groups>& corners, bool is_closed, const Pen& pen) {
  Polyline line;
  for (std::size_t i = 0; i + (is_closed ? 0 : 1) < corners.size(); ++i) {
    const Point next = corners[(i + 1) % corners.size()].point(10);
    extend(line, pen.bulge(corners[i].point(10), next, corners[i].number(42)));
  }
  return line;
}

Polyline draw_spline(Groups groups, bool is_closed, const Record& entity, const Pen& pen) {
  const bool is_edge = entity.type == "HATCH";  // whose degree and weights have other codes
  Spline spline = groups.has(10) ? Spline{groups.integer(is_edge ? 94 : 71, 3), groups.vectors(10),
                                          groups.numbers(40), groups.numbers(is_edge ? 42 : 41)}
                                 : spline_through(groups.vectors(11), is_closed, groups.vector(12),
                                                  groups.vector(13));
  const std::ptrdiff_t spans = std::ssize(spline.controls) - spline.degree;
  if (spline.knots.empty() && spline.degree > 0 && spans > 0) {
    for (std::ptrdiff_t i = -spline.degree; i <= spans + spline.degree; ++i) {
      spline.knots.push_back(static_cast<double>(std::clamp<std::ptrdiff_t>(i, 0, spans)));
    }
  }
  if (!spline.is_sound()) entity.reject_as_unreadable();
  return pen.spline(spline);
}

std::optional<Shape> draw_entity(const Record& entity, const Pen& pen) {
  const Groups groups = entity.groups();
  const std::string_view type = entity.type;
  Shape shape;
  if (type == "LINE") {
    shape.lines = {{pen.place.at(groups.vector(10)), pen.place.at(groups.vector(11))}};
  } else if (is_flat_polyline(entity)) {
    shape.lines = {draw_corners(corners_of(entity), groups.has_flag(70, kIsClosed),
                                pen.within(plane_of_polyline(entity)))};
  } else if (type == "POLYLINE") {
    draw_spatial_polyline(entity, pen.place, shape);
  } else if (type == "ARC" || type == "CIRCLE") {
    shape.lines = {draw_circular(entity, pen)};
  } else if (type == "ELLIPSE") {
    shape.lines = {draw_ellipse(entity, pen)};
  } else if (type == "SPLINE") {
    shape.lines = {draw_spline_entity(entity, pen)};
  } else if (type == "MLINE") {
    draw_multiline(entity, pen.place, shape);
  } else if (type == "HATCH") {
    shape.polygons = draw_hatch(entity, pen);
  } else if (type == "SOLID" || type == "TRACE" || type == "3DFACE") {
    const Transform place = type == "3DFACE" ? pen.place : pen.place * entity.plane();
    Ring face;
    for (const int code : {10, 11, 12, 13}) {
      if (groups.has(code)) face.push_back(place.at(groups.vector(code)));
    }
    if (type != "3DFACE" && face.size() == 4) std::swap(face[2], face[3]);  // given in a zigzag
    add_face(face, shape);
  } else if (type == "POINT") {
    shape.points = {pen.place.at(groups.vector(10))};
  } else if (type == "TEXT" || type == "MTEXT" || type == "ATTRIB") {
    draw_text(entity, pen.place, shape);
  } else {
    return std::nullopt;
  }
  std::erase_if(shape.lines, [](const Polyline& line) { return line.size() < 2; });
  return shape;
}

std::vector<Polygon> draw_width(const Record& entity, const Pen& pen) {
  if (!is_flat_polyline(entity)) return {};
  const Groups groups = entity.groups();
  const double usual = entity.type == "LWPOLYLINE" ? groups.number(43)
                                                   : std::max(groups.number(40), groups.number(41));
  // The width is laid out before the polyline is placed, as a block may stretch it one way only.
  const Transform place = pen.place * plane_of_polyline(entity);
  const double stretch = std::max(length(place.step({1, 0, 0})), length(place.step({0, 1, 0})));
  const Pen own{{}, pen.tolerance / stretch};
  const std::vector<Groups> corners = corners_of(entity);
  std::vector<std::pair<double, Polyline>> stretches;  // each of one width
  for (std::size_t i = groups.has_flag(70, kIsClosed) ? 0 : 1; i < corners.size(); ++i) {
    const Groups from = corners[(i + corners.size() - 1) % corners.size()];
    const double given = std::max(from.number(40), from.number(41));
    const double width = given > 0 ? given : usual;
    if (stretches.empty() || stretches.back().first != width) stretches.push_back({width, {}});
    if (width <= 0) continue;
    extend(stretches.back().second,
           own.bulge(from.point(10), corners[i].point(10), from.number(42)));
  }
  std::vector<Polygon> polygons;
  for (const auto& [width, line] : stretches) {
    if (width <= 0) continue;
    if (!is_drawable(line) || !is_drawable(Polyline{{width, 0}})) entity.reject_as_unreadable();
    Area band = stroke({&line, 1}, width / 2, Ends::kFlat);
    for_each_point(band, [&](Point& point) { point = place.at_flat(point); });
    append(polygons, std::move(band));
  }
  return polygons;
}

}  // namespace footfall::importer
