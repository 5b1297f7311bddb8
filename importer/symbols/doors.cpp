// Fits the swings of doors to the doorways in which they hang.
#include "importer/spatial_index.hpp"
#include "importer/symbols/symbols.hpp"

namespace footfall::importer {
namespace {

constexpr double kHingeReach = 0.3;      // m from its wall, as a frame may lie between
constexpr double kJambReach = 0.2;       // m from the line of the shut door
constexpr double kIntoReveal = 0.04;     // m
constexpr double kDeepestReveal = 0.75;  // m
constexpr double kDeepestRecess = 1.6;   // m, of an entrance that is set back in the facade
constexpr double kProbeStep = 0.05;      // m

class DoorHanger {
 public:
  DoorHanger(const std::vector<DoorSwing>& swings, const Area& walls)
      : swings_(swings), walls_(walls), sweeps_(sweeps_of(swings)) {}

  [[nodiscard]] std::optional<Segment> in_doorway(const DoorSwing& swing) const {
    std::optional<Segment> best;
    double least_misfit = std::numeric_limits<double>::infinity();
    for (const int side : {0, 1}) {
      const Point tip = swing.tips[side];
      if (swing.is_drawn_open && swing.has_leaf[side]) continue;
      const Point inwards = unit_along(Segment{swing.tips[1 - side], swing.hinge});
      std::optional<Segment> line;
      // The symbol may stand a little proud of its wall.
      for (const double back : {0.0, 0.15, 0.3}) {
        if (!line) line = span_along(swing.hinge + inwards * back, tip + inwards * back);
      }
      if (!line) continue;
      // An open leaf may point across a corridor at the other wall.
      const double excess =
          meets_other_leaf(swing, tip) ? 0 : length(*line) - length(tip - swing.hinge);
      const double misfit = std::abs(excess) + (swing.has_leaf[side] ? 0.5 : 0);
      if (misfit >= least_misfit) continue;
      least_misfit = misfit;
      best = set_back(*line, inwards);
    }
    return best;
  }

  // The radius that runs along an unbroken wall, with the swing to its left.
  [[nodiscard]] std::optional<Segment> on_wall(const DoorSwing& swing) const {
    const int first = swing.has_leaf[0] ? 1 : 0;
    for (const int side : {first, 1 - first}) {
      const Segment line{swing.hinge, swing.tips[side]};
      const auto is_by_wall = [&](Point point) {
        return walls_.nearest(point, kJambReach).has_value();
      };
      if (!std::ranges::all_of(std::array{line.a, middle_of(line), line.b}, is_by_wall)) continue;
      const bool swings_left = cross(line.b - line.a, swing.tips[1 - side] - line.a) > 0;
      return swings_left ? line : reversed(line);
    }
    return std::nullopt;
  }

 private:
  static BoxIndex sweeps_of(const std::vector<DoorSwing>& swings) {
    std::vector<Box> boxes;
    boxes.reserve(swings.size());
    for (const DoorSwing& swing : swings) boxes.push_back(bounds_of(swing.tips));
    return BoxIndex(boxes);
  }

  [[nodiscard]] bool meets_other_leaf(const DoorSwing& own, Point tip) const {
    return std::ranges::any_of(
        sweeps_.meeting(box_round(tip, kJambReach)), [&](std::size_t number) {
          const DoorSwing& other = swings_[number];
          return dot(other.hinge - tip, own.hinge - tip) <
                     -0.9 * length(other.hinge - tip) * length(own.hinge - tip) &&
                 std::min(length(other.tips[0] - tip), length(other.tips[1] - tip)) < kJambReach;
        });
  }

  // From the wall at the hinge to the next one, which may be a second leaf's width beyond the tip.
  [[nodiscard]] std::optional<Segment> span_along(Point hinge, Point tip) const {
    const std::optional<Point> near = walls_.nearest(hinge, kHingeReach);
    if (!near) return std::nullopt;
    const double leaf = length(tip - hinge);
    for (int step = 0; step * kProbeStep < 1.4 * leaf + kJambReach; ++step) {
      const Point probe = hinge + (tip - hinge) * (0.8 + step * kProbeStep / leaf);
      const std::optional<Point> far = walls_.nearest(probe, kJambReach);
      if (!far) continue;
      const Segment line{*near, *far};
      if (length(line) < 2 * kBodyRadius || walls_.nearest(middle_of(line), length(line) / 4))
        break;
      return line;
    }
    return std::nullopt;
  }

  // From the wall's face to between the jambs, if it is thick enough to have any.
  [[nodiscard]] Segment set_back(const Segment& line, Point inwards) const {
    const auto jamb_at = [&](Point end) {
      return walls_.nearest(end + inwards * kIntoReveal, 0.01);
    };
    const std::optional<Point> a = jamb_at(line.a);
    const std::optional<Point> b = jamb_at(line.b);
    return a && b ? Segment{*a, *b} : line;
  }

