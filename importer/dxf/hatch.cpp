// Turns a hatch's boundary paths into polygons.
#include "importer/dxf/model.hpp"
#include "importer/plan.hpp"
#include "importer/repair.hpp"

namespace footfall::importer {
namespace {

// Flags of a boundary path, in code 92.
constexpr int kIsPolylinePath = 2;
constexpr int kIsTextBox = 8;

// Kinds of edge, in code 72.
constexpr int kLineEdge = 1;
constexpr int kArcEdge = 2;
constexpr int kEllipseEdge = 3;
constexpr int kSplineEdge = 4;

// Styles, in code 75. With neither, islands are filled and left by turns.
constexpr int kOutermostStyle = 1;
constexpr int kSolidStyle = 2;

Polyline draw_round_edge(Groups edge, const Pen& pen) {
  const bool is_circular = edge.integer(72) == kArcEdge;
  const Vector3 major = is_circular ? Vector3{edge.number(40), 0, 0} : edge.vector(11);
  const double ratio = is_circular ? 1 : edge.number(40, 1);
  // An ellipse's ends are given as true angles here, and a clockwise edge measures them clockwise.
  const auto parameter = [&](int code) {
    const double angle = radians(edge.number(code));
    const double bent = std::atan2(std::sin(angle), std::cos(angle) * std::abs(ratio));
    return angle + std::remainder(bent - angle, radians(360));
  };
  const Vector3 minor = Vector3{-major.y, major.x, 0} * (edge.integer(73, 1) == 0 ? -ratio : ratio);
  return pen.arc(edge.vector(10), major, minor, parameter(50),
                 sweep_between(parameter(50), parameter(51)));
}

Polyline draw_edge(Groups edge, const Record& hatch, const Pen& pen) {
  const int kind = edge.integer(72);
  if (kind == kLineEdge) return pen.bulge(edge.point(10), edge.point(11), 0);
  if (kind == kArcEdge || kind == kEllipseEdge) return draw_round_edge(edge, pen);
  if (kind != kSplineEdge) hatch.reject_as_unreadable();
  return draw_spline(edge, false, hatch, pen);
}

// Some programs write the edges in any order and direction.
Polyline chain_edges(std::vector<Polyline> edges) {
  Polyline loop;
  for (auto next = edges.begin(); next != edges.end(); ++next) {
    if (!loop.empty()) {
      const auto gap = [&](const Polyline& edge) {
        return std::min(length(edge.front() - loop.back()), length(edge.back() - loop.back()));
      };
      if (gap(*next) > 1e-6)
        std::iter_swap(next, std::ranges::min_element(next, edges.end(), {}, gap));
      if (length(next->front() - loop.back()) > gap(*next)) std::ranges::reverse(*next);
    }
    extend(loop, *next);
  }
  return loop;
}

Polyline draw_path(Groups path, const Record& hatch, const Pen& pen) {
  if (path.has_flag(92, kIsPolylinePath)) return draw_corners(path.runs(10), true, pen);
  std::vector<Polyline> edges;
  double vertices = 0;
  for (const Groups edge : path.runs(72)) {
    edges.push_back(draw_edge(edge, hatch, pen));
    require_vertices(vertices += static_cast<double>(edges.back().size()));
  }
  return chain_edges(std::move(edges));
}

}  // namespace

std::vector<Polygon> draw_hatch(const Record& hatch, const Pen& pen) {
  // The pattern and the seed points follow the paths, and use the same codes.
  const Groups groups = hatch.groups().before(75).before(98);
  const Pen own = pen.within(hatch.plane() * translation({0, 0, groups.number(30)}));
  std::vector<Ring> loops;
  double vertices = 0;
  for (const Groups path : groups.runs(92)) {
    if (path.has_flag(92, kIsTextBox)) continue;
    Ring loop = draw_path(path, hatch, own);
    if (!is_drawable(loop)) hatch.reject_as_unreadable();
    require_vertices(vertices += static_cast<double>(loop.size()));
    if (loop.size() > 2) loops.push_back(std::move(loop));
  }
  if (loops.empty()) return {};
  const int style = hatch.groups().integer(75);
  return nest_rings(std::move(loops), style == kSolidStyle       ? 0
                                      : style == kOutermostStyle ? 1
                                                                 : kAnyDepth);
}

}  // namespace footfall::importer
