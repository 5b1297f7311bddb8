// Shares out ground among crowds whose areas overlap.
#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "engine/scene/population/packing.hpp"

namespace footfall::engine {
namespace {

// Above this cover, a row of people forms along each wall, so the margins count as room.
constexpr double kWallLiningCover = 0.45;

struct Load {
  double bodies = 0;  // m2
  double room = 0;    // m2: the most that any crowd has in the square
};

// The least level, up to `high`, at which a rising function reaches the target.
template <typename Rising>
double level_reaching(double target, double high, Rising rising) {
  double low = 0;
  for (int halving = 0; halving < 24; ++halving) {
    const double middle = (low + high) / 2;
    (rising(middle) < target ? low : high) = middle;
  }
  return high;
}

// The cover to add to each plot: the same everywhere, but stopping at a ceiling.
std::vector<double> water_fill(double needed, std::span<const double> room,
                               std::span<const double> taken) {
  const double even = needed / std::accumulate(room.begin(), room.end(), 0.0);
  const double fullest = std::ranges::max(taken);
  std::vector<double> added(room.size(), even);
  if (fullest == 0 || even + fullest <= kComfortableCover) return added;

  const auto fill = [&](double level, double ceiling) {
    double held = 0;
    for (std::size_t i = 0; i < room.size(); ++i) {
      added[i] = std::clamp(ceiling - taken[i], 0.0, level);
      held += added[i] * room[i];
    }
    return held;
  };
  const double ceiling =
      std::max(kComfortableCover,
               level_reaching(needed, even + fullest, [&](double top) { return fill(top, top); }));
  fill(level_reaching(needed, ceiling, [&](double level) { return fill(level, ceiling); }),
       ceiling);
  return added;
}

void share_out(ScatteredCrowd& crowd, std::unordered_map<SquareKey, Load>& loads) {
  const std::span<const Plot> plots = crowd.ground.plots();
  const double needed = crowd.count * footprint(crowd.ground.sizes().typical);
  const bool lines_walls = needed > kWallLiningCover * crowd.ground.body_room();
  std::vector<double> room(plots.size());
  std::vector<double> taken(plots.size());
  for (std::size_t i = 0; i < plots.size(); ++i) {
    if (plots[i].body_room == 0) continue;
    Load& load = loads[plots[i].key];
    load.room = std::max(load.room, plots[i].body_room);
    taken[i] = load.bodies / load.room;
    room[i] = lines_walls || taken[i] > kWallLiningCover / 2 ? plots[i].body_room
                                                             : plots[i].standing_room;
  }
  const std::vector<double> added = water_fill(needed, room, taken);
  double sum = 0;
  for (std::size_t i = 0; i < plots.size(); ++i) {
    loads[plots[i].key].bodies += added[i] * room[i];
    sum += added[i] * room[i];
    crowd.running_share.push_back(sum);
  }
  for (double& share : crowd.running_share) share /= sum;
}

}  // namespace

void share_out_ground(std::span<ScatteredCrowd> crowds, const PlacedBodies& bodies,
                      std::span<const PlacedBodies::Index> fixed) {
  std::unordered_map<SquareKey, Load> loads;
  loads.reserve(crowds.back().ground.plots().size());
  for (const PlacedBodies::Index index : fixed) {
    const Person& person = bodies[index];
    loads[crowds.front().ground.squares().key_at(person.start)].bodies += footprint(person.radius);
  }
  for (ScatteredCrowd& crowd : crowds) share_out(crowd, loads);
  for (ScatteredCrowd& crowd : crowds) {
    double covered = 0;
    for (const Plot& plot : crowd.ground.plots()) {
      if (plot.body_room == 0) continue;
      const Load& load = loads[plot.key];
      covered += load.bodies * plot.body_room / load.room;
    }
    crowd.joint_cover = covered / crowd.ground.body_room();
  }
}

}  // namespace footfall::engine
