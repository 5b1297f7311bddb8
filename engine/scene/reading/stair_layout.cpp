// Fits the flights and the landing of a straight, quarter-turn or dog-leg stair into a footprint.
#include "engine/scene/reading/stair_layout.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/scene/flight_shape.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

// Between the flights of a dog-leg, for the handrails (m).
constexpr double kUsualStairWell = 0.1;
// A foot this near a side of the footprint is taken to be on it (m).
constexpr double kFootReach = 0.1;
constexpr double kMostFootSlant = 0.18;  // the sine of about ten degrees
constexpr double kNarrowestStair = 0.5;  // m

enum class StairShape { kDogLeg, kQuarterTurn, kStraight };

// As someone sees it who is about to go up: x runs across from the first flight's wall, and y ahead
// from the foot.
struct StairFrame {
  Point origin;
  Point across;
  Point ahead;
  double breadth = 0;  // m, of the footprint
  double depth = 0;    // m ahead of the foot
  double behind = 0;   // m
  // The stretch of x that the foot was drawn over.
  double foot_from = 0;
  double foot_to = 0;

  [[nodiscard]] bool is_mirrored() const { return cross(across, ahead) < 0; }
  [[nodiscard]] double foot_length() const { return foot_to - foot_from; }

  void mirror() {
    origin = origin + across * breadth;
    across = across * -1;
    foot_from = breadth - std::exchange(foot_to, breadth - foot_from);
  }

  // To the nanometre, so that corners along the axes are exactly those that were written.
  [[nodiscard]] Point at(double x, double y) const {
    const Point point = origin + across * x + ahead * y;
    return {std::round(point.x * 1e9) / 1e9, std::round(point.y * 1e9) / 1e9};
  }
  [[nodiscard]] Segment edge(Point from, Point to) const {
    if (is_mirrored()) std::swap(from, to);
    return {at(from.x, from.y), at(to.x, to.y)};
  }
  [[nodiscard]] Area polygon(Ring corners) const {
    for (Point& corner : corners) corner = at(corner.x, corner.y);
    return canonical({{corners}});
  }
  [[nodiscard]] Area rectangle(Point low, Point high) const {
    return polygon({low, {high.x, low.y}, high, {low.x, high.y}});
  }
};

// The footprint's own side gives a truer direction than a short line.
Point side_along(const Area& footprint, const Segment& foot, const Field& wkt) {
  Segment longest;
  for_each_edge(footprint, [&](const Segment& side) {
    const bool is_parallel = std::abs(cross(unit_along(side), unit_along(foot))) < kMostFootSlant;
    if (is_parallel && length(side) > length(longest)) longest = side;
  });
  if (length(longest) == 0) {
    wkt.fail("runs askew to the sides of the \"area\"; draw it along the bottom step");
  }
  return unit_along(longest);
}

// Of a stair that turns right.
StairFrame frame_of(const Area& footprint, const Field& wkt, SceneDraft& draft) {
  const Segment foot = straight_line(wkt, draft.read_line(wkt), "the foot");
  StairFrame frame{middle_of(foot), side_along(footprint, foot, wkt), {}};
  frame.ahead = {-frame.across.y, frame.across.x};
  Box box;
  for_each_edge(footprint, [&](const Segment& side) {
    box.add({dot(side.a - frame.origin, frame.across), dot(side.a - frame.origin, frame.ahead)});
  });
  if (-box.low.y > box.high.y) {
    frame.across = frame.across * -1;
    frame.ahead = frame.ahead * -1;
    box = {box.high * -1, box.low * -1};
  }
  if (box.low.y > kFootReach || box.low.x > 0 || box.high.x < 0) {
    wkt.fail("lies off the staircase's \"area\"; draw it on the side from which one goes up");
  }
  const double start = box.low.y < -kFootReach ? 0 : box.low.y;
  frame.origin = frame.origin + frame.across * box.low.x + frame.ahead * start;
  frame.breadth = box.high.x - box.low.x;
  frame.depth = box.high.y - start;
  frame.behind = start - box.low.y;
  frame.foot_from = std::max(-box.low.x - length(foot) / 2, 0.0);
  frame.foot_to = std::min(-box.low.x + length(foot) / 2, frame.breadth);
  return frame;
}

class StairFitter {
 public:
  StairFitter(const Field& entry, const StairFrame& frame) : entry_(entry), frame_(frame) {}

  [[nodiscard]] StairLayout dog_leg() {
    const double half = frame_.breadth / 2;
    // Only a foot within one half of the side shows the first flight.
    const bool is_step = frame_.foot_length() < half + kStaircaseFit;
    take_turn(is_step, false);
    const double width =
        read_width(is_step ? frame_.foot_length() : half - kUsualStairWell / 2, half);
    const double run = frame_.depth - read_landing().value_or(width);
    require_run(run);
    const double far = frame_.breadth;
    return {
        {{frame_.edge({width, 0}, {0, 0}), frame_.edge({0, run}, {width, run})},
         {frame_.edge({far - width, run}, {far, run}), frame_.edge({far, 0}, {far - width, 0})}},
        frame_.rectangle({0, run}, {far, frame_.depth}),
        {},
        frame_.rectangle({0, 0}, {far, frame_.depth})};
  }

  [[nodiscard]] StairLayout quarter_turn() {
    entry_.forbid("landing", "a quarter-turn's landing is a square of its \"width\"; remove it");
    const bool is_step = frame_.foot_length() < frame_.breadth - kShortestFlight;
    take_turn(is_step, true);
    if (!is_step) static_cast<void>(entry_.require("width", "1.2"));
    const double width = read_width(frame_.foot_length(), frame_.breadth);
    const double far = frame_.breadth;
    const double top = frame_.depth;
    const double run = top - width;
    require_run(std::min(run, far - width));
    return {{{frame_.edge({width, 0}, {0, 0}), frame_.edge({0, run}, {width, run})},
             {frame_.edge({width, run}, {width, top}), frame_.edge({far, top}, {far, run})}},
            frame_.rectangle({0, run}, {width, top}),
            {},
            frame_.polygon({{0, 0}, {width, 0}, {width, run}, {far, run}, {far, top}, {0, top}})};
  }

