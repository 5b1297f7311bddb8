// Reads GeoJSON, Shapefiles and GeoPackages, and projects them into metres.
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <memory>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "importer/assembly.hpp"
#include "importer/layer_names.hpp"
#include "importer/map/dataset.hpp"
#include "importer/map/indoor.hpp"

namespace footfall::importer {
namespace {

constexpr double kLargestDistortion = 0.002;  // UTM and national grids stay below it
constexpr std::string_view kMapRemedy =
    "Export a smaller part, or give --scale 1 if its coordinates are really plain metres.";

struct MapLayer {
  Drawing shapes;
  OGRSpatialReferenceH system = nullptr;  // owned by the dataset; null where it names none
};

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
OGRSpatialReferenceH actual_system(const MapLayer& layer, OGRSpatialReferenceH degrees,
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
    notes.note("Coordinates are those of the local system {}, in metres.", name);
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
      notes.note("Coordinates are those of {}, {}.", name,
                 unit == 1 ? "in metres" : fmt::format("times {:.7g} to give metres", unit));
      return own_system(OSRClone(system));
    }
    notes.note("{} distorts lengths here by {:.1f} %, which was undone.", name, 100 * distortion);
  }
  notes.note(
      "Coordinates are metres east and north of longitude {}, latitude {} (transverse "
      "Mercator on WGS 84).",
      origin.x, origin.y);
  return local;
}

// All the layers in true metres. A projected system that is true to scale at the site keeps its
// coordinates; any other is replaced by a transverse Mercator centred on the site.
Drawing project(std::vector<MapLayer> layers, Notes& notes) {
  const System degrees = longitude_and_latitude();
  System target(nullptr, OSRRelease);
  Drawing drawing;
  for (MapLayer& layer : layers) {
    if (layer.shapes.empty()) continue;
    if (OGRSpatialReferenceH system = actual_system(layer, degrees.get(), notes)) {
      if (!target) target = choose_target(system, layer.shapes, notes);
      if (OSRIsSame(system, target.get()) == 0) {
        const Transformation to_target(system, target.get());
        for (Shape& shape : layer.shapes) {
          shape.for_each_point_list([&](std::vector<Point>& run) {
            for (Point& point : run) point = to_target(point);
          });
        }
      }
      for (Shape& shape : layer.shapes) shape.scale(OSRGetLinearUnits(target.get(), nullptr));
    }
    append(drawing, std::move(layer.shapes));
  }
  if (!drawing.empty()) require_extent(bounds_of(drawing), kMapRemedy);
  return drawing;
}

// Exports of OpenStreetMap keep tags in a nested object, or as `"key"=>"value"` pairs in one field.
void unpack_tags(Shape& shape) {
  auto tags = shape.tags;
  for (const auto& [key, value] : shape.tags) {
    if (key.starts_with("tags_")) tags[key.substr(5)] = value;
    if (key != "other_tags" && key != "all_tags") continue;
    const std::vector<std::string_view> pieces = split(value, "\"");
    for (std::size_t i = 1; i + 1 < pieces.size(); ++i) {
      if (pieces[i] == "=>") tags[engine::lower_case(pieces[i - 1])] = pieces[i + 1];
    }
  }
  shape.tags = std::move(tags);
  if (shape.tags.contains("name"))
    shape.id += fmt::format(" ({})", engine::in_quotes(shape.tag("name")));
}

// A file of one layer often tells its features apart by an attribute.
std::string layer_by_attribute(const Shape& shape, const std::string& table) {
  // In OpenStreetMap `building` marks a building. In a table of rooms it only names theirs.
  const bool is_from_osm = shape.tags.contains("@id") || shape.tags.contains("osm_id") ||
                           shape.tags.contains("osm_way_id") || shape.tag("id").starts_with("way/");
  const std::string_view building = shape.tag("building");
  if (building == "yes" ||
      (is_from_osm && !building.empty() && building != "no" && building != "roof"))
    return "building";
  for (const std::string_view key : {"layer", "role", "type", "kind", "class", "category"}) {
    const std::string_view value = shape.tag(key);
    if (!value.empty() && !to_number(value)) return std::string(value);
  }
  return name_gives_role(shape.tag("name")) && split(shape.tag("name"), " ").size() == 1
             ? std::string(shape.tag("name"))
             : table;
}

Dataset open_map(MapFormat format, const std::filesystem::path& file, Notes& notes) {
  if (format == MapFormat::kGeoJson) {
    return {"GeoJSON", engine::read_text_file(file, engine::kLargestSceneText), ".geojson"};
  }
  if (format == MapFormat::kGeoPackage) return {"GPKG", file};
  const auto has_side_file = [&](const char* lower, const char* upper) {
    return is_regular_file(std::filesystem::path(file).replace_extension(lower)) ||
           is_regular_file(std::filesystem::path(file).replace_extension(upper));
  };
  if (!has_side_file(".shx", ".SHX")) {
    reject("its .shx file is missing. Copy the .shx, .dbf and .prj files along with it.");
  }
  if (!has_side_file(".dbf", ".DBF")) {
    notes.warn("Its .dbf file is missing, so any layers and levels are lost. Copy that too.");
  }
  return {"ESRI Shapefile", file};
}

}  // namespace

Plan read_map(MapFormat format, const Request& request, Notes& notes) {
  Dataset dataset = open_map(format, request.plan, notes);
  const std::vector<OGRLayerH> tables = dataset.layers();
  std::vector<MapLayer> layers;
  for (OGRLayerH table : tables) {
    const std::string name =
        format == MapFormat::kGeoJson ? request.plan.stem().string() : OGR_L_GetName(table);
    MapLayer& layer =
        layers.emplace_back(MapLayer{dataset.read(table), OGR_L_GetSpatialRef(table)});
    for (Shape& shape : layer.shapes) {
      unpack_tags(shape);
      // A lone table is the plan, even if its file is called "exits".
      const bool is_lone = tables.size() == 1;
      const bool keeps_name = !is_lone || (name_gives_role(name) && shape.polygons.empty());
      shape.layer = keeps_name ? name : layer_by_attribute(shape, "features");
    }
  }
  for (const std::string& feature : dataset.shapeless()) {
    notes.warn("Skipped {}, whose geometry is missing or malformed.", feature);
  }
  Drawing drawing;
  if (request.scale) {
    notes.note("With --scale, any coordinate system was ignored.");
    for (MapLayer& layer : layers) append(drawing, std::move(layer.shapes));
    for (Shape& shape : drawing) shape.scale(*request.scale);
    if (!drawing.empty()) require_extent(bounds_of(drawing), "Check --scale.");
  } else {
    drawing = project(std::move(layers), notes);
  }
  if (is_indoor_map(drawing)) return assemble_indoors(std::move(drawing), request, notes);

  const bool has_areas =
      std::ranges::any_of(drawing, [](const Shape& shape) { return !shape.polygons.empty(); });
  const Roles roles =
      choose_layers(drawing, {}, has_areas ? Role::kWalkable : Role::kWalls, request, notes);
  // Among areas, an open line is more often a route or a border than a wall.
  for (Shape& shape : drawing) {
    if (!has_areas || roles.at(shape.layer) != Role::kWalkable || name_gives_role(shape.layer))
      continue;
    if (std::erase_if(shape.lines,
                      [](const Polyline& line) { return line.front() != line.back(); }) > 0) {
      notes.warn("Skipped the line of {}. If it is a wall, put it on a layer of those.",
                 shape.place());
    }
  }
  return assemble(drawing, roles, notes);
}

}  // namespace footfall::importer
