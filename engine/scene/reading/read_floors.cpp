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
#include "engine/scene/reading/repeats.hpp"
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

  // `cuts` are the openings and doors that cut through its walls.
  void add(const Field& entry, std::span<const Field> cuts) {
    std::vector<Floor>& floors = draft_.scene().floors;
    const Field source = entry.require_one_of({"walkable", "file", "like"});
    Area ground = read_ground(entry, source);
    if (ground.empty()) source.fail("holds no walkable ground; draw at least one polygon");
    const Point offset = read_offset(entry);
    const Box box = bounds(ground);
    check_extent(source, box, offset);
    if (const auto obstacles = entry.find("obstacles")) cut_out(*obstacles, ground);
    if (!cuts.empty()) ground = cut_openings(ground, cuts, draft_);
    draft_.set_offset(static_cast<int>(floors.size()), offset);
    floors.push_back({entry.name(), entry.place(),
                      entry.number_or("elevation", 0, -kFarthestElevation, kFarthestElevation, "m"),
                      translated(ground, offset)});
    drawn_.push_back(std::move(ground));
  }

 private:
  [[nodiscard]] std::size_t original_of(const Field& like) const {
    return earlier_floor(like, names_of(draft_.scene().floors));
  }

  Area read_ground(const Field& entry, const Field& source) {
    const auto scale = entry.find("scale");
    const double metres_per_unit =
        scale ? scale->number(kSmallestScale, kLargestScale, "m per unit of the file") : 1;
    if (source.value().key == "file") return read_file(source, metres_per_unit);
    if (scale && metres_per_unit != 1) {
      draft_.warn(*scale, "has no effect, as it applies only to a \"file\"; remove it");
    }
    if (source.value().key == "walkable") return draft_.read_area(source);
    const Area& original = drawn_[original_of(source)];
    std::int64_t vertices = 0;
    for_each_edge(original, [&](const Segment& /*edge*/) { ++vertices; });
    draft_.count_vertices(source, vertices);
    return original;
  }

  [[nodiscard]] Point read_offset(const Field& entry) const {
    const auto offset = entry.find("offset");
    if (!offset) {
      const auto like = entry.find("like");
      return like ? draft_.offset(static_cast<int>(original_of(*like))) : Point{};
    }
    const std::vector<Field> numbers = offset->items();
    if (numbers.size() != 2) offset->fail("expected [x, y] in metres; write it like [2.5, -1]");
    const auto metres = [](const Field& it) {
      return it.number(-kLargestCoordinate, kLargestCoordinate, "m");
    };
    return {metres(numbers[0]), metres(numbers[1])};
  }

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
    check_size(file, size.bounds);
    require_memory(kBytesPerTracedCell * static_cast<double>(grid.open.size()),
                   file.subject() + ": tracing the map", "use larger cells");
    return trace_outline(grid, scale);
  }

  static void check_size(const Field& source, const Box& box) {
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
  }

  void check_extent(const Field& source, const Box& box, Point offset) {
    check_size(source, box);
    extent_.add(box.low + offset);
    extent_.add(box.high + offset);
    if (std::max({-extent_.low.x, -extent_.low.y, extent_.high.x, extent_.high.y}) >
        kLargestCoordinate) {
      source.fail(
          fmt::format("its \"offset\" takes the floor over {:g} m from the origin; lessen it",
                      kLargestCoordinate));
    }
    if (across(extent_) > kWidestScene) {
      source.fail(
          fmt::format("with this floor the scene is {:g} km across, past the limit of {:g} "
                      "km; draw all floors from the same origin, or give this one an \"offset\"",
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
  Box extent_;               // of all floors so far
  std::vector<Area> drawn_;  // their ground before any offset
};

std::vector<std::vector<Field>> cuts_by_floor(const Field& root, std::span<const Field> floors) {
  Words names;
  for (const Field& floor : floors) names.emplace_back(floor.name());
  std::vector<Field> cuts = root.entries("opening", {"name", "floor", "line"});
  for (const Field& door : door_entries(root)) {
    if (door.flag_or("cut", false)) cuts.push_back(door);
  }
  std::vector<std::vector<Field>> by_floor(floors.size());
  for (const Field& cut : cuts) {
    const auto floor = cut.find("floor");
    by_floor[floor ? resolve_name(*floor, names, "floor") : 0].push_back(cut);
  }
  return by_floor;
}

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

std::vector<Field> floor_entries(const Field& root) {
  Words keys{"name", "walkable", "file", "like", "scale", "obstacles", "elevation", "offset"};
  keys.insert(keys.end(), kRepeatKeys.begin(), kRepeatKeys.end());
  return root.entries("floor", keys);
}

std::size_t earlier_floor(const Field& like, const Words& earlier) {
  const auto index = find_name(like.text(), earlier);
  if (index) return *index;
  const auto nearest = nearest_word(like.text(), earlier);
  like.fail("no floor before this one has that name; " +
            (nearest ? fmt::format("did you mean {}?", in_quotes(*nearest))
                     : "list the original before the floors that are like it"));
}

std::vector<int> read_served_floors(const Field& entry, std::string_view what,
                                    const SceneDraft& draft) {
  const Field listed = entry.require("floors", R"(["ground", "upper"])");
  const Words storeys = draft.storey_names();
  std::vector<int> floors;
  for (const Field& name : listed.items()) {
    if (name.text().find('*') == std::string::npos) {
      floors.push_back(draft.level_floor(name));
      continue;
    }
    const std::vector<std::size_t> found = find_names(name.text(), storeys);
    if (found.empty()) name.fail("no floor has a name like this; " + suggest(name.text(), storeys));
    for (const std::size_t floor : found) floors.push_back(static_cast<int>(floor));
  }
  std::ranges::stable_sort(floors, {}, [&](int floor) { return draft.floor(floor).elevation; });
  if (floors.size() < 2) listed.fail(fmt::format("a {} needs two floors or more; list them", what));
  for (const int floor : floors) {
    if (std::ranges::count(floors, floor) > 1) {
      listed.fail(fmt::format("lists {} twice; remove one", in_quotes(draft.floor(floor).name)));
    }
  }
  return floors;
}

void read_floors(const Field& root, SceneDraft& draft) {
  const std::vector<Field> entries = floor_entries(root);
  if (entries.empty()) {
    root.fail("the scene has no floor; add a [[floor]] with a \"name\" and a \"walkable\" polygon");
  }
  if (entries.size() > kMostFloors) {
    entries[kMostFloors].fail(fmt::format("the scene has {} floors, past the limit of {}; split it",
                                          entries.size(), kMostFloors));
  }
  const std::vector<std::vector<Field>> cuts = cuts_by_floor(root, entries);
  FloorReader reader(draft);
  for (std::size_t floor = 0; floor < entries.size(); ++floor)
    reader.add(entries[floor], cuts[floor]);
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
