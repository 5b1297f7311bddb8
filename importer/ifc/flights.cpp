// Joins the flights of stairs, ramps and escalators to the levels at their ends.
#include <regex>

#include "engine/base/words.hpp"
#include "importer/ifc/building.hpp"

namespace footfall::importer::ifc {
namespace {

// A flight may stop this short of its floor, on the plan or in height (m).
constexpr double kWidestGap = 0.6;
constexpr double kLargestMisfit = 0.45;
constexpr double kNarrowestFlight = 0.45;  // m

// Where a flight meets a level.
struct Threshold {
  std::size_t level = 0;
  Segment edge;    // with the level's ground to its left
  double gap = 0;  // m to that ground
};

class FlightJoiner {
 public:
  FlightJoiner(Building& building, Notes& notes)
      : building_(building), notes_(notes), ground_(building.levels) {}

  void add_run(const Run& run) {
    Segment foot = run.edges.front();
    Segment head = run.edges.back();
    // One or two steps are shorter than a scene's flight may be.
    if (const double lack =
            kShortestRun - engine::FlightShape{foot, reversed(head), run.is_curved}.depth();
        lack > 0) {
      foot = {foot.a + left_of(foot) * lack, foot.b + left_of(foot) * lack};
    }
    auto upper = threshold(reversed(head), run.head, kLargestMisfit);
    auto lower = threshold(foot, run.foot, kLargestMisfit);
    const bool foot_is_out = !lower && is_safe_outdoors(foot, run.foot);
    const bool head_is_out = !upper && is_safe_outdoors(reversed(head), run.head);
    if ((foot_is_out && head_is_out) || is_at_exit(lower) || is_at_exit(upper)) {
      notes_.note("Left out {}, which is beyond the exits.", run.element->title());
      return;
    }
    if (upper && foot_is_out) lower = add_exit(foot, run.foot, *run.element);
    if (lower && head_is_out) upper = add_exit(reversed(head), run.head, *run.element);
    if (!lower || !upper) {
      notes_.warn("Left out a flight of {}, as its {} at {} meets no floor.", run.element->title(),
                  upper ? "foot" : "head", point_text(middle_of(upper ? foot : head)));
    } else if (lower->level == upper->level) {
      for (const Face& tread : run.treads)
        building_.add_ground(lower->level, offset(tread.area, 0.01));
      add_apron(*lower);
      add_apron(*upper);
      notes_.note("Took {} for level ground, as both its ends are on one floor.",
                  run.element->title());
    } else {
      add_in_pieces(run, *lower, *upper);
    }
  }

  // Their shapes vary too much to find steps in, so only the outline and the ends' heights count.
  void add_escalator(const Model::Parts& parts) {
    const Mesh mesh = joined_mesh(parts);
    const Oblong oblong = oblong_round(mesh);
    // Balustrades take 0.55 m, where the body is wide enough to have them.
    const double width =
        oblong.width < 1.15 ? std::min(oblong.width, 1.0) : std::min(oblong.width - 0.55, 1.0);
    const auto at_end = [&](const Segment& axis, bool is_foot) {
      double low = mesh.top;
      double high = mesh.bottom;
      for (const Vertex& vertex : mesh.vertices) {
        if (dot(vertex.at - axis.a, unit_along(axis)) > 0.1 * length(axis)) continue;
        low = std::min(low, vertex.z);
        high = std::max(high, vertex.z);
      }
      const Segment edge = centred(axis.a, left_of(axis), width);
      const double z = is_foot ? low + 0.5 : high - 0.5;
      return threshold(edge, z, 1.2);
    };
    std::optional<std::pair<Threshold, Threshold>> best;
    for (const Segment& axis : {oblong.axis, reversed(oblong.axis)}) {
      const auto lower = at_end(axis, true);
      const auto upper = at_end(reversed(axis), false);
      if (!lower || !upper || rise(*lower, *upper) <= 0) continue;
      if (best) notes_.warn("Could not tell the foot of {} from its head.", parts[0]->title());
      best = {*lower, *upper};
    }
    if (!best) {
      notes_.warn("Left out the escalator {}, whose ends are not on two floors.",
                  parts[0]->title());
    } else if (add(*parts[0], best->first, best->second, "escalator")) {
      direct(*parts[0], building_.plan.stairs.back());
    }
  }

 private:
  [[nodiscard]] double rise(const Threshold& lower, const Threshold& upper) const {
    return building_.levels[upper.level].z - building_.levels[lower.level].z;
  }

  // The longest stretch of an edge for which `is_open` holds, to the centimetre.
  template <typename IsOpen>
  static Segment longest_stretch(const Segment& edge, IsOpen is_open) {
    const int count = static_cast<int>(std::ceil(length(edge) / 0.01));
    const auto point_at = [&](double sample) {
      return edge.a + (edge.b - edge.a) * (sample / count);
    };
    Segment longest{edge.a, edge.a};
    for (int sample = 0, first = 0; sample < count; ++sample) {
      const Segment stretch{point_at(first), point_at(sample + 1)};
      if (!is_open(point_at(sample + 0.5))) {
        first = sample + 1;
      } else if (length(stretch) > length(longest)) {
        longest = stretch;
      }
    }
    return longest;
  }

