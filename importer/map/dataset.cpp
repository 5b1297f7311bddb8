// Sets GDAL up, and turns its features into shapes.
#include "importer/map/dataset.hpp"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_vsi.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <array>
#include <memory>

#include "engine/base/words.hpp"
#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {
namespace {

struct GdalErrors {
  std::string first_failure;
  std::string wanted_address;
};

GdalErrors& gdal_errors() {
  static GdalErrors kept;
  return kept;
}

void keep_error(CPLErr severity, CPLErrorNum /*number*/, const char* message) {
  if (severity >= CE_Failure && gdal_errors().first_failure.empty()) {
    gdal_errors().first_failure = message;
  }
}

CPLHTTPResult* refuse_fetch(const char* address, CSLConstList /*options*/, GDALProgressFunc,
                            void* /*progress*/, CPLHTTPFetchWriteFunc, void* /*writer*/,
                            void* /*user*/) {
  gdal_errors().wanted_address = address;
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  return result;
}

using OwnedGeometry = std::unique_ptr<void, decltype(&OGR_G_DestroyGeometry)>;

Polyline points_of(OGRGeometryH geometry) {
  Polyline points(static_cast<std::size_t>(OGR_G_GetPointCount(geometry)));
  if (points.empty()) return points;
  OGR_G_GetPoints(geometry, &points[0].x, sizeof(Point), &points[0].y, sizeof(Point), nullptr, 0);
  return points;
}

void add_geometry(OGRGeometryH geometry, Shape& shape) {
  if (geometry == nullptr || OGR_G_IsEmpty(geometry) != 0) return;
  const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
  if (type == wkbPoint) {
    shape.points.push_back({OGR_G_GetX(geometry, 0), OGR_G_GetY(geometry, 0)});
  } else if (type == wkbLineString) {
    shape.lines.push_back(points_of(geometry));
  } else if (type == wkbPolygon || type == wkbTriangle) {
    Polygon& polygon = shape.polygons.emplace_back();
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); ++i) {
      polygon.push_back(points_of(OGR_G_GetGeometryRef(geometry, i)));
    }
  } else if (OGR_GT_IsNonLinear(type) != 0) {
    const OwnedGeometry linear(OGR_G_GetLinearGeometry(geometry, 0, nullptr),
                               OGR_G_DestroyGeometry);
    add_geometry(linear.get(), shape);
  } else {
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); ++i) {
      add_geometry(OGR_G_GetGeometryRef(geometry, i), shape);
    }
  }
}

// Rejects those that are not finite.
double count_vertices(Shape& shape) {
  double count = 0;
  shape.for_each_point_list([&](const std::vector<Point>& run) {
    count += static_cast<double>(run.size());
    for (const Point point : run) {
      if (std::isfinite(point.x) && std::isfinite(point.y)) continue;
      reject("{} has a coordinate that is no number. Correct or delete it.", shape.id);
    }
  });
  return count;
}

void add_fields(OGRFeatureH feature, Shape& shape) {
  for (int i = 0; i < OGR_F_GetFieldCount(feature); ++i) {
    if (OGR_F_IsFieldSetAndNotNull(feature, i) == 0) continue;
    OGRFieldDefnH field = OGR_F_GetFieldDefnRef(feature, i);
    std::string value = OGR_F_GetFieldAsString(feature, i);
    if (const OGRFieldType type = OGR_Fld_GetType(field);
        type == OFTIntegerList || type == OFTRealList || type == OFTStringList) {
      const std::size_t colon = value.find(':');  // as in "(2:0,1)"
      value = value.substr(colon + 1, value.size() - colon - 2);
    }
    // A column's own format pads 12 to "12.000", which would read as twelve thousand.
    if (OGR_Fld_GetType(field) == OFTReal) {
      value = fmt::format("{}", OGR_F_GetFieldAsDouble(feature, i));
    }
    if (CPLIsUTF8(value.c_str(), -1) == 0) {
      reject(
          "attribute {} of {} is not UTF-8, and the file declares no other encoding. Save it as "
          "UTF-8, or name a Shapefile's code page in a .cpg file beside it.",
          i + 1, shape.id);
    }
    if (!value.empty()) shape.tags[engine::lower_case(OGR_Fld_GetNameRef(field))] = value;
  }
}

