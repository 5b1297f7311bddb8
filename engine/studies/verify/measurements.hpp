// Measurements that take nothing from the simulation but positions, as a camera would.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/scene/population/population.hpp"
#include "engine/simulation/outcome.hpp"
#include "engine/studies/verify/statistics.hpp"

namespace footfall::engine::verification {

// Everyone's pose at a fixed frame rate.
struct Film {
  double interval = 1;                    // s
  std::vector<std::vector<Pose>> frames;  // from time 0, each by ascending person

  [[nodiscard]] double time_of(std::size_t frame) const {
    return static_cast<double>(frame) * interval;
  }
  // Null if they are not in that frame, or there is no such frame.
  [[nodiscard]] const Pose* find(std::size_t frame, std::uint32_t person) const;
};

// The box's high edges are not part of it.
bool is_within(const Box& box, Point point);

struct MeasuringZone {
  Box box;
  int floor = 0;
  bool is_lane = false;  // density is then per metre along x, and speed is along x

  [[nodiscard]] double size() const;
};

// What one frame shows in a zone.
struct Tally {
  double time = 0;         // s
  double density = 0;      // people per m2, or per m in a lane
  int timed = 0;           // the people whose speeds are in the sums
  double speed_sum = 0;    // m/s
  double advance_sum = 0;  // m/s, of velocity along x
};

// Speed is the displacement over `span` seconds centred on the frame.
std::vector<Tally> tally(const Film& film, const MeasuringZone& zone, double span);

// Density is a mean over frames, and the speeds are over people and frames.
struct Traffic {
  double density = kNoValue;  // people per m2, or per m in a lane
  double speed = kNoValue;    // m/s
  double advance = kNoValue;  // m/s along x
};
Traffic traffic_during(std::span<const Tally> tallies, Period period);
Traffic traffic_at_densities(std::span<const Tally> tallies, double least, double most);

// The highest mean over 10 s in any square of 2 m that fits the zone, tried every 0.5 m.
double peak_density(const Film& film, const MeasuringZone& zone);

// The least distance between two centres, over their summed radii, where fewer than `density` per
// m2 stand within 1 m of their midpoint.
double closest_approach(const Film& film, std::span<const Person> people, double density);

// Among moves of over 0.05 m/s, the share that turn by over 45 degrees just after one that did.
double shaking_share(const Film& film);

// An order parameter for lane formation, over pairs within 0.3 m across and 3 m along x: 1 if each
// pair is of one crowd, and 0 if pairs are as mixed as they would be at random.
double lane_order(std::span<const Pose> frame, std::span<const Person> people, const Box& box);

// Moves from one frame to the next that cross an edge of the area or end outside it.
int moves_through_walls(const Film& film, const Area& walkable);

}  // namespace footfall::engine::verification
