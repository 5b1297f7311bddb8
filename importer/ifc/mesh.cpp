// Slices meshes. Edges that two triangles share cancel, so GEOS sees only outlines.
#include "importer/ifc/mesh.hpp"

#include <map>

namespace footfall::importer::ifc {
namespace {

using Corners = std::array<Vertex, 3>;

constexpr double kGentlestSlope = 1.0 / 30;  // falls for drainage are level ground
constexpr double kTerraceHeight = 0.1;       // m
// Keeps a cut off the round heights at which faces lie (m).
constexpr double kOffRound = 1.37e-4;

// A triangle's normal, whose length is twice its area.
Vertex normal_of(const Corners& corners) {
  const Point a = corners[1].at - corners[0].at;
  const Point b = corners[2].at - corners[0].at;
  const double a_rise = corners[1].z - corners[0].z;
  const double b_rise = corners[2].z - corners[0].z;
  return {{a.y * b_rise - a_rise * b.y, a_rise * b.x - a.x * b_rise}, cross(a, b)};
}

template <typename Visit>
void for_each_triangle(const Mesh& mesh, Visit visit) {
  for (const auto& [a, b, c] : mesh.triangles) {
    visit(Corners{mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
  }
}

// The same point whichever way the edge runs, so that neighbours' cuts meet.
Point at_height(Vertex a, Vertex b, double z) {
  if (a.z > b.z) std::swap(a, b);
  return a.at + (b.at - a.at) * ((z - a.z) / (b.z - a.z));
}

// Adds the outline of the part of a triangle between two heights.
void add_between(const Corners& corners, double low, double high, std::vector<Segment>& edges) {
  std::array<Point, 9> ring;
  std::size_t count = 0;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Vertex from = corners[corner];
    const Vertex to = corners[(corner + 1) % 3];
    if (from.z >= low && from.z < high) ring[count++] = from.at;
    for (const double z : from.z < to.z ? std::array{low, high} : std::array{high, low}) {
      if ((from.z < z) != (to.z < z)) ring[count++] = at_height(from, to, z);
    }
  }
  for (std::size_t i = 0; i < count; ++i) edges.push_back({ring[i], ring[(i + 1) % count]});
}

// Adds where a triangle passes a height, with the solid to the left.
void add_section(const Corners& corners, double z, std::vector<Segment>& edges) {
  Segment cut;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Vertex from = corners[corner];
    const Vertex to = corners[(corner + 1) % 3];
    if ((from.z < z) != (to.z < z)) (from.z < z ? cut.b : cut.a) = at_height(from, to, z);
  }
  if (cut.a != cut.b) edges.push_back(cut);
}

void add_faces(double z, const std::vector<Segment>& edges, std::vector<Face>& faces) {
  for (Polygon& polygon : filled(edges)) faces.push_back({z, {std::move(polygon)}});
}

}  // namespace

void finish_mesh(Mesh& mesh) {
  mesh.bottom = mesh.top = mesh.vertices.front().z;
  for (const Vertex& vertex : mesh.vertices) {
    mesh.box.add(vertex.at);
    mesh.bottom = std::min(mesh.bottom, vertex.z);
    mesh.top = std::max(mesh.top, vertex.z);
  }
  // Measured from a metre down, so that a flat sheet comes to face up.
  double volume = 0;
  for_each_triangle(mesh, [&](const Corners& corners) {
    const double height = (corners[0].z + corners[1].z + corners[2].z) / 3 - mesh.bottom + 1;
    volume += normal_of(corners).z * height;
  });
  if (volume >= 0) return;
  for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
}

Area silhouette(const Mesh& mesh, double low, double high) {
  low += kOffRound;
  high -= kOffRound;
  if (mesh.top < low || mesh.bottom > high) return {};
  // Going up through the solid, one either comes out of an upper side or reaches `high`.
  std::vector<Segment> edges;
  for_each_triangle(mesh, [&](const Corners& corners) {
    if (normal_of(corners).z > 1e-9) add_between(corners, low, high, edges);
    add_section(corners, high, edges);
  });
  if (Area solid = filled(edges); !solid.empty()) return solid;

  edges.clear();
  for_each_triangle(mesh, [&](const Corners& corners) { add_between(corners, low, high, edges); });
  std::vector<Polyline> lines;
  for (const Segment& edge : edges) {
    if (length(edge) > 1e-3) lines.push_back({edge.a, edge.b});
  }
  return stroke(lines, 0.01);
}

std::vector<Face> level_faces(const Mesh& mesh) {
  std::map<double, std::vector<Segment>> by_height;
  for_each_triangle(mesh, [&](const Corners& corners) {
    const Vertex normal = normal_of(corners);
    if (length(normal.at) >= normal.z * kGentlestSlope) return;
    const double z = (corners[0].z + corners[1].z + corners[2].z) / 3;
    auto near = by_height.lower_bound(z - 0.01);
    if (near == by_height.end() || near->first > z + 0.01) near = by_height.try_emplace(z).first;
    add_between(corners, mesh.bottom - 1, mesh.top + 1, near->second);
  });
  std::vector<Face> faces;
  for (const auto& [z, edges] : by_height) add_faces(z, edges, faces);
  return faces;
}

std::vector<Face> terraces(const Mesh& mesh, double steepest) {
  std::vector<Corners> slopes;
  double foot = mesh.top;
  double head = mesh.bottom;
  for_each_triangle(mesh, [&](const Corners& corners) {
    const Vertex normal = normal_of(corners);
    const double tilt = length(normal.at);
    if (normal.z <= 1e-9 || tilt < normal.z * kGentlestSlope || tilt > normal.z * steepest) return;
    slopes.push_back(corners);
    foot = std::min({foot, corners[0].z, corners[1].z, corners[2].z});
    head = std::max({head, corners[0].z, corners[1].z, corners[2].z});
  });
  if (slopes.empty()) return {};
  foot -= kOffRound;
  head += kOffRound;
  // At least three, as a flight's direction is told from its terraces.
  const double count = std::max(3.0, std::round((head - foot) / kTerraceHeight));
  const double height = (head - foot) / count;
  std::map<int, std::vector<Segment>> by_terrace;
  for (const Corners& corners : slopes) {
    const auto [low, high] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    for (auto terrace = static_cast<int>((low - foot) / height); foot + terrace * height <= high;
         ++terrace) {
      add_between(corners, foot + terrace * height, foot + (terrace + 1) * height,
                  by_terrace[terrace]);
    }
  }
  std::vector<Face> faces;
  for (const auto& [terrace, edges] : by_terrace) {
    add_faces(foot + (terrace + 0.5) * height, edges, faces);
  }
  return faces;
}

Oblong oblong_round(std::span<const Point> points) {
  constexpr double kThinnest = 1e-3;
  // Doubled a hair apart, since points in line have no hull.
  Ring ring;
  for (const Point point : points) {
    ring.insert(ring.end(), {point, point + Point{1e-6, 0}, point + Point{0, 1e-6}});
  }
  const Area hull = convex_hull({{ring}});
  Oblong best{centred(points.front(), {1, 0}, kThinnest), kThinnest};
  double least = std::numeric_limits<double>::infinity();
  for_each_edge(hull, [&](const Segment& edge) {
    const Point along = unit_along(edge);
    Box box;
    for (const Point point : hull[0][0]) {
      box.add({dot(along, point - edge.a), cross(along, point - edge.a)});
    }
    const Point size = box.high - box.low;
    if (size.x * size.y >= least) return;
    least = size.x * size.y;
    const Point centre = edge.a + along * middle(box).x + left_of(edge) * middle(box).y;
    best = {centred(centre, along, std::max(size.x, kThinnest)), std::max(size.y, kThinnest)};
  });
  return best.width > length(best.axis) ? best.turned() : best;
}

Oblong oblong_round(const Mesh& mesh) {
  std::vector<Point> points;
  points.reserve(mesh.vertices.size());
  for (const Vertex& vertex : mesh.vertices) points.push_back(vertex.at);
  return oblong_round(points);
}

}  // namespace footfall::importer::ifc