  const std::vector<DoorSwing>& swings_;
  engine::EdgeIndex walls_;
  BoxIndex sweeps_;
};

// The passage through the wall to the right of the line, if there is ground or open air beyond.
Area passage_behind(const Segment& line, const TiledArea& ground,
                    const engine::EdgeIndex& building) {
  for (int step = 2; step * kProbeStep <= kDeepestReveal; ++step) {
    const Point probe = middle_of(line) - left_of(line) * (step * kProbeStep);
    if (ground.holds(probe) || !building.encloses(probe)) {
      return strip(line, -step * kProbeStep, kHingeReach);
    }
  }
  return {};
}

bool lies_before(const Segment& gap, const Segment& door) {
  const Point way = nearest_point(gap, middle_of(door)) - middle_of(door);
  return std::abs(cross(unit_along(gap), unit_along(door))) < 0.35 &&
         length(way) < kDeepestRecess && std::abs(dot(way, unit_along(gap))) < 0.01;
}

}  // namespace

std::vector<Segment> once_each(const std::vector<Segment>& lines) {
  const BoxIndex index(lines);
  std::vector<Segment> kept;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Point centre = middle_of(lines[i]);
    const auto is_earlier = [&](std::size_t other) {
      return other < i && length(middle_of(lines[other]) - centre) < 2 * kBodyRadius;
    };
    if (std::ranges::none_of(index.meeting(box_round(centre, 2 * kBodyRadius)), is_earlier)) {
      kept.push_back(lines[i]);
    }
  }
  return kept;
}

std::vector<Segment> hang_doors(const std::vector<DoorSwing>& swings, const Area& walls,
                                Storey& storey, Notes& notes) {
  if (swings.empty()) return {};
  const DoorHanger hanger(swings, walls);
  const TiledArea ground(storey.ground);
  const engine::EdgeIndex building = storey.outline_of_building();
  std::vector<Segment> lines;
  std::vector<Area> passages;
  for (const DoorSwing& swing : swings) {
    if (const std::optional<Segment> line = hanger.in_doorway(swing)) {
      lines.push_back(*line);
    } else if (!swing.is_certain) {
      notes.record("The swing at {} hangs in no doorway.", point_text(swing.hinge));
    } else if (const std::optional<Segment> shut = hanger.on_wall(swing);
               shut && !passages.emplace_back(passage_behind(*shut, ground, building)).empty()) {
      notes.note("Cut a doorway at {}, where a wall is drawn through a door.",
                 point_text(middle_of(*shut)));
      lines.push_back(*shut);
    } else {
      notes.warn("Skipped the door's swing at {}, which hangs in no doorway.",
                 point_text(swing.hinge));
    }
  }
  // The two leaves of a double door leave no post between them.
  if (const Area cut = combine(passages); !cut.empty()) {
    storey.ground = unite(std::vector{storey.ground, bridged(cut, 0.1)});
  }
  // Both leaves of a double door find the same doorway.
  return once_each(lines);
}

void tell_windows(const std::vector<Segment>& unused, Storey& storey, Notes& notes) {
  if (unused.empty()) return;
  const BoxIndex index(unused);
  std::erase_if(storey.doorways, [&](const Segment& gap) {
    // A threshold is one line from jamb to jamb, and a sliding leaf reaches only one of them.
    const auto spans = [&](std::size_t number) {
      const Segment& line = unused[number];
      const double cover = std::abs(dot(line.b - line.a, unit_along(gap))) / length(gap);
      return std::abs(cover - 1) < 0.15 && distance(gap, line.a) < 0.6 &&
             distance(gap, line.b) < 0.6;
    };
    if (std::ranges::count_if(index.meeting(bounds_of(gap).grown(0.6)), spans) < 2) return false;
    notes.note("Took the gap at {} for a window, by the lines across it.",
               point_text(middle_of(gap)));
    return true;
  });
}

void add_doors(const std::vector<Segment>& lines, Plan& plan, Notes& notes) {
  if (lines.empty()) return;
  Storey& storey = plan.storeys.back();
  const engine::EdgeIndex building = storey.outline_of_building();
  const BoxIndex gaps(storey.doorways);
  std::set<std::size_t> with_swing;
  for (const Segment& line : lines) {
    const Point across = left_of(line) * kDeepestReveal;
    bool is_outer = !building.encloses(middle_of(line) + across) ||
                    !building.encloses(middle_of(line) - across);
    for (const std::size_t number : gaps.meeting(box_round(middle_of(line), kDeepestRecess))) {
      const Segment& gap = storey.doorways[number];
      is_outer = is_outer || length(middle_of(gap) - middle_of(line)) < kDeepestReveal;
      if (is_outer && distance(gap, middle_of(line)) < kDeepestReveal) {
        with_swing.insert(number);
      } else if (lies_before(gap, line) && with_swing.insert(number).second) {
        storey.outer_doors.push_back(gap);  // the mouth of the door's recess
      }
    }
    if (is_outer) {
      storey.outer_doors.push_back(line);
    } else {
      plan.doors.push_back({plan.new_name(fmt::format("door-{}", plan.doors.size() + 1)),
                            plan.storeys.size() - 1, line});
    }
  }
  std::vector<Segment> bare;
  for (std::size_t i = 0; i < storey.doorways.size(); ++i) {
    if (!with_swing.contains(i)) bare.push_back(storey.doorways[i]);
  }
  storey.doorways = std::move(bare);
  notes.note("Found {} and {} by their swings. All are open.",
             counted(plan.doors.size(), "inner door"),
             counted(storey.outer_doors.size(), "outer door"));
}

}  // namespace footfall::importer
