// A scene while it is being read, and the files that it names.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/edge_index.hpp"
#include "engine/scene/reading/field.hpp"
#include "engine/scene/scene.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {

inline constexpr std::string_view kAreaExample = "\"POLYGON ((0 0, 1 0, 1 2, 0 2, 0 0))\"";
inline constexpr std::string_view kOverlapRemedy =
    "move or extend it so that it overlaps ground where people can stand";

// The scene so far, with what the readers of its entries share: the reading of geometry and of
// files, and the totals that are held against the limits.
class SceneDraft {
 public:
  explicit SceneDraft(const std::filesystem::path& file);
  // Goes on from a scene that is complete.
  explicit SceneDraft(Scene scene);

  Scene& scene() { return scene_; }
  void apply(const Change& change);
  void warn(const Field& field, std::string_view problem);

  // As written.
  Area read_area(const Field& wkt);
  Polyline read_line(const Field& wkt);
  // As drawn on a floor, and so moved by its offset.
  Area read_area(const Field& wkt, int floor_index);
  Polyline read_line(const Field& wkt, int floor_index);

  // From the coordinates in which a floor is drawn to the scene's (m).
  [[nodiscard]] Point offset(int floor_index) const;
  void set_offset(int floor_index, Point offset) { offsets_[floor_index] = offset; }
  // All that is read from now on is in the scene's coordinates.
  void forget_offsets() { offsets_.clear(); }

  // The index of the floor that an entry names, or of the first.
  [[nodiscard]] int floor_of(const Field& entry) const;
  // The index of the floor that a field names, which may not be a flight.
  [[nodiscard]] int level_floor(const Field& name) const;
  [[nodiscard]] const Floor& floor(int index) const;
  // Of the [[floor]] entries, which come before staircases' landings and the flights.
  [[nodiscard]] Words storey_names() const;
  const EdgeIndex& outline(int floor_index);
  bool meets_floor(const Polyline& line, int floor_index);
  // Empty where no more than a trace of rounding is left.
  [[nodiscard]] Area clip_to_floor(const Area& area, int floor_index) const;
  // The same for many at once, which is far quicker where a floor has thousands.
  [[nodiscard]] std::vector<Area> clip_to_floors(std::span<const Zone> zones) const;
  // Fails if `ground`, the part of a field's area that is on a floor, is empty.
  void require_ground(const Field& wkt, const Area& ground, int floor_index, std::string_view what,
                      std::string_view remedy = kOverlapRemedy) const;
  // The part of a field's area that is on a floor. If none is, the message ends in the remedy.
  Area area_on_floor(const Field& wkt, int floor_index, std::string_view what,
                     std::string_view remedy);
  // The entry's `area` on a floor, where it must hold some ground. `what` is the kind of entry.
  Area require_area(const Field& entry, int floor_index, std::string_view what);
  // `the walkable area of floor "ground", which spans (0, 0) to (20, 10)`
  [[nodiscard]] std::string describe_floor(int index) const;

  // Where the file that a field names is.
  [[nodiscard]] std::filesystem::path locate(const Field& file) const;

  // Each adds to a total, and refuses the scene before anything is allocated for the excess.
  void count_vertices(const Field& source, std::int64_t vertices);
  void count_people(const Field& source, double people);

 private:
  Scene scene_;
  std::filesystem::path folder_;
  std::map<int, EdgeIndex> outlines_;
  std::map<int, Point> offsets_;
  std::int64_t vertices_ = 0;
  double people_ = 0;
  double people_with_memory_ = 0;  // as many as there was last found to be room for
};

// The file that a scene in this folder means by a name.
std::filesystem::path locate_file(const std::filesystem::path& folder, std::string name);

// The number of vertices that a text holds, found without parsing it.
std::int64_t wkt_vertices(std::string_view wkt);

// Runs `read`, and starts the message of any fault in that file with the field that names it.
template <typename Read>
auto read_named_file(const Field& file, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(file.place() + ": " + error.what());
  }
}

template <typename Items>
Words names_of(const Items& items) {
  Words names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

// Whether `goals` with this text names a file.
bool is_goals_file(std::string_view text);

// Calls `visit` with the text of each value that names a file.
template <typename Document, typename Visit>
void for_each_file_name(Document& value, const Visit& visit) {
  if (value.key == "file" || (value.key == "positions" && value.type != Value::Type::kList) ||
      (value.key == "goals" && value.type == Value::Type::kText && is_goals_file(value.text))) {
    visit(value.text);
  }
  for (auto& child : value.children) for_each_file_name(child, visit);
}

// The scene's own file, and then those that its document names.
inline std::vector<std::filesystem::path> files_of(const Value& document,
                                                   const std::filesystem::path& file) {
  std::vector files{file};
  for_each_file_name(document, [&](const std::string& name) {
    files.push_back(locate_file(file.parent_path(), name));
  });
  return files;
}

}  // namespace footfall::engine
