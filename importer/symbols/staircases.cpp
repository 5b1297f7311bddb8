// Follows the stairs that the storeys show through the building, and proposes a staircase for each.
#include "importer/symbols/stairwells.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {
namespace {

constexpr double kApproach = 4;  // m round a step, within which its ground is measured

// One stair, as the storeys from `lowest` to `highest` show it.
struct StairShaft {
  StairReadings readings;  // from the storey that shows most of it
  std::size_t lowest = 0;
  std::size_t highest = 0;
};

std::vector<StairShaft> find_shafts(const Plan& plan) {
  std::vector<StairShaft> shafts;
  for (std::size_t storey = 0; storey < plan.storeys.size(); ++storey) {
    std::vector<Box> boxes;
    boxes.reserve(shafts.size());
    for (const StairShaft& shaft : shafts) boxes.push_back(bounds(shaft.readings[0].area));
    const BoxIndex index(boxes);
    for (const StairReadings& readings : read_stairwells(plan.storeys[storey])) {
      const Area& area = readings[0].area;
      const std::vector<std::size_t> near = index.meeting(bounds(area));
      const auto below = std::ranges::find_if(near, [&](std::size_t number) {
        const Area& other = shafts[number].readings[0].area;
        return shafts[number].highest + 1 >= storey &&
               std::max(share_within(area, other), share_within(other, area)) > 0.3;
      });
      if (below == near.end()) {
        shafts.push_back({readings, storey, storey});
        continue;
      }
      StairShaft& shaft = shafts[*below];
      shaft.highest = storey;
      if (readings[0].treads > shaft.readings[0].treads) shaft.readings = readings;
    }
  }
  return shafts;
}

Staircase lengthened(Staircase stair, double extra) {
  if (extra == 0) return stair;
  for (Segment* step : {&stair.foot, &stair.head}) {
    stair.area = unite_two(stair.area, strip(*step, -0.01, extra));
    *step = {step->a + left_of(*step) * extra, step->b + left_of(*step) * extra};
  }
  stair.area =
      simplified(stair.shape == "quarter-turn" ? stair.area : convex_hull(stair.area), 0.001);
  return stair;
}

class StairPlacer {
 public:
  explicit StairPlacer(const Plan& plan) {
    grounds_.reserve(plan.storeys.size());
    for (const Storey& storey : plan.storeys) grounds_.emplace_back(storey.ground);
  }

  // The reading with the most ground before its steps. It has no storeys if neither has any.
  [[nodiscard]] Staircase place(const StairShaft& shaft) const {
    Staircase best = shaft.readings[0];
    double most = 0;
    for (const auto& [lowest, highest] : spans_of(shaft)) {
      for (const Staircase& reading : shaft.readings) {
        // The hole in the floor above may be a little longer than the treads.
        for (const double extra : {0.0, 0.1, 0.2, 0.3, 0.45, 0.6}) {
          Staircase stair = lengthened(reading, extra);
          for (std::size_t storey = lowest; storey <= highest; ++storey)
            stair.storeys.push_back(storey);
          const double least = least_ground_before(stair);
          if (least > most) {
            most = least;
            best = std::move(stair);
          }
          if (least > 0) break;
        }
      }
      if (most > 0) break;
    }
    return best;
  }

 private:
  // The likeliest first. The top floor often shows only the hole through which a stair arrives.
  [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> spans_of(
      const StairShaft& shaft) const {
    const auto [lowest, highest] = std::pair(shaft.lowest, shaft.highest);
    std::vector<std::pair<std::size_t, std::size_t>> spans;
    if (highest + 1 < grounds_.size() &&
        (lowest == highest || grounds_[highest + 1].share_of(shaft.readings[0].area) < 0.5)) {
      spans.emplace_back(lowest, highest + 1);
    }
    if (lowest == highest && lowest > 0) spans.emplace_back(lowest - 1, highest);
    if (lowest < highest || grounds_.size() == 1) spans.emplace_back(lowest, highest);
    return spans;
  }

  [[nodiscard]] double least_ground_before(const Staircase& stair) const {
    double least = ground_before(stair.foot, stair, stair.storeys.front());
    for (const std::size_t storey : std::span(stair.storeys).subspan(1)) {
      if (least == 0) break;
      least = std::min(least, ground_before(stair.head, stair, storey));
      if (storey != stair.storeys.back())
        least = std::min(least, ground_before(stair.foot, stair, storey));
    }
    return least;
  }

  // In m2, of what a body can reach from the step without crossing the stair.
  [[nodiscard]] double ground_before(const Segment& step, const Staircase& stair,
                                     std::size_t storey) const {
    const TiledArea& ground = grounds_[storey];
    if (ground.share_of(strip(step, 0.02, 0.06)) < 0.6) return 0;
    const Area near =
        subtract(ground.within(rectangle(box_round(middle_of(step), kApproach))), stair.area);
    const Area front = strip(step, 0, 3 * kBodyRadius);
    double reached = 0;
    for (const Polygon& core : offset(near, -kBodyRadius)) {
      if (!intersect({core}, front).empty()) reached += square_metres(Area{core});
    }
    return reached;
  }

  std::vector<TiledArea> grounds_;
};

}  // namespace

void propose_staircases(Plan& plan, Notes& notes) {
  const std::vector<StairShaft> shafts = find_shafts(plan);
  if (shafts.empty()) return;
  const StairPlacer placer(plan);
  for (const StairShaft& shaft : shafts) {
    Staircase stair = placer.place(shaft);
    const std::string found = fmt::format(
        "{} stair at {}, {:.2f} m wide, with {} treads over {:.1f} m", stair.shape,
        plan.place(shaft.lowest, middle(bounds(stair.area))), stair.width, stair.treads, stair.run);
    if (stair.storeys.empty()) {
      notes.warn(
          "The {}, has no floor at one of its ends, and was left as level ground. Add a "
          "[[staircase]] for it.",
          found);
      continue;
    }
    stair.name = plan.new_name(fmt::format("stair-{}", plan.staircases.size() + 1));
    notes.warn(
        "Confirm {}, a {}{}. It is level ground until its lines at the end of the scene lose their "
        "#.",
        stair.name, found,
        stair.storeys.size() > 1
            ? fmt::format(", from {} to {}", plan.storeys[stair.storeys.front()].name,
                          plan.storeys[stair.storeys.back()].name)
            : "");
    plan.staircases.push_back(std::move(stair));
  }
}

}  // namespace footfall::importer