  [[nodiscard]] StairLayout straight() const {
    entry_.forbid("turn", "a straight stair does not turn; remove it, or change the \"shape\"");
    const bool fills = frame_.foot_length() > frame_.breadth - kStaircaseFit;
    const double width = read_width(fills ? frame_.breadth : frame_.foot_length(), frame_.breadth);
    const double left =
        std::clamp((frame_.foot_from + frame_.foot_to - width) / 2, 0.0, frame_.breadth - width);
    const double right = left + width;
    const auto flight = [&](double from, double to) {
      require_run(to - from);
      return FlightEdges{frame_.edge({right, from}, {left, from}),
                         frame_.edge({left, to}, {right, to})};
    };
    const Area well = frame_.rectangle({left, 0}, {right, frame_.depth});
    const std::optional<double> landing = read_landing();
    if (!landing) return {{flight(0, frame_.depth)}, {}, {}, well};
    const double run = (frame_.depth - *landing) / 2;
    return {{flight(0, run), flight(frame_.depth - run, frame_.depth)},
            frame_.rectangle({left, run}, {right, frame_.depth - run}),
            {},
            well};
  }

 private:
  // A first flight on the left turns right, and one on the right turns left.
  void take_turn(bool foot_is_step, bool must_be_known) {
    const double off_centre = (frame_.foot_from + frame_.foot_to - frame_.breadth) / 2;
    const bool foot_shows_it = foot_is_step && std::abs(off_centre) > kFootReach;
    bool turns_left = foot_shows_it && off_centre > 0;
    if (must_be_known && !foot_shows_it) static_cast<void>(entry_.require("turn", "\"right\""));
    if (const auto turn = entry_.find("turn")) {
      const bool says_left = turn->choice({"left", "right"}) == 0;
      if (foot_shows_it && says_left != turns_left) {
        turn->fail(
            fmt::format("going up, the \"foot\" is on the {}, so the stair turns the other way; "
                        "remove this, or "
                        "draw the foot along the whole side",
                        turns_left ? "right" : "left"));
      }
      turns_left = says_left;
    }
    if (turns_left) frame_.mirror();
  }

  [[nodiscard]] double read_width(double usual, double most) const {
    const auto given = entry_.find("width");
    const double width = given ? given->number(kNarrowestStair, kWidestScene, "m") : usual;
    if (width > most + kStaircaseFit) {
      given.value_or(entry_).fail(fmt::format(
          "its \"area\" has room for flights {:.3g} m wide; lessen this, or widen that", most));
    }
    if (width < kNarrowestStair - kStaircaseFit) {
      entry_.fail(fmt::format(
          "its flights come to only {:.3g} m wide; check its \"shape\", \"area\" and \"foot\"",
          width));
    }
    return std::min(width, most);
  }

  [[nodiscard]] std::optional<double> read_landing() const {
    const auto landing = entry_.find("landing");
    if (!landing) return std::nullopt;
    return landing->number(kNarrowestStair, kWidestScene, "m");
  }

  void require_run(double run) const {
    if (run >= kShortestFlight) return;
    entry_.fail(
        fmt::format("its \"area\", {:.3g} m across and {:.3g} m beyond the foot, leaves under {} m "
                    "for a flight; "
                    "check that \"foot\" is on the side from which one goes up, and its \"shape\", "
                    "\"width\" and "
                    "\"landing\"",
                    frame_.breadth, frame_.depth, kShortestFlight));
  }

  const Field& entry_;
  StairFrame frame_;
};

}  // namespace

StairLayout lay_out_stair(const Field& entry, SceneDraft& draft) {
  const Field area = entry.require("area", "\"POLYGON ((0 0, 2.5 0, 2.5 4, 0 4, 0 0))\"");
  const Area footprint = draft.read_area(area);
  if (footprint.size() != 1)
    area.fail("the footprint must be one polygon; draw round the whole stair");
  const StairFrame frame =
      frame_of(footprint, entry.require("foot", "\"LINESTRING (0 0, 1.2 0)\""), draft);

  const auto named = entry.find("shape");
  const auto shape =
      static_cast<StairShape>(named ? named->choice({"dog-leg", "quarter-turn", "straight"}) : 0);
  StairFitter fitter(entry, frame);
  StairLayout layout;
  switch (shape) {
    case StairShape::kDogLeg:
      layout = fitter.dog_leg();
      break;
    case StairShape::kQuarterTurn:
      layout = fitter.quarter_turn();
      break;
    case StairShape::kStraight:
      layout = fitter.straight();
      break;
  }
  // Twice the fit, as a corner may be out along both sides.
  const Area outside =
      subtract(layout.well, grow({{footprint.front().front()}}, 2 * kStaircaseFit));
  if (!outside.empty()) {
    const Point example = interior_point(outside);
    area.fail(
        fmt::format("the stair would leave this footprint, as at ({:.9g}, {:.9g}); draw a "
                    "rectangle, or an L for "
                    "a quarter-turn, and check its \"shape\", \"turn\" and \"width\"",
                    std::round(example.x * 100) / 100, std::round(example.y * 100) / 100));
  }
  if (frame.behind > 0) {
    layout.floor_landing =
        intersect(footprint, frame.rectangle({-1, -frame.behind - 1}, {frame.breadth + 1, 0}));
  }
  return layout;
}

}  // namespace footfall::engine
