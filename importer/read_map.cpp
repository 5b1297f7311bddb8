#include <ogr_api.h>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/scene/limits.hpp"
#include "importer/assembly.hpp"
#include "importer/dataset.hpp"
#include "importer/indoor.hpp"
#include "importer/projection.hpp"
#include "importer/readers.hpp"

namespace footfall::importer {
namespace {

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
  // As OpenStreetMap tags one. In a table of rooms, the attribute names the building instead.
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
  return is_telling(shape.tag("name")) && split(shape.tag("name"), " ").size() == 1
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
      const bool keeps_name = !is_lone || (is_telling(name) && shape.polygons.empty());
      shape.layer = keeps_name ? name : layer_by_attribute(shape, "features");
    }
  }
  for (const std::string& feature : dataset.shapeless()) {
    notes.warn("Skipped {}, whose geometry is missing or malformed.", feature);
  }
  Drawing drawing;
  if (request.scale) {
    notes.tell("With --scale, any coordinate system was ignored.");
    for (MapLayer& layer : layers) std::ranges::move(layer.shapes, std::back_inserter(drawing));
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
    if (!has_areas || roles.at(shape.layer) != Role::kWalkable || is_telling(shape.layer)) continue;
    if (std::erase_if(shape.lines,
                      [](const Polyline& line) { return line.front() != line.back(); }) > 0) {
      notes.warn("Skipped the line of {}. If it is a wall, put it on a layer of those.",
                 shape.place());
    }
  }
  return assemble(drawing, roles, notes);
}

}  // namespace footfall::importer
