#include "tests/simulation/random/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "tests/support/play.hpp"

namespace footfall::test {
namespace {

using engine::Point;
using engine::Segment;
using engine::Status;

// More than the quickest cover in a step, and the largest radius.
constexpr double kStrideAndBody = 1.5;

// Positive to the left.
double leftward_of(const Segment& line, Point point) {
  return cross(line.b - line.a, point - line.a) / length(line.b - line.a);
}

// Where a step meets the line through a segment, or its nearer end where it falls short.
Point threshold_of(const Segment& line, Point from, Point to) {
  const double before = leftward_of(line, from);
  return from + (to - from) * std::clamp(before / (before - leftward_of(line, to)), 0.0, 1.0);
}

class Judge {
 public:
  Judge(const RandomScene& drawn, Judgement& judgement)
      : drawn_(drawn),
        judgement_(judgement),
        scene_(engine::parse_scene(drawn.text, "random.toml")),
        prepared_(engine::prepare(scene_, {})),
        run_(scene_, prepared_.model, prepared_.people, prepared_.events,
             kernels::make_cpu_backend()) {
    for (const auto& pending : prepared_.events) {
      prepared_.people.insert(prepared_.people.end(), pending->newcomers.begin(),
                              pending->newcomers.end());
    }
    tracks_.resize(prepared_.people.size());
    for (const engine::Floor& floor : scene_.floors) {
      surface_of_.push_back(
          static_cast<int>(std::ranges::find(drawn.surfaces, floor.name) - drawn.surfaces.begin()));
    }
    survey_ground();
  }

  void follow() {
    const std::int64_t steps_between_looks = std::llround(5 / scene_.settings.dt);
    check_step();
    while (!run_.finished()) {
      run_.step();
      check_step();
      // A status is from the last move, so it lags behind an event.
      const bool is_settled = time() > drawn_.timeline.back().time + 1;
      if (is_settled && step() % steps_between_looks == 0 && nobody_has_a_route()) break;
    }
    check_those_left();
  }

 private:
  struct Place {
    int surface;
    Point point;
  };
  struct Track {
    std::optional<Place> last;
    std::int64_t step = -1;
    bool is_riding = false;
    bool has_arrived = false;
  };

  [[nodiscard]] std::int64_t step() const { return run_.simulation().steps(); }
  [[nodiscard]] double time() const { return static_cast<double>(step()) * scene_.settings.dt; }
  [[nodiscard]] const Premises& premises() const { return drawn_.timeline[moment_].premises; }
  [[nodiscard]] const Abilities& abilities(std::size_t person) const {
    return drawn_.crowds[prepared_.people[person].crowd];
  }

  void require(bool holds, std::size_t person, const Place& place, std::string_view fault) const {
    if (holds) return;
    throw std::runtime_error(
        fmt::format("at {:.2f} s, person {} of crowd{} {}, on {} at ({:.3f}, {:.3f})", time(),
                    person + 1, prepared_.people[person].crowd, fault,
                    drawn_.surfaces[place.surface], place.point.x, place.point.y));
  }

  void survey_ground() {
    grounds_.clear();
    for (int surface = 0; surface < std::ssize(drawn_.surfaces); ++surface) {
      grounds_.push_back(premises().ground(surface));
    }
  }

  // People move first, and then an event happens.
  void check_step() {
    const RandomScene::Moment* event = nullptr;
    if (moment_ + 1 < drawn_.timeline.size() &&
        std::llround(drawn_.timeline[moment_ + 1].time / scene_.settings.dt) == step()) {
      event = &drawn_.timeline[moment_ + 1];
    }
    const std::vector<engine::Pose> poses = run_.simulation().poses();
    for (const engine::Pose& pose : poses) {
      check_move(pose.person, {surface_of_[pose.floor], pose.position}, event);
    }
    check_those_gone();
    if (event == nullptr) return;
    ++moment_;
    survey_ground();
    for (const engine::Pose& pose : poses) {
      const Place& place = *tracks_[pose.person].last;
      require(stands(place), pose.person, place, "is left in a wall by an event");
    }
  }

  void check_move(std::size_t person, const Place& to, const RandomScene::Moment* event) {
    Track& track = tracks_[person];
    require(!track.has_arrived && track.step < step(), person, to, "is there twice");
    if (track.is_riding) {
      require(is_on_landing(to), person, to, "reappears away from a lift");
    } else if (track.last) {
      const bool is_moved_aside = event != nullptr && is_set_down(*track.last, to, *event);
      if (!is_moved_aside) check_walk(person, *track.last, to);
    }
    if (event == nullptr) require(stands(to), person, to, "is in a wall");
    track = {to, step()};
    ++judgement_.steps_checked;
  }

  [[nodiscard]] bool stands(const Place& place) const {
    return grounds_[place.surface].covers(place.point);
  }

  [[nodiscard]] bool is_on_landing(const Place& place) const {
    return std::ranges::any_of(premises().lifts, [&](const Premises::Lift& lift) {
      return lift.landing.distance(place.point) < kStrideAndBody;
    });
  }

  // Whether a new obstacle has moved someone to where they could have walked.
  [[nodiscard]] bool is_set_down(const Place& from, const Place& to,
                                 const RandomScene::Moment& event) const {
    if (!event.new_obstacle || event.new_obstacle->distance(from.point) > kStrideAndBody) {
      return false;
    }
    if (from.surface != to.surface) return find_join(from, to).has_value();
    return std::ranges::any_of(grounds_[to.surface].area(), [&](const engine::Polygon& polygon) {
      const Shape piece(engine::Area{polygon});
      return piece.covers(from.point) && piece.covers(to.point);
    });
  }

