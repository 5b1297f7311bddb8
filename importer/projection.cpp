#include "importer/projection.hpp"

#include <memory>

#include "engine/base/words.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {
namespace {

constexpr double kLargestDistortion = 0.002;  // UTM and national grids stay below it
constexpr std::string_view kMapRemedy =
    "Export a smaller part, or give --scale 1 if its coordinates are really plain metres.";

using System = std::unique_ptr<void, decltype(&OSRRelease)>;

System own_system(OGRSpatialReferenceH system) {
  if (system == nullptr) reject("its coordinate system is unusable. Export it in WGS 84.");
  return {system, OSRRelease};
}

System longitude_and_latitude() {
  System system = own_system(OSRNewSpatialReference(nullptr));
  OSRSetWellKnownGeogCS(system.get(), "WGS84");
  OSRSetAxisMappingStrategy(system.get(), OAMS_TRADITIONAL_GIS_ORDER);
  return system;
}

class Transformation {
 public:
  Transformation(OGRSpatialReferenceH from, OGRSpatialReferenceH to)
      : handle_(OCTNewCoordinateTransformation(from, to), OCTDestroyCoordinateTransformation) {
    if (!handle_) reject("its coordinate system cannot be converted. Export it in WGS 84.");
  }

  Point operator()(Point point) const {
    Point moved = point;
    if (OCTTransform(handle_.get(), 1, &moved.x, &moved.y, nullptr) == 0) {
      reject("the point ({} {}) lies outside its coordinate system. {}", point.x, point.y,
             kMapRemedy);
    }
    return moved;
  }

 private:
  std::unique_ptr<void, decltype(&OCTDestroyCoordinateTransformation)> handle_;
};

bool could_be_degrees(const Box& box) {
  return box.low.x >= -180 && box.high.x <= 360 && box.low.y >= -90 && box.high.y <= 90;
}

// The system that a layer's coordinates are really in; none for plain metres.
OGRSpatialReferenceH believed_system(const MapLayer& layer, OGRSpatialReferenceH degrees,
                                     Notes& notes) {
  const Box box = bounds_of(layer.shapes);
  const char* name = layer.system == nullptr ? nullptr : OSRGetName(layer.system);
  const bool is_named = name != nullptr && !std::string_view(name).starts_with("Undefined");
  if (is_named && OSRIsGeographic(layer.system) == 0) return layer.system;
  if (is_named && could_be_degrees(box)) return layer.system;
  if (!is_named && could_be_degrees(box) && extent(box) < 0.5) {
    notes.warn("It names no coordinate system. Its numbers were taken for longitude and latitude.");
    return degrees;
  }
  notes.warn("{}, so its numbers were taken for metres. If that is wrong, give --scale.",
             is_named ? "It is not in the longitude and latitude that it claims"
                      : "It names no coordinate system");
  return nullptr;
}

// What the plan's coordinates are to be in.
System choose_target(OGRSpatialReferenceH system, const Drawing& shapes, Notes& notes) {
  const std::string name = engine::in_quotes(OSRGetName(system));
  if (OSRIsLocal(system) != 0) {
    notes.tell("Coordinates are those of the local system {}, in metres.", name);
    return own_system(OSRClone(system));
  }
  const Box box = bounds_of(shapes);
  const bool is_geographic = OSRIsGeographic(system) != 0;
  const bool straddles_date_line = is_geographic && box.high.x - box.low.x > 180;
  const Point centre = straddles_date_line ? Point{box.high.x, middle(box).y} : middle(box);
  const System degrees = longitude_and_latitude();
  const Point exact = Transformation(system, degrees.get())(centre);
  const Point origin = rounded(exact, 1e4);
  System local = longitude_and_latitude();
  OSRSetTM(local.get(), origin.y, origin.x, 1, 0, 0);
  OSRSetLinearUnits(local.get(), SRS_UL_METER, 1);

  if (!is_geographic) {
    const Transformation to_local(system, local.get());
    const double unit = OSRGetLinearUnits(system, nullptr);
    double distortion = 0;
    for (const Point step : {Point{100, 0}, Point{0, 100}, Point{70, 70}}) {
      const double walked = length(to_local(centre + step) - to_local(centre));
      distortion = std::max(distortion, std::abs(length(step) * unit / walked - 1));
    }
    if (distortion <= kLargestDistortion) {
      notes.tell("Coordinates are those of {}, {}.", name,
                 unit == 1 ? "in metres" : fmt::format("times {:.7g} to give metres", unit));
      return own_system(OSRClone(system));
    }
    notes.tell("{} distorts lengths here by {:.1f} %, which was undone.", name, 100 * distortion);
  }
  notes.tell(
      "Coordinates are metres east and north of longitude {}, latitude {} (transverse "
      "Mercator on WGS 84).",
      origin.x, origin.y);
  return local;
}

}  // namespace

Drawing project(std::vector<MapLayer> layers, Notes& notes) {
  const System degrees = longitude_and_latitude();
  System target(nullptr, OSRRelease);
  Drawing drawing;
  for (MapLayer& layer : layers) {
    if (layer.shapes.empty()) continue;
    if (OGRSpatialReferenceH system = believed_system(layer, degrees.get(), notes)) {
      if (!target) target = choose_target(system, layer.shapes, notes);
      if (OSRIsSame(system, target.get()) == 0) {
        const Transformation to_target(system, target.get());
        for (Shape& shape : layer.shapes) {
          shape.for_each_run([&](std::vector<Point>& run) {
            for (Point& point : run) point = to_target(point);
          });
        }
      }
      for (Shape& shape : layer.shapes) shape.scale(OSRGetLinearUnits(target.get(), nullptr));
    }
    std::ranges::move(layer.shapes, std::back_inserter(drawing));
  }
  if (!drawing.empty()) require_extent(bounds_of(drawing), kMapRemedy);
  return drawing;
}

}  // namespace footfall::importer