  // The edge is shortened to where it has ground in front. The last tread of a turn may lie askew
  // to the floor, so if little of it has, the ground is sought further off, short of any wall.
  [[nodiscard]] std::optional<Threshold> threshold(const Segment& edge, double z,
                                                   double reach) const {
    const Point ahead = left_of(edge);
    for (const std::size_t level : levels_near(building_.levels, z, reach)) {
      if (level >= indexed_levels_) continue;
      const auto gap = ground_.distance_from(level, edge, kWidestGap);
      if (!gap) continue;
      Threshold end{level, {}, *gap};
      end.edge = longest_stretch(
          edge, [&](Point point) { return ground_.covers(level, point + ahead * (*gap + 0.03)); });
      if (length(end.edge) < 0.7 * length(edge)) {
        const engine::EdgeIndex walls(
            clip(building_.levels[level].walls, box_round(middle_of(edge), length(edge) + 1)));
        double widest = *gap;
        const Segment askew = longest_stretch(edge, [&](Point point) {
          for (double distance = *gap; distance < kWidestGap + 0.2; distance += 0.02) {
            const Point front = point + ahead * (distance + 0.03);
            if (walls.encloses(front)) return false;
            if (!ground_.covers(level, front)) continue;
            widest = std::max(widest, distance + 0.03);
            return true;
          }
          return false;
        });
        if (length(askew) > length(end.edge) + 0.1) end = {level, askew, widest};
      }
      if (length(end.edge) >= kNarrowestFlight) return end;
    }
    return std::nullopt;
  }

  // Whether the ground in front of an edge is outside the building, and near the ground there.
  [[nodiscard]] bool is_safe_outdoors(const Segment& edge, double z) const {
    if (z > building_.grade.value_or(building_.levels.front().z) + kHighestEntrance) return false;
    const Point front = middle_of(edge) + left_of(edge) * 0.5;
    return std::ranges::none_of(levels_near(building_.levels, z, 2), [&](std::size_t level) {
      return contains(building_.levels[level].indoors, front);
    });
  }

  // As the steps up to an entrance are.
  [[nodiscard]] bool is_at_exit(const std::optional<Threshold>& end) const {
    return end && std::ranges::any_of(building_.plan.zones, [&](const Zone& exit) {
             return exit.storey == end->level &&
                    !intersect(exit.area, strip(end->edge, -0.05, end->gap + 0.05)).empty() &&
                    !contains(building_.levels[end->level].indoors, middle_of(end->edge));
           });
  }

  std::size_t add_landing(double z, Area ground) {
    Level& landing = building_.levels.emplace_back();
    landing.z = landing.lowest = landing.highest = std::round(z * 100) / 100 + 0.0;
    landing.is_landing = true;
    building_.links.push_back({std::move(ground)});
    return building_.levels.size() - 1;
  }

  // An outside stair ends on ground that few models have, and that is a way out.
  Threshold add_exit(const Segment& edge, double z, const Element& stair) {
    const std::size_t level = add_landing(z, strip(edge, 0, 1.5));
    building_.plan.add(Use::kExit, level, strip(edge, 1, 1.5),
                       stair.name.empty() ? "" : "exit " + stair.name);
    notes_.note("Made an exit at the end of the outside stair {}.", stair.title());
    return {level, edge, 0};
  }

  // Whether people pass under or over the flight on this level.
  [[nodiscard]] bool would_part(std::size_t level, const Area& footprint) const {
    const Area near = clip(building_.levels[level].ground, bounds(footprint).grown(3));
    if (square_metres(intersect(near, footprint)) < 0.2) return false;
    const auto count_parts = [](const Area& ground) {
      return std::ranges::count_if(grow(ground, -kBodyRadius), [](const Polygon& core) {
        return square_metres(Area{core}) > 0.3;
      });
    };
    return count_parts(subtract(near, footprint)) > count_parts(near);
  }

