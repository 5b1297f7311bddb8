// Measures density, speed, spacing and lanes from sampled positions.

#include "engine/studies/verify/measurements.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <numbers>

#include "engine/geometry/edge_index.hpp"

namespace footfall::engine::verification {
namespace {

constexpr double kRoundingSlack = 1e-6;

template <typename Wanted>
Traffic traffic_of(std::span<const Tally> tallies, Wanted is_wanted) {
  Tally sum;
  int frames = 0;
  for (const Tally& one : tallies) {
    if (!is_wanted(one)) continue;
    ++frames;
    sum.density += one.density;
    sum.timed += one.timed;
    sum.speed_sum += one.speed_sum;
    sum.advance_sum += one.advance_sum;
  }
  const auto per = [](double total, int count) { return count > 0 ? total / count : kNoValue; };
  return {per(sum.density, frames), per(sum.speed_sum, sum.timed), per(sum.advance_sum, sum.timed)};
}

double highest_running_mean(const Values& values, std::size_t span) {
  double sum = 0;
  double most = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    sum += values[i] - (i >= span ? values[i - span] : 0);
    most = std::max(most, sum);
  }
  return most / static_cast<double>(span);
}

double density_round(std::span<const Pose> frame, Point middle, int floor) {
  const auto heads = std::ranges::count_if(frame, [&](const Pose& pose) {
    return pose.floor == floor && length(pose.position - middle) < 1;
  });
  return static_cast<double>(heads) / std::numbers::pi;
}

}  // namespace

const Pose* Film::find(std::size_t frame, std::uint32_t person) const {
  if (frame >= frames.size()) return nullptr;
  const auto found = std::ranges::lower_bound(frames[frame], person, {}, &Pose::person);
  return found != frames[frame].end() && found->person == person ? &*found : nullptr;
}

bool is_within(const Box& box, Point point) {
  return point.x >= box.low.x && point.x < box.high.x && point.y >= box.low.y &&
         point.y < box.high.y;
}

double MeasuringZone::size() const {
  return (box.high.x - box.low.x) * (is_lane ? 1 : box.high.y - box.low.y);
}

std::vector<Tally> tally(const Film& film, const MeasuringZone& zone, double span) {
  const std::size_t reach = std::max(1L, std::lround(span / 2 / film.interval));
  std::vector<Tally> tallies(film.frames.size());
  for (std::size_t frame = 0; frame < film.frames.size(); ++frame) {
    Tally& one = tallies[frame];
    one.time = film.time_of(frame);
    int heads = 0;
    for (const Pose& pose : film.frames[frame]) {
      if (pose.floor != zone.floor || !is_within(zone.box, pose.position)) continue;
      ++heads;
      const Pose* before = frame >= reach ? film.find(frame - reach, pose.person) : nullptr;
      const Pose* after = film.find(frame + reach, pose.person);
      if (before == nullptr || after == nullptr) continue;
      const Point velocity = (after->position - before->position) * (1 / film.time_of(2 * reach));
      ++one.timed;
      one.speed_sum += zone.is_lane ? velocity.x : length(velocity);
      one.advance_sum += velocity.x;
    }
    one.density = heads / zone.size();
  }
  return tallies;
}

Traffic traffic_during(std::span<const Tally> tallies, Period period) {
  return traffic_of(tallies, [&](const Tally& one) {
    return one.time > period.from - kRoundingSlack && one.time < period.to + kRoundingSlack;
  });
}

Traffic traffic_at_densities(std::span<const Tally> tallies, double least, double most) {
  return traffic_of(tallies,
                    [&](const Tally& one) { return one.density >= least && one.density <= most; });
}

double peak_density(const Film& film, const MeasuringZone& zone) {
  constexpr double kSide = 2;
  constexpr double kShift = 0.5;
  constexpr double kSeconds = 10;
  const Point play = zone.box.high - zone.box.low - Point{kSide, kSide};
  Values peaks;
  for (int column = 0; column * kShift <= play.x + kRoundingSlack; ++column) {
    for (int row = 0; row * kShift <= play.y + kRoundingSlack; ++row) {
      const Point low = zone.box.low + Point{column * kShift, row * kShift};
      const Box square{low, low + Point{kSide, kSide}};
      Values heads;
      for (const std::vector<Pose>& frame : film.frames) {
        heads.push_back(static_cast<double>(std::ranges::count_if(frame, [&](const Pose& pose) {
          return pose.floor == zone.floor && is_within(square, pose.position);
        })));
      }
      peaks.push_back(highest_running_mean(heads, std::lround(kSeconds / film.interval)));
    }
  }
  return highest(peaks) / (kSide * kSide);
}