  struct Join {
    const Premises::Flight* flight;
    int end;
  };
  [[nodiscard]] std::optional<Join> find_join(const Place& from, const Place& to) const {
    const auto index = std::max(from.surface, to.surface) - std::ssize(premises().floors);
    if (index < 0) return std::nullopt;
    const Premises::Flight& flight = premises().flights[index];
    const int end = std::min(from.surface, to.surface) - flight.lower_floor;
    return end == 0 || end == 1 ? std::optional(Join{&flight, end}) : std::nullopt;
  }

  void check_walk(std::size_t person, const Place& from, const Place& to) const {
    if (from.surface == to.surface) {
      require(grounds_[to.surface].covers(from.point, to.point), person, to,
              "has crossed a wall or a shut door");
      for (const Premises::Door& door : premises().doors) {
        if (!door.is_one_way || door.floor != to.surface) continue;
        const bool is_backwards =
            leftward_of(door.line, from.point) < -1e-3 && leftward_of(door.line, to.point) > 1e-3 &&
            distance(door.line, threshold_of(door.line, from.point, to.point)) < 1e-3;
        require(!is_backwards, person, to, "has gone back through a one-way door");
      }
      return;
    }
    const std::optional<Join> join = find_join(from, to);
    require(join.has_value(), person, to, "has jumped from another surface");
    const Segment& edge = join->flight->edges[join->end];
    const Point threshold = threshold_of(edge, from.point, to.point);
    require(distance(edge, threshold) < 2e-3 &&
                grounds_[from.surface].covers(from.point, threshold) &&
                grounds_[to.surface].covers(threshold, to.point),
            person, to, "has changed surface through a wall");
    if (to.surface < from.surface) return;
    require(join->flight->is_open && join->flight->admits[join->end] &&
                (join->flight->is_ramp || abilities(person).takes_stairs),
            person, to, "has entered a flight that is barred to them");
  }

  void check_those_gone() {
    std::optional<engine::Outcome> outcome;
    for (std::size_t person = 0; person < tracks_.size(); ++person) {
      Track& track = tracks_[person];
      if (!track.last || track.step + 1 != step()) continue;
      if (!outcome) outcome = run_.outcome();
      const engine::PersonOutcome& end = outcome->people[person];
      if (end.status == Status::kInLift) {
        require(is_on_landing(*track.last), person, *track.last, "boards a lift from afar");
        track.is_riding = true;
        continue;
      }
      require(end.status == Status::kArrived, person, *track.last, "has vanished");
      const Place place{surface_of_[end.floor], end.position};
      check_walk(person, *track.last, place);
      constexpr std::string_view kFault = "has left, but not by an open exit of theirs";
      require(end.exit >= 0 && end.exit < std::ssize(premises().exits), person, place, kFault);
      const Premises::Exit& exit = premises().exits[end.exit];
      const double miss = exit.area.distance(Shape::line(track.last->point, place.point));
      // An exit that walls leave too shallow for a centre counts on touch.
      require(exit.is_open && abilities(person).only_exit.value_or(end.exit) == end.exit &&
                  exit.floor == place.surface && miss < abilities(person).radius + 0.05,
              person, place, kFault);
      track.has_arrived = true;
    }
  }

  [[nodiscard]] bool nobody_has_a_route() const {
    return std::ranges::all_of(run_.outcome().people, [](const engine::PersonOutcome& it) {
      return it.status == Status::kArrived || it.status == Status::kNoRoute;
    });
  }

  void check_those_left() {
    const engine::Outcome outcome = run_.outcome();
    std::vector<std::vector<Premises::Range>> ways(drawn_.crowds.size());
    for (std::size_t person = 0; person < tracks_.size(); ++person) {
      const engine::PersonOutcome& end = outcome.people.at(person);
      const Place place{surface_of_[end.floor], end.position};
      if (end.status == Status::kArrived) {
        ++judgement_.arrived;
        continue;
      }
      // With a route, however tight, they have had many times the time that they need.
      require(end.status == Status::kNoRoute, person, place, "has a route but is stuck");
      auto& known = ways[prepared_.people[person].crowd];
      if (known.empty()) known = premises().ranges_of(abilities(person));
      // They belong to the nearest range, if a body there would cover them, so no wall is between.
      double nearest = abilities(person).radius;
      bool has_way = false;
      for (const Premises::Range& range : known) {
        if (range.surface != place.surface) continue;
        if (const double away = range.centres.distance(place.point); away < nearest) {
          nearest = away;
          has_way = range.leads_out;
        }
      }
      require(!has_way, person, place, "finds no route though a way is open");
      ++judgement_.cut_off;
    }
  }

  const RandomScene& drawn_;
  Judgement& judgement_;
  engine::Scene scene_;
  engine::Prepared prepared_;
  engine::Scenario run_;
  std::vector<int> surface_of_;  // for each of the engine's
  std::size_t moment_ = 0;
  std::vector<Shape> grounds_;
  std::vector<Track> tracks_;
};

}  // namespace

Judgement judge(const RandomScene& scene) {
  Judgement judgement;
  try {
    Judge(scene, judgement).follow();
  } catch (const std::runtime_error& error) {
    judgement.fault = error.what();
  }
  return judgement;
}

}  // namespace footfall::test
