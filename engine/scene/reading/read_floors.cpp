// Reads floors, and counts a scene's vertices before any shape is built.
#include <fmt/format.h>

#include "engine/base/memory.hpp"
#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/shapes.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/map_file.hpp"
#include "engine/scene/reading/read_entries.hpp"
#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {
namespace {

constexpr double kSmallestScale = 1e-6;
constexpr double kLargestScale = 1e4;
constexpr double kFarthestElevation = 1e4;
constexpr double kBytesPerTracedCell = 5;

bool is_floor_file(std::string_view extension) {
  return extension == ".wkt" || extension == ".txt" || extension == ".map";
}

double across(const Box& box) { return std::max(box.high.x - box.low.x, box.high.y - box.low.y); }

class FloorReader {
 public:
  explicit FloorReader(SceneDraft& draft) : draft_(draft) {}

  Floor read(const Field& entry) {
    Floor floor{.name = entry.name(), .place = entry.place(), .walkable = {}};
    floor.elevation = entry.number_or("elevation", 0, -kFarthestElevation, kFarthestElevation, "m");
    const Field source = entry.require_one_of({"walkable", "file"});
    const auto scale = entry.find("scale");
    const double metres_per_unit =
        scale ? scale->number(kSmallestScale, kLargestScale, "m per unit of the file") : 1;
    if (source.value().key == "file") {
      floor.walkable = read_file(source, metres_per_unit);
    } else {
      if (scale && metres_per_unit != 1) {
        draft_.warn(*scale, "has no effect, as it applies only to a \"file\"; remove it");
      }
      floor.walkable = draft_.read_area(source);
    }
    if (floor.walkable.empty()) source.fail("holds no walkable ground; draw at least one polygon");
    check_extent(source, bounds(floor.walkable));
    if (const auto obstacles = entry.find("obstacles")) cut_out(*obstacles, floor.walkable);
    return floor;
  }

 private:
  Area read_file(const Field& file, double scale) {
    const std::filesystem::path path = draft_.locate(file);
    const std::string extension = lower_case(path.extension().string());
    if (std::error_code ignored; is_regular_file(path, ignored) && !is_floor_file(extension)) {
      file.fail(
          "this kind of file is not supported; give WKT in a .wkt file, or a Moving AI .map, or "
          "use `footfall import`");
    }
    const std::string text =
        read_named_file(file, [&] { return read_text_file(path, kLargestSceneText); });
    if (extension == ".map") {
      return trace(file, read_named_file(file, [&] { return parse_map(text, path.string()); }),
                   scale);
    }
    draft_.count_vertices(file, wkt_vertices(text));
    try {
      return read_area(text, scale);
    } catch (const WktError& error) {
      throw InputError(
          fmt::format("{}: {}:{}: {}", file.place(), path.string(), error.line(), error.what()));
    }
  }

  Area trace(const Field& file, const Grid& grid, double scale) {
    const OutlineSize size = measure_outline(grid, scale);
    if (size.vertices == 0) file.fail("has no open cell; mark walkable ground with dots");
    draft_.count_vertices(file, size.vertices);
    check_extent(file, size.bounds);
    require_memory(kBytesPerTracedCell * static_cast<double>(grid.open.size()),
                   file.subject() + ": tracing the map", "use larger cells");
    return trace_outline(grid, scale);
  }

  void check_extent(const Field& source, const Box& box) {
    constexpr std::string_view kUnits =
        "coordinates are in metres, so convert them, or set \"scale\" for a file in other units";
    if (across(box) < 2 * kSmallestRadius) {
      source.fail(fmt::format("the floor is only {:.3g} m across, as if drawn in degrees; {}",
                              across(box), kUnits));
    }
    if (across(box) > kWidestScene) {
      source.fail(fmt::format("the floor is {:g} km across, past the limit of {:g} km; {}",
                              across(box) / 1000, kWidestScene / 1000, kUnits));
    }
    extent_.add(box.low);
    extent_.add(box.high);
    if (across(extent_) > kWidestScene) {
      source.fail(
          fmt::format("with this floor the scene is {:g} km across, past the limit of {:g} "
                      "km; draw all floors from the same origin",
                      across(extent_) / 1000, kWidestScene / 1000));
    }
  }

  void cut_out(const Field& obstacles, Area& walkable) {
    const Box box = bounds(walkable);
    std::vector<Area> parts;
    for (const Field& obstacle : obstacles.items()) {
      parts.push_back(draft_.read_area(obstacle));
      if (!overlap(bounds(parts.back()), box)) {
        draft_.warn(obstacle, "has no effect, as it lies off the floor; check its coordinates");
      }
    }
    walkable = subtract(walkable, unite(parts));
    if (walkable.empty()) obstacles.fail("the obstacles cover the whole floor; make them smaller");
  }

  SceneDraft& draft_;
  Box extent_;  // of all floors so far
};

constexpr double kBytesPerVertex = 250;  // at the peak, while GEOS checks and merges them

std::int64_t vertices_in_file(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (!is_floor_file(extension)) return 0;
  try {
    const std::string text = read_text_file(path, kLargestSceneText);
    return extension == ".map" ? measure_outline(parse_map(text, path.string()), 1).vertices
                               : wkt_vertices(text);
  } catch (const InputError&) {
    return 0;  // the floor's reader will say what is wrong
  }
}

std::int64_t vertices_in_text(const Value& value) {
  const bool is_shape = value.key != "name" && value.text.find('(') != std::string::npos;
  std::int64_t vertices = is_shape ? wkt_vertices(value.text) : 0;
  for (const Value& child : value.children) vertices += vertices_in_text(child);
  return vertices;
}

}  // namespace

void read_floors(const Field& root, SceneDraft& draft) {
  const std::vector<Field> entries =
      root.entries("floor", {"name", "walkable", "file", "scale", "obstacles", "elevation"});
  if (entries.empty()) {
    root.fail("the scene has no floor; add a [[floor]] with a \"name\" and a \"walkable\" polygon");
  }
  if (entries.size() > kMostFloors) {
    entries[kMostFloors].fail(fmt::format("the scene has {} floors, past the limit of {}; split it",
                                          entries.size(), kMostFloors));
  }
  FloorReader reader(draft);
  for (const Field& entry : entries) draft.scene().floors.push_back(reader.read(entry));
}

void require_room_for_vertices(const Field& root, const std::filesystem::path& file) {
  SceneDraft tally(file);
  std::int64_t total = 0;
  for (const Field& list : root.members()) {
    for (const Field& entry : list.items()) {
      std::int64_t vertices = vertices_in_text(entry.value());
      if (const auto plan = entry.find("file"); plan && list.value().key == "floor") {
        vertices += vertices_in_file(locate_file(file.parent_path(), plan->value().text));
      }
      tally.count_vertices(entry, vertices);
      total += vertices;
    }
  }
  require_memory(static_cast<double>(total) * kBytesPerVertex,
                 fmt::format("{}: its {} polygon vertices", file.string(), total),
                 "simplify the geometry");
}

}  // namespace footfall::engine
