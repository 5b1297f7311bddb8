// Picks the reader for a file's format, and reads the simplest format, WKT.
#include <array>
#include <fstream>
#include <utility>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/limits.hpp"
#include "importer/assembly.hpp"
#include "importer/map/dataset.hpp"

namespace footfall::importer {
namespace {

constexpr std::string_view kWktScaleRemedy =
    "If it is not in metres, give --scale, as in --scale mm.";

// What a scene would refuse may still be repairable, or be walls drawn as lines.
Plan repair_wkt(Shape shape, double scale, Notes& notes) {
  shape.scale(scale);
  require_extent(shape.bounds(), kWktScaleRemedy);
  for (const Polygon& polygon : shape.polygons) {
    for (const Ring& ring : polygon) {
      if (ring.empty() || ring.front() == ring.back()) continue;
      notes.warn("Closed the ring that is open from {} to {}.", point_text(ring.back()),
                 point_text(ring[0]));
    }
  }
  Shape walls;
  walls.layer = "lines";
  walls.lines = std::exchange(shape.lines, {});
  if (!walls.lines.empty()) notes.note("Took {} for walls.", counted(walls.lines.size(), "line"));
  if (!shape.points.empty()) notes.note("Skipped {}.", counted(shape.points.size(), "point"));
  return assemble({shape, walls}, {{shape.layer, Role::kWalkable}, {walls.layer, Role::kWalls}},
                  notes);
}

Plan read_wkt(const Request& request, Notes& notes) {
  requested_roles({}, request);
  const std::string text = engine::read_text_file(request.plan, engine::kLargestSceneText);
  require_vertices(static_cast<double>(std::ranges::count(text, ',')));
  const double scale = request.scale.value_or(1);
  if (!request.scale) notes.note("Coordinates were taken to be metres.");
  Plan plan;
  try {
    plan.storeys.push_back({.ground = engine::read_area(text, scale)});
  } catch (const engine::WktError& error) {
    std::optional<Shape> shape = parse_lenient_wkt(text);
    if (!shape || (shape->polygons.empty() && shape->lines.empty())) {
      reject("line {}: {}.", error.line(), error.what());
    }
    return repair_wkt(std::move(*shape), scale, notes);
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

struct ForeignFormat {
  std::string_view extensions;
  std::string_view signature;
  std::string_view what;
  std::string_view remedy;
};

constexpr std::string_view kSavePng = "Save it as PNG, and give --scale.";

constexpr std::array<ForeignFormat, 17> kForeignFormats{{
    {"", "AutoCAD Binary DXF", "a binary DXF", "Save it as ASCII DXF."},
    {".dwg", "AC10", "a DWG drawing", "Save it as ASCII DXF from your CAD program."},
    {".ifcxml .ifcx .ifcjson", "", "IFC as XML or JSON", "Export it as an .ifc file."},
    {".rvt .skp .dgn .pln .3dm .obj .fbx .stp .step", "", "a CAD program's own file",
     "Export the model as IFC, or each storey's plan as DXF."},
    {".pdf", "%PDF", "a PDF",
     "Ask for the drawing as DXF, or save the page as PNG and give --scale."},
    {".svg", "", "an SVG picture", "Save it as DXF, or as PNG and give --scale."},
    {".jpg .jpeg", "\xFF\xD8\xFF", "a JPEG picture", kSavePng},
    {".tif .tiff .bmp .gif .webp .pgm", "GIF8", "a picture other than PNG", kSavePng},
    {".yaml .yml", "", "YAML", "Import the picture or the drawing that it describes."},
    {".osm .pbf", "", "raw OpenStreetMap data", "Export it as GeoJSON."},
    {".kml .kmz .gml .vrt .topojson", "", "a kind of map", "Export it as GeoJSON or GeoPackage."},
    {".zip .7z .tar", "PK\x03\x04", "an archive", "Unpack it, and name the plan in it."},
    {".gz", "\x1F\x8B", "a compressed file", "Unpack it first."},
    {".shx .dbf .prj .cpg", "", "a side file of a Shapefile", "Name the .shp file."},
    {".toml", "", "a scene", "Use \"footfall run\" on it."},
    {".map", "", "a grid map", "A scene's floor reads it as it is, with file = \"NAME.map\"."},
    {"", "version https://git-lfs", "a Git LFS pointer", "Fetch the file with \"git lfs pull\"."},
}};

std::string first_bytes(const std::filesystem::path& file) {
  const std::string name = file.string();
  if (name.find("://") != std::string::npos || name.starts_with("/vsi")) {
    reject("only local files are read. Download or unpack it first.");
  }
  std::error_code error;
  if (!is_regular_file(file, error) || file_size(file, error) > engine::kLargestSceneText) {
    engine::read_text_file(file, engine::kLargestSceneText);  // which says what is amiss
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) reject("it cannot be read. Check its permissions.");
  std::string head(4096, '\0');
  stream.read(head.data(), static_cast<std::streamsize>(head.size()));
  head.resize(static_cast<std::size_t>(stream.gcount()));
  if (head.empty()) reject("the file is empty. Export or copy it again.");
  return head;
}

}  // namespace

Plan read_plan(const Request& request, Notes& notes) {
  const std::string head = first_bytes(request.plan);
  if (head.starts_with("\x89PNG")) return read_picture(request, notes);
  if (head.starts_with("SQLite format 3")) return read_map(MapFormat::kGeoPackage, request, notes);

  const std::string extension = engine::lower_case(request.plan.extension().string());
  const auto is_among = [&](std::string_view extensions) {
    return is_one_of(extension, extensions);
  };
  if (is_among(".ifczip") || (head.starts_with("ISO-10303-21") && !is_among(".stp .step"))) {
    return read_ifc(request, notes);
  }
  for (const ForeignFormat& format : kForeignFormats) {
    if (is_among(format.extensions) ||
        (!format.signature.empty() && head.starts_with(format.signature))) {
      reject("this is {}, which cannot be imported. {}", format.what, format.remedy);
    }
  }
  const std::string lower = engine::lower_case(head);
  const auto mentions = [&](std::string_view word) {
    return lower.find(word) != std::string::npos;
  };
  if (is_among(".ifc")) return read_ifc(request, notes);
  if (is_among(".dxf")) return read_dxf(request, notes);
  if (is_among(".png")) return read_picture(request, notes);
  if (is_among(".shp")) return read_map(MapFormat::kShapefile, request, notes);
  if (is_among(".gpkg")) return read_map(MapFormat::kGeoPackage, request, notes);
  if (is_among(".scenario") ||
      (is_among(".json") && (mentions("vadere") || mentions("\"topography\"")))) {
    return read_vadere(request, notes);
  }
  if (is_among(".geojson .json")) return read_map(MapFormat::kGeoJson, request, notes);
  if (is_among(".wkt .txt")) return read_wkt(request, notes);
  reject(
      "files of this kind cannot be imported. Give an .ifc, .dxf, .geojson, .shp, .gpkg, .png, "
      ".scenario or .wkt file.");
}

}  // namespace footfall::importer
