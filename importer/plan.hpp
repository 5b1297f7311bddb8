// What every reader makes of its file: storeys, zones, doors, stairs and lifts, in metres.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/edge_index.hpp"
#include "importer/geometry.hpp"

namespace footfall::importer {

inline constexpr double kBodyRadius = 0.2;    // m; a scene's default
inline constexpr double kStoreyHeight = 3.5;  // m
inline constexpr double kDefaultLoad = 10;    // m2 a person, where the plan gives no occupancy

// A straight flight as a plan shows it, which does not say where it leads.
struct Treads {
  Segment first;
  Segment last;  // to the left of the first, and running the same way
  int count = 0;

  [[nodiscard]] Area footprint() const { return strip(first, 0, run()); }
  [[nodiscard]] double run() const { return length(last.a - first.a); }  // m
};

struct Storey {
  std::string name = "ground";
  double elevation = 0;  // m
  Area ground{};
  Area walls{};                        // only for the preview, which draws the ground over them
  std::vector<Segment> doorways{};     // gaps in the outer wall, where exits are suggested
  bool is_landing = false;             // a small floor between flights
  std::vector<Segment> outer_doors{};  // gaps that have a swing; they are not among `doorways`
  std::vector<Treads> treads{};
  std::vector<Segment> unused_lines{};  // of skipped layers, which may be furniture

  // Round its walls and all that they surround.
  [[nodiscard]] engine::EdgeIndex outline_of_building() const;
};

// In the order in which a scene lists them.
enum class Use { kExit, kWaypoint, kCrowd, kSource, kTerrain, kMeasure, kRoom };

// The scene's word for it.
std::string_view word_for(Use use);

// A room's line for this many m2 a person.
std::string load_key(double load);

// An area with a use, which becomes one table of the scene.
struct Zone {
  Use use = Use::kExit;
  std::string name;
  std::size_t storey = 0;
  Area area{};
  std::vector<std::string> keys{};  // further lines of TOML
  std::vector<std::string> via{};
  std::vector<std::string> exits{};
  std::vector<Point> positions{};  // in place of a crowd's area

  // A room does only if it has a key such as `load = 10` or `count = 4`.
  [[nodiscard]] bool holds_people() const;
};

struct Door {
  std::string name;
  std::size_t storey = 0;
  Segment line;  // across the doorway, from jamb to jamb
};

struct Stair {
  struct End {
    std::size_t storey = 0;
    Segment edge;  // the storey's ground lies to its left
  };

  std::string name;
  End lower;
  End upper;
  std::string_view kind = "stair";  // or "escalator" or "ramp"
  std::string_view direction{};     // "up" or "down", if it is one-way
  bool is_curved = false;

  [[nodiscard]] Area footprint() const;
};

// A stair that was recognised by its treads, which the user has yet to confirm.
struct Staircase {
  std::string name{};
  std::vector<std::size_t> storeys{};  // ascending; only one in a plan that has no other
  std::string_view shape;
  Area area{};
  Segment foot{};      // the bottom step, with the floor to its left
  Segment head{};      // the top step, likewise
  double width = 0;    // m, of a flight
  double run = 0;      // m, of its flights together
  double landing = 0;  // m deep, where a scene needs to be told
  int treads = 0;

  // What stands for it where the floor to which it leads is not in the plan.
  [[nodiscard]] Zone as_exit() const;
};

struct Lift {
  std::string name;
  std::vector<std::size_t> storeys;
  Area landing;
  int capacity = 0;  // people; zero if not known
};

class Plan {
 public:
  // A name that a scene accepts, as near to this as can be, and unlike those given before.
  std::string new_name(std::string_view wanted);

  // Named `wanted`, or else after its use.
  Zone& add(Use use, std::size_t storey, Area area, std::string_view wanted = {});

  // The same, but left out of the plan.
  Zone new_zone(Use use, std::size_t storey, Area area, std::string_view wanted = {});

  // A storey for a level of a map, where 0 is the ground floor.
  Storey& add_level(double level);

  [[nodiscard]] std::size_t count(Use use) const;

  // The storeys that have ground and are no landings.
  [[nodiscard]] std::size_t count_floors() const;

  // Each storey's ground, less the flights and staircases that end on it.
  [[nodiscard]] std::vector<Area> level_grounds() const;

  // As "(12.5 3) on first". A lone storey is not named.
  [[nodiscard]] std::string place(std::size_t storey, Point point) const;

  std::vector<Storey> storeys;
  std::vector<Zone> zones;
  std::vector<Door> doors;
  std::vector<Stair> stairs;
  std::vector<Staircase> staircases;
  std::vector<Lift> lifts;
  std::optional<double> max_time;  // s
  bool is_stacked = false;         // from a file for each storey, the lowest first

 private:
  std::map<std::string, int> copies_;  // the last number given to each name, in lower case
  std::map<Use, std::size_t> added_;
};

// Both reject what is past a scene's limits.
void require_extent(const Box& box, std::string_view remedy);
void require_vertices(double count);

}  // namespace footfall::importer
