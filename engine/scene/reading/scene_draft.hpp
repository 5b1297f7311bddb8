#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "engine/geometry/edge_index.hpp"
#include "engine/scene/reading/field.hpp"
#include "engine/scene/scene.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {

inline constexpr std::string_view kAreaExample = "\"POLYGON ((0 0, 1 0, 1 2, 0 2, 0 0))\"";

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

  Area read_area(const Field& wkt);
  Polyline read_line(const Field& wkt);

  // The index of the floor that an entry names, or of the first.
  [[nodiscard]] int floor_of(const Field& entry) const;
  // The index of the floor that a field names, which may not be a flight.
  [[nodiscard]] int level_floor(const Field& name) const;
  [[nodiscard]] const Floor& floor(int index) const;
  const EdgeIndex& outline(int floor_index);
  bool meets_floor(const Polyline& line, int floor_index);
  // Empty where no more than a trace of rounding is left.
  [[nodiscard]] Area clip_to_floor(const Area& area, int floor_index) const;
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
  std::int64_t vertices_ = 0;
  double people_ = 0;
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

template <typename Item>
Words names_of(const std::vector<Item>& items) {
  Words names;
  names.reserve(items.size());
  for (const Item& item : items) names.emplace_back(item.name);
  return names;
}

}  // namespace footfall::engine
