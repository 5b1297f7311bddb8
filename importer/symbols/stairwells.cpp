// Pairs a storey's flights into dog-leg, quarter-turn and straight stairs.
#include "importer/symbols/stairwells.hpp"

namespace footfall::importer {
namespace {

constexpr double kWidestWell = 1.2;         // m between the flights of a dog-leg
constexpr double kDeepestLanding = 2.5;     // m
constexpr double kShallowestLanding = 0.6;  // m
constexpr double kOutOfTrue = 0.1;          // the sine of an angle

Treads from_other_end(const Treads& flight) {
  return {reversed(flight.last), reversed(flight.first), flight.count};
}

// Coordinates in which one steps onto a flight at the origin, with x along its tread and y ahead.
class FlightFrame {
 public:
  explicit FlightFrame(const Treads& flight)
      : origin_(flight.first.a), across_(unit_along(flight.first)) {}

  [[nodiscard]] Box box_of(const Treads& flight) const {
    Box box;
    for (const Point corner : {flight.first.a, flight.first.b, flight.last.a, flight.last.b}) {
      box.add({dot(corner - origin_, across_), cross(across_, corner - origin_)});
    }
    return box;
  }
  [[nodiscard]] Point at(Point own) const {
    return origin_ + across_ * own.x + left_of(across_) * own.y;
  }
  [[nodiscard]] Segment edge(Point from, Point to) const { return {at(from), at(to)}; }
  [[nodiscard]] Area placed(Area own) const {
    for_each_point(own, [this](Point& point) { point = at(point); });
    return own;
  }

 private:
  Point origin_;
  Point across_;
};

Staircase straight_stair(const Treads& first, const Treads& second) {
  const FlightFrame frame(first);
  const double width = length(first.first);
  const Box next = frame.box_of(second);
  Staircase stair{.shape = "straight", .width = width, .run = first.run(), .treads = first.count};
  if (next.low.y > first.run()) {
    stair.landing = next.low.y - first.run();
    stair.run += second.run();
    stair.treads += second.count;
  }
  stair.area = frame.placed(rectangle({{0, 0}, {width, next.high.y}}));
  stair.foot = frame.edge({width, 0}, {0, 0});
  stair.head = frame.edge({0, next.high.y}, {width, next.high.y});
  return stair;
}

// The landing reaches to the wall.
Staircase dog_leg_stair(const Treads& first, const Treads& second,
                        const engine::EdgeIndex& outline) {
  const FlightFrame frame(first);
  const Box next = frame.box_of(second);
  Box box = frame.box_of(first);
  box.add(next.low);
  box.add(next.high);
  const double width =
      std::min({length(first.first), length(second.first), (box.high.x - box.low.x) / 2});
  const Point from{length(first.first) / 2, box.high.y};
  const std::optional<Hit> wall =
      first_hit(outline, frame.edge(from + Point{0, 0.2}, from + Point{0, kDeepestLanding}));
  const double landing =
      std::max(wall ? length(wall->point - frame.at(from)) : width, kShallowestLanding);
  const Segment low_side = frame.edge({box.low.x + width, box.low.y}, box.low);
  const Segment high_side = frame.edge({box.high.x, box.low.y}, {box.high.x - width, box.low.y});
  const bool turns_right = middle(next).x > from.x;
  return {.shape = "dog-leg",
          .area = frame.placed(rectangle({box.low, box.high + Point{0, landing}})),
          .foot = turns_right ? low_side : high_side,
          .head = turns_right ? high_side : low_side,
          .width = width,
          .run = first.run() + second.run(),
          .landing = landing,
          .treads = first.count + second.count};
}

// `second` leads away from the landing at the far end of `first`.
Staircase quarter_turn_stair(const Treads& first, const Treads& second) {
  const FlightFrame frame(first);
  const Box next = frame.box_of(second);
  const double width = length(first.first);
  const double top = next.high.y;
  const bool turns_right = middle(next).x > width / 2;
  const double end = turns_right ? next.high.x : next.low.x;
  const Area arm = rectangle({{std::min(end, 0.0), top - width}, {std::max(end, width), top}});
  const Segment head = frame.edge({end, top}, {end, top - width});
  return {.shape = "quarter-turn",
          .area = frame.placed(unite_two(rectangle({{0, 0}, {width, top}}), arm)),
          .foot = frame.edge({width, 0}, {0, 0}),
          .head = turns_right ? head : reversed(head),
          .width = width,
          .run = first.run() + second.run(),
          .treads = first.count + second.count};
}

// So that its last tread is the nearer to the other flight.
Treads heading_for(const Treads& flight, const Treads& other) {
  const Point there = (other.first.a + other.last.b) * 0.5;
  return distance(flight.last, there) < distance(flight.first, there) ? flight
                                                                      : from_other_end(flight);
}

std::optional<StairReadings> as_one_stair(const Treads& one, const Treads& other,
                                          const engine::EdgeIndex& outline) {
  const double width = length(one.first);
  if (std::abs(length(other.first) - width) > 0.35 * width) return std::nullopt;
  const Treads coming = heading_for(one, other);
  const Treads meeting = heading_for(other, one);
  const double gap = length(middle_of(coming.last) - middle_of(meeting.last));
  if (std::abs(dot(unit_along(one.first), unit_along(other.first))) < kOutOfTrue) {
    if (gap > width + 0.3) return std::nullopt;
    return StairReadings{quarter_turn_stair(coming, meeting), quarter_turn_stair(meeting, coming)};
  }
  if (std::abs(cross(unit_along(one.first), unit_along(other.first))) > kOutOfTrue)
    return std::nullopt;
  const Box box = FlightFrame(one).box_of(other);
  if (std::abs(middle(box).x - width / 2) < 0.2) {
    if (gap < kShallowestLanding || gap > kDeepestLanding) return std::nullopt;
    return StairReadings{straight_stair(coming, meeting), straight_stair(meeting, coming)};
  }
  const double well = std::max(box.low.x - width, -box.high.x);
  const double shared = std::min(box.high.y, one.run()) - std::max(box.low.y, 0.0);
  if (well < -0.2 || well > kWidestWell || shared < 0.5 * std::min(one.run(), other.run()))
    return std::nullopt;
  return StairReadings{dog_leg_stair(one, other, outline),
                       dog_leg_stair(from_other_end(one), other, outline)};
}

}  // namespace

std::vector<StairReadings> read_stairwells(const Storey& storey) {
  const std::vector<Treads>& flights = storey.treads;
  if (flights.empty()) return {};
  const engine::EdgeIndex outline(storey.ground);
  std::vector<Box> boxes;
  boxes.reserve(flights.size());
  for (const Treads& flight : flights) boxes.push_back(bounds(flight.footprint()));
  const BoxIndex index(boxes);
  std::vector<bool> is_paired(flights.size());
  std::vector<StairReadings> stairs;
  for (std::size_t one = 0; one < flights.size(); ++one) {
    if (is_paired[one]) continue;
    std::optional<StairReadings> pair;
    for (const std::size_t other : index.meeting(boxes[one].grown(kDeepestLanding))) {
      if (pair || other <= one || is_paired[other]) continue;
      pair = as_one_stair(flights[one], flights[other], outline);
      is_paired[other] = pair.has_value();
    }
    const Treads back = from_other_end(flights[one]);
    stairs.push_back(pair.value_or(
        StairReadings{straight_stair(flights[one], flights[one]), straight_stair(back, back)}));
  }
  return stairs;
}

}  // namespace footfall::importer