double closest_approach(const Film& film, std::span<const Person> people, double density) {
  if (people.empty()) return kNoValue;
  const double widest = 2.0 * std::ranges::max(people, {}, &Person::radius).radius;
  double least = std::numeric_limits<double>::infinity();
  std::vector<Pose> by_x;
  for (const std::vector<Pose>& frame : film.frames) {
    by_x = frame;
    std::ranges::sort(by_x, {}, [](const Pose& pose) { return pose.position.x; });
    for (auto a = by_x.begin(); a != by_x.end(); ++a) {
      for (auto b = a + 1; b != by_x.end() && b->position.x - a->position.x < least * widest; ++b) {
        const double share = length(b->position - a->position) /
                             (people[a->person].radius + people[b->person].radius);
        if (share < least && a->floor == b->floor &&
            density_round(frame, (a->position + b->position) * 0.5, a->floor) < density) {
          least = share;
        }
      }
    }
  }
  return std::isinf(least) ? kNoValue : least;
}

double shaking_share(const Film& film) {
  struct FoundPath {
    std::size_t next_frame = 0;
    Point position;
    Point move;  // zero after a slow one
    bool has_turned = false;
  };
  const double shortest = 0.05 * film.interval;
  std::vector<FoundPath> trails;
  double moves = 0;
  double shakes = 0;
  for (std::size_t frame = 0; frame < film.frames.size(); ++frame) {
    for (const Pose& pose : film.frames[frame]) {
      if (pose.person >= trails.size()) trails.resize(pose.person + 1);
      FoundPath& trail = trails[pose.person];
      const Point move = pose.position - trail.position;
      const bool counts = frame > 0 && trail.next_frame == frame && length(move) > shortest;
      const bool turns = counts && dot(move, trail.move) < std::abs(cross(move, trail.move));
      moves += counts ? 1 : 0;
      shakes += turns && trail.has_turned ? 1 : 0;
      trail = {frame + 1, pose.position, counts ? move : Point{}, turns};
    }
  }
  return moves > 0 ? shakes / moves : kNoValue;
}

double lane_order(std::span<const Pose> frame, std::span<const Person> people, const Box& box) {
  std::vector<Pose> inside;
  std::ranges::copy_if(frame, std::back_inserter(inside),
                       [&](const Pose& pose) { return is_within(box, pose.position); });
  // Each is indexed by whether the two are of one crowd.
  std::array<double, 2> all{};
  std::array<double, 2> in_line{};
  for (auto a = inside.begin(); a != inside.end(); ++a) {
    for (auto b = a + 1; b != inside.end(); ++b) {
      const Point offset = b->position - a->position;
      const std::size_t alike = people[a->person].crowd == people[b->person].crowd ? 1 : 0;
      ++all[alike];
      if (std::abs(offset.y) < 0.3 && std::abs(offset.x) < 3) ++in_line[alike];
    }
  }
  if (all[0] == 0 || in_line[0] + in_line[1] == 0) return kNoValue;
  // Over all shuffles, a pair in line is mixed as often as any pair is.
  return 1 - (in_line[0] / (in_line[0] + in_line[1])) / (all[0] / (all[0] + all[1]));
}

int moves_through_walls(const Film& film, const Area& walkable) {
  const EdgeIndex walls(walkable);
  int count = 0;
  for (std::size_t frame = 1; frame < film.frames.size(); ++frame) {
    for (const Pose& pose : film.frames[frame]) {
      const Pose* before = film.find(frame - 1, pose.person);
      if (!walls.encloses(pose.position) ||
          (before != nullptr && walls.crosses({before->position, pose.position}))) {
        ++count;
      }
    }
  }
  return count;
}

}  // namespace footfall::engine::verification