// Sets GDAL up, once, so that it prints nothing and cannot reach a network.
void start_gdal() {
  if (GDALGetDriverCount() > 0) return;
  CPLSetErrorHandler(keep_error);
  CPLHTTPSetFetchCallback(refuse_fetch, nullptr);
  OSRSetPROJEnableNetwork(0);
  constexpr std::array<std::pair<const char*, const char*>, 5> kSettings{{
      {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
      {"GDAL_DRIVER_PATH", "disable"},
      {"GDAL_PAM_ENABLED", "NO"},
      {"OGR_ARC_STEPSIZE", "3"},
      {"OGR_GEOJSON_MAX_OBJ_SIZE", "1000"},
  }};
  for (const auto& [key, value] : kSettings) CPLSetConfigOption(key, value);
  GDALAllRegister();
}

}  // namespace

Dataset::Dataset(const char* driver, const std::filesystem::path& file) : driver_(driver) {
  // GDAL gives a meaning to prefixes, which an absolute path cannot have, save for this one.
  const std::string name = std::filesystem::absolute(file).string();
  if (name.starts_with("/vsi")) reject("GDAL reserves paths that begin with /vsi. Move the file.");
  open(name);
}

Dataset::Dataset(const char* driver, std::string text, std::string_view extension)
    : driver_(driver),
      text_(std::move(text)),
      name_in_memory_(fmt::format("/vsimem/plan{}", extension)) {
  VSIFCloseL(VSIFileFromMemBuffer(name_in_memory_.c_str(), reinterpret_cast<GByte*>(text_.data()),
                                  text_.size(), 0));
  open(name_in_memory_);
}

Dataset::~Dataset() {
  GDALClose(handle_);
  if (!name_in_memory_.empty()) VSIUnlink(name_in_memory_.c_str());
}

void Dataset::open(const std::string& name) {
  start_gdal();
  gdal_errors() = {};
  const std::array<const char*, 2> drivers{driver_, nullptr};
  const std::array<const char*, 3> json{"FLATTEN_NESTED_ATTRIBUTES=YES", "DATE_AS_STRING=YES",
                                        nullptr};
  handle_ = GDALOpenEx(name.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY, drivers.data(),
                       std::string_view(driver_) == "GeoJSON" ? json.data() : nullptr, nullptr);
  if (handle_ != nullptr) return;
  reject_failure();
  reject("it is not a {} file, or it is cut short. Export it again.", driver_);
}

void Dataset::reject_failure() const {
  if (!gdal_errors().wanted_address.empty()) {
    reject(
        "it refers to {}, and nothing is fetched from a network. Export it with its coordinate "
        "system named by an EPSG code.",
        engine::in_quotes(gdal_errors().wanted_address));
  }
  if (gdal_errors().first_failure.empty()) return;
  reject("it is damaged or cut short; the {} reader says \"{}\". Export or copy it again.", driver_,
         engine::excerpt(gdal_errors().first_failure, 200));
}

std::vector<OGRLayerH> Dataset::layers() const {
  std::vector<OGRLayerH> all(static_cast<std::size_t>(GDALDatasetGetLayerCount(handle_)));
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i] = GDALDatasetGetLayer(handle_, static_cast<int>(i));
  }
  reject_failure();
  return all;
}

Drawing Dataset::read(OGRLayerH layer) {
  using Feature = std::unique_ptr<void, decltype(&OGR_F_Destroy)>;
  Drawing drawing;
  std::size_t number = 0;
  while (const Feature feature{OGR_L_GetNextFeature(layer), OGR_F_Destroy}) {
    Shape shape;
    shape.id = fmt::format("feature {}", ++number);
    add_geometry(OGR_F_GetGeometryRef(feature.get()), shape);
    const double count = count_vertices(shape);
    // An empty feature counts too, as a view in a database may give them without end.
    require_vertices(vertices_ += std::max(count, 1.0));
    if (count == 0) {
      if (OGR_L_GetGeomType(layer) != wkbNone) shapeless_.push_back(shape.id);
      continue;
    }
    add_fields(feature.get(), shape);
    drawing.push_back(std::move(shape));
  }
  reject_failure();
  return drawing;
}

std::optional<Shape> parse_lenient_wkt(std::string text) {
  start_gdal();
  char* rest = text.data();
  OGRGeometryH parsed = nullptr;
  if (OGR_G_CreateFromWkt(&rest, nullptr, &parsed) != OGRERR_NONE) return std::nullopt;
  const OwnedGeometry geometry(parsed, OGR_G_DestroyGeometry);
  // A forgotten comma reads as further dimensions.
  if (OGR_G_CoordinateDimension(parsed) != 2 || !engine::trim(rest).empty()) return std::nullopt;
  Shape shape;
  shape.id = "the geometry";
  add_geometry(parsed, shape);
  require_vertices(count_vertices(shape));
  return shape;
}

}  // namespace footfall::importer
