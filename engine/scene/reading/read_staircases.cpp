// Reads staircases: repeats each one's layout through its floors, and makes way for it on them.
#include <fmt/format.h>

#include <array>
#include <map>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/scene/flight_shape.hpp"
#include "engine/scene/reading/read_entries.hpp"
#include "engine/scene/reading/stair_layout.hpp"

namespace footfall::engine {
namespace {

// Where a staircase is stepped onto from a floor.
struct StairMouth {
  Field entry;
  Segment edge;
  bool is_foot = false;
};

// What all staircases do to one floor.
struct StairWorks {
  std::vector<Area> landings;
  std::vector<Area> wells;
  std::vector<StairMouth> mouths;
};

double run_between(const FlightEdges& flight) {
  return length(middle_of(flight.head) - middle_of(flight.foot));
}

// The share of an edge that has ground so far in front of it.
double share_with_ground(const EdgeIndex& outline, const Segment& edge, double distance) {
  constexpr int kProbes = 20;
  const Point along = unit_along(edge);
  const Point start = edge.a + Point{-along.y, along.x} * distance;
  int inside = 0;
  for (int probe = 0; probe < kProbes; ++probe) {
    if (outline.encloses(start + (edge.b - edge.a) * ((probe + 0.5) / kProbes))) ++inside;
  }
  return static_cast<double>(inside) / kProbes;
}

void make_way_for_stairs(const StairWorks& works, Floor& floor) {
  constexpr double kTouching = 1e-4;  // m
  if (!works.landings.empty())
    floor.walkable = unite(std::array{floor.walkable, unite(works.landings)});
  floor.walkable = subtract(floor.walkable, unite(works.wells));
  const EdgeIndex outline(floor.walkable);
  // A well that was left as a hole seldom matches the footprint to the millimetre.
  std::vector<Area> thresholds;
  for (const auto& [entry, edge, is_foot] : works.mouths) {
    const double share = share_with_ground(outline, edge, kStaircaseFit);
    if (share < 0.5) {
      entry.fail(fmt::format(
          "on floor {} there is no ground in front of its {} step, at ({:.2f}, {:.2f}); {}",
          in_quotes(floor.name), is_foot ? "bottom" : "top", middle_of(edge).x, middle_of(edge).y,
          "draw a landing there, or check its \"foot\", \"shape\" and \"turn\", and that the "
          "floors line up"));
    }
    if (share_with_ground(outline, edge, kTouching) < share) {
      thresholds.push_back(strip(edge, 0, kStaircaseFit + kTouching));
    }
  }
  if (!thresholds.empty()) floor.walkable = unite(std::array{floor.walkable, unite(thresholds)});
}

class StaircaseBuilder {
 public:
  explicit StaircaseBuilder(SceneDraft& draft) : draft_(draft) {}

  void add(const Field& entry) {
    const std::vector<int> floors = read_served_floors(entry, "staircase", draft_);
    const StairLayout layout = lay_out_stair(entry, draft_);
    draft_.scene().staircases.push_back({entry.name(), {}, {}});
    for (const int floor : floors) {
      works_[floor].wells.push_back(layout.well);
      if (!layout.floor_landing.empty()) works_[floor].landings.push_back(layout.floor_landing);
    }
    for (std::size_t storey = 1; storey < floors.size(); ++storey) {
      add_storey(entry, layout, storey, {floors[storey - 1], layout.flights.front().foot},
                 {floors[storey], layout.flights.back().head});
    }
  }

  std::vector<StaircaseFlight> finish() {
    for (const auto& [floor, works] : works_)
      make_way_for_stairs(works, draft_.scene().floors[floor]);
    return std::move(flights_);
  }

 private:
  void add_storey(const Field& entry, const StairLayout& layout, std::size_t number,
                  const FlightEnd& foot, const FlightEnd& head) {
    double run = 0;
    for (const FlightEdges& flight : layout.flights) run += run_between(flight);
    const double bottom = draft_.floor(foot.floor).elevation;
    const double rise = checked_rise(entry, foot.floor, head.floor, run);
    works_[foot.floor].mouths.push_back({entry, foot.edge, true});
    works_[head.floor].mouths.push_back({entry, head.edge, false});

    Scene& scene = draft_.scene();
    const auto staircase = static_cast<int>(scene.staircases.size()) - 1;
    const std::string name = fmt::format("{} {}", entry.name(), number);
    if (layout.flights.size() == 1) {
      flights_.push_back({entry, staircase, name, foot, head});
      return;
    }
    const auto landing = static_cast<int>(scene.floors.size());
    const std::string landing_name = fmt::format("{} landing {}", entry.name(), number);
    require_new_surface(entry, landing_name, false, scene);
    // Both flights have one pitch.
    scene.floors.push_back({landing_name, entry.place(),
                            bottom + rise * (run_between(layout.flights[0]) / run),
                            layout.half_landing});
    scene.staircases.back().landings.push_back(landing);
    flights_.push_back(
        {entry, staircase, name + "a", foot, {landing, layout.flights[0].head, true}});
    flights_.push_back(
        {entry, staircase, name + "b", {landing, layout.flights[1].foot, true}, head});
  }

  [[nodiscard]] double checked_rise(const Field& entry, int lower, int upper, double run) const {
    const double rise = draft_.floor(upper).elevation - draft_.floor(lower).elevation;
    const std::string floors = fmt::format("floors {} and {}", in_quotes(draft_.floor(lower).name),
                                           in_quotes(draft_.floor(upper).name));
    if (rise == 0) entry.fail(floors + " are at one height; give each its \"elevation\"");
    if (rise > kSteepestFlight * run) {
      entry.fail(fmt::format(
          "{} are {:g} m apart, which is too steep for its {:.3g} m of flights on the plan; list "
          "every floor that it passes, and check its \"area\" and the elevations",
          floors, rise, run));
    }
    return rise;
  }

  SceneDraft& draft_;
  std::map<int, StairWorks> works_;  // by floor
  std::vector<StaircaseFlight> flights_;
};

}  // namespace

std::vector<StaircaseFlight> read_staircases(const Field& root, SceneDraft& draft) {
  StaircaseBuilder builder(draft);
  for (const Field& entry :
       root.entries("staircase", {"name", "floors", "area", "foot", "shape", "turn", "width",
                                  "landing", "direction", "open"})) {
    builder.add(entry);
  }
  return builder.finish();
}

}  // namespace footfall::engine
