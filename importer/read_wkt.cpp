#include "engine/base/text_file.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/limits.hpp"
#include "importer/assembly.hpp"
#include "importer/dataset.hpp"
#include "importer/readers.hpp"

namespace footfall::importer {
namespace {

constexpr std::string_view kWktScaleRemedy =
    "If it is not in metres, give --scale, as in --scale mm.";

// What a scene would refuse may still be repairable, or be walls drawn as lines.
Plan salvage_wkt(Shape shape, double scale, Notes& notes) {
  shape.scale(scale);
  require_extent(shape.bounds(), kWktScaleRemedy);
  for (const Polygon& polygon : shape.polygons) {
    for (const Ring& ring : polygon) {
      if (ring.empty() || ring.front() == ring.back()) continue;
      notes.warn("Closed the ring that is open from {} to {}.", spot(ring.back()), spot(ring[0]));
    }
  }
  Shape walls;
  walls.layer = "lines";
  walls.lines = std::exchange(shape.lines, {});
  if (!walls.lines.empty()) notes.tell("Took {} for walls.", several(walls.lines.size(), "line"));
  if (!shape.points.empty()) notes.tell("Skipped {}.", several(shape.points.size(), "point"));
  return assemble({shape, walls}, {{shape.layer, Role::kWalkable}, {walls.layer, Role::kWalls}},
                  notes);
}

}  // namespace

Plan read_wkt(const Request& request, Notes& notes) {
  requested_roles({}, request);
  const std::string text = engine::read_text_file(request.plan, engine::kLargestSceneText);
  require_vertices(static_cast<double>(std::ranges::count(text, ',')));
  const double scale = request.scale.value_or(1);
  if (!request.scale) notes.tell("Coordinates were taken to be metres.");
  Plan plan;
  try {
    plan.storeys.push_back({.ground = engine::read_area(text, scale)});
  } catch (const engine::WktError& error) {
    std::optional<Shape> shape = parse_lenient_wkt(text);
    if (!shape || (shape->polygons.empty() && shape->lines.empty())) {
      reject("line {}: {}.", error.line(), error.what());
    }
    return salvage_wkt(std::move(*shape), scale, notes);
  }
  if (plan.storeys[0].ground.empty()) return plan;
  const Box box = bounds(plan.storeys[0].ground);
  require_extent(box, kWktScaleRemedy);
  if (!request.scale && extent(box) < 0.5) {
    reject(
        "it is {:.2g} units across. For longitude and latitude, export it as GeoJSON; for "
        "other units, give --scale.",
        extent(box));
  }
  if (!request.scale && extent(box) > 5000) {
    notes.warn("The plan is {:.1f} km across. {}", extent(box) / 1000, kWktScaleRemedy);
  }
  return plan;
}

}  // namespace footfall::importer