  // A scene cuts a flight out of both its floors. Where that would shut a way under its head or
  // over its foot, two treads become a landing, so that each floor loses only its own end.
  void add_in_pieces(const Run& run, const Threshold& lower, const Threshold& upper) {
    const std::string_view kind = run.is_ramp ? "ramp" : "stair";
    const Area footprint =
        canonical(engine::FlightShape{lower.edge, upper.edge, run.is_curved}.footprint());
    const auto is_crossed = [&](const Threshold& end, std::size_t tread) {
      return share_within(run.treads[tread].area, building_.levels[end.level].ground) > 0.5;
    };
    const std::size_t count = run.treads.size();
    std::vector<std::size_t> landings;
    if (count > 2 && would_part(lower.level, footprint)) {
      std::size_t tread = count - 1;
      while (tread > 0 && is_crossed(lower, tread - 1)) --tread;
      landings.push_back(std::max<std::size_t>(tread, 2) - 2);
    }
    if (count > 2 && would_part(upper.level, footprint)) {
      std::size_t tread = 0;
      while (tread + 1 < count && is_crossed(upper, tread + 1)) ++tread;
      if (landings.empty() || tread > landings[0] + 1) landings.push_back(tread);
    }
    Threshold from = lower;
    for (const std::size_t tread : landings) {
      // Two treads, as routes need more depth than one has.
      const std::size_t first = std::clamp<std::size_t>(tread, 1, count - 2);
      const Segment head = reversed(run.edges[first]);
      const Segment next = run.edges[first + 2];
      if (engine::FlightShape{from.edge, head, run.is_curved}.depth() < kShortestRun ||
          engine::FlightShape{next, upper.edge, run.is_curved}.depth() < kShortestRun) {
        continue;
      }
      const engine::FlightShape landing{reversed(head), reversed(next), run.is_curved};
      const std::size_t level = add_landing(run.treads[first].z, canonical(landing.footprint()));
      add(*run.element, from, {level, head, 0}, kind, run.is_curved);
      from = {level, next, 0};
    }
    add(*run.element, from, upper, kind, run.is_curved);
  }

  // It reaches under the flight, which a scene cuts out, so that rounding leaves no crack.
  void add_apron(const Threshold& end) {
    const Area far = strip(end.edge, 0, end.gap + 0.005);
    building_.add_ground(end.level, strip(end.edge, -0.005, std::min(end.gap + 0.005, 0.1)));
    if (end.gap > 0.09)
      building_.add_ground(end.level, subtract(far, building_.levels[end.level].walls));
  }

  bool add(const Element& element, Threshold lower, Threshold upper, std::string_view kind,
           bool is_curved = false) {
    for (Segment* edge : {&lower.edge, &upper.edge}) {
      *edge = {rounded(edge->a, 1e4), rounded(edge->b, 1e4)};
    }
    const engine::FlightShape shape{lower.edge, upper.edge, is_curved};
    const auto is_taken = [&](const Stair& other) {
      return (other.lower.storey == lower.level &&
              distance(other.lower.edge, middle_of(lower.edge)) < 0.1) ||
             (other.upper.storey == upper.level &&
              distance(other.upper.edge, middle_of(upper.edge)) < 0.1);
    };
    std::string_view fault;
    if (rise(lower, upper) < 0 || rise(lower, upper) > 0.99 * engine::kSteepestFlight * shape.run())
      fault = "is too steep";
    if (shape.depth() < engine::kShortestFlight) fault = "is too short";
    if (std::ranges::any_of(building_.plan.stairs, is_taken)) fault = "lies in another";
    if (!fault.empty()) {
      notes_.warn("Left out a flight of {}, which {}.", element.title(), fault);
      return false;
    }
    if (share_within(canonical(shape.footprint()), building_.levels[upper.level].ground) > 0.9) {
      notes_.note("Cut a well for {}, as the floor over it has none.", element.title());
    }
    add_apron(lower);
    add_apron(upper);
    building_.plan.stairs.push_back(
        {building_.plan.new_name(element.name.empty() ? std::string(kind) : element.name),
         {lower.level, lower.edge},
         {upper.level, upper.edge},
         kind,
         {},
         is_curved});
    return true;
  }

  // IFC has no attribute for it.
  void direct(const Element& element, Stair& escalator) {
    std::smatch word;
    const std::string name = engine::lower_case(escalator.name);
    if (std::regex_search(name, word, std::regex("(?:^|[^a-z])(up|down)(?:[^a-z]|$)"))) {
      escalator.direction = word[1] == "up" ? "up" : "down";
      return;
    }
    const double grade = building_.grade.value_or(building_.levels.front().z);
    bool goes_up = building_.levels[escalator.upper.storey].z < grade + kHighestStep;
    for (const Stair& other : building_.plan.stairs) {
      if (!other.direction.empty() && other.lower.storey == escalator.lower.storey &&
          other.upper.storey == escalator.upper.storey &&
          !intersect(offset(other.footprint(), 3), escalator.footprint()).empty()) {
        goes_up = other.direction == "down";
      }
    }
    escalator.direction = goes_up ? "up" : "down";
    notes_.warn("Took an escalator to run {}, as the model does not say: {}.", escalator.direction,
                element.title());
  }

  Building& building_;
  Notes& notes_;
  GroundIndex ground_;
  std::size_t indexed_levels_ = building_.levels.size();
};

}  // namespace

void add_flights(const std::vector<Run>& flights, const Model& model, Building& building,
                 Notes& notes) {
  FlightJoiner joiner(building, notes);
  for (const Run& flight : flights) joiner.add_run(flight);
  for (const Model::Parts& parts : model.wholes(Kind::kEscalator)) joiner.add_escalator(parts);
  building.join_links();
}

}  // namespace footfall::importer::ifc
