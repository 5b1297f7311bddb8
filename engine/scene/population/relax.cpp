// Pushes overlapping bodies apart.
#include <algorithm>
#include <utility>

#include "engine/scene/population/packing.hpp"

namespace footfall::engine {
namespace {

using Index = PlacedBodies::Index;

// Moving further than the overlaps ask spreads a local excess of people much sooner.
constexpr double kOvershoot = 1.7;
// Aiming for a gap ends the overlaps in a finite number of pushes. It narrows as time passes.
constexpr double kFirstGap = PlacedBodies::kLargestGap;
constexpr double kLastGap = 0.001;
constexpr double kGapHalfLife = 20;  // sweeps
// Without it, a body between two others would shoot out sideways.
constexpr double kLeastStiffness = 1.5;
constexpr int kSweepsPerRound = 25;
constexpr std::size_t kOneMovedIn = 50;  // of the crowded, in each round
constexpr std::size_t kPushesPerPerson = 150;
constexpr std::size_t kPushesToSpare = 1'000'000;
constexpr std::uint32_t kMostPushSweeps = 40'000;

class Relaxation {
 public:
  Relaxation(PlacedBodies& bodies, std::span<const ScatteredCrowd* const> by_index)
      : bodies_(bodies), by_index_(by_index), queued_(bodies.size()) {}

  std::vector<Index> run(std::vector<Index> crowded) {
    const std::size_t budget = kPushesToSpare + kPushesPerPerson * crowded.size();
    for (std::size_t pushes = 0; !crowded.empty() && pushes < budget && sweep_ < kMostPushSweeps;
         ++sweep_) {
      pushes += crowded.size();
      gap_ = std::max(kLastGap, kFirstGap * kGapHalfLife / (kGapHalfLife + sweep_));
      std::ranges::sort(crowded);
      for (const Index index : crowded) queued_[index] = false;
      if (sweep_ % kSweepsPerRound == kSweepsPerRound - 1) move_worst_elsewhere(crowded);
      for (const Index index : crowded) push(index);
      crowded.swap(queue_);
      queue_.clear();
    }
    std::erase_if(crowded, [&](Index index) { return strain_on(index).deepest == 0; });
    return crowded;
  }

 private:
  struct Strain {
    Point push;
    double xx = 0;  // a matrix: how fast the push falls off in each direction
    double xy = 0;
    double yy = 0;
    double deepest = 0;  // of the true overlaps
  };

  [[nodiscard]] const ScatteredCrowd& crowd_of(Index index) const {
    return *by_index_[bodies_[index].crowd];
  }

  [[nodiscard]] Random random_for(Index index) const {
    const ScatteredCrowd& crowd = crowd_of(index);
    return crowd.random((std::uint64_t{sweep_} << 32U) | (index - crowd.first), Purpose::kRelax);
  }

  [[nodiscard]] Strain strain_on(Index index) const {
    const Person& person = bodies_[index];
    Strain strain;
    bodies_.for_each_touching(
        person.start, person.radius, gap_, [&](Index other, Point away, double touch) {
          if (other == index) return;
          const double apart = length(away);
          const Point normal = apart > 0 ? away * (1 / apart) : Point{1, 0};
          strain.push = strain.push + normal * (touch + gap_ - apart);
          strain.deepest = std::max(strain.deepest, touch + kContactMargin - apart);
          strain.xx += normal.x * normal.x;
          strain.xy += normal.x * normal.y;
          strain.yy += normal.y * normal.y;
        });
    return strain;
  }

  void push(Index index) {
    const Strain strain = strain_on(index);
    if (strain.push == Point{} && strain.deepest == 0) return;
    // The neighbours give way too, or a body would bounce about its cage for ever.
    if (strain.deepest > 0) queue_with_neighbours(index, gap_);
    const Person& person = bodies_[index];
    const CrowdGround& ground = crowd_of(index).ground;
    const auto [x, y] = strain.push;
    const double stiffness =
        (strain.xx * x * x + 2 * strain.xy * x * y + strain.yy * y * y) / (x * x + y * y + 1e-30);
    Point step = strain.push * (kOvershoot / std::max(kLeastStiffness, stiffness));
    // A step shorter than the radius cannot cross a wall.
    const double reach = std::min(length(step), 0.9 * person.radius);
    if (reach < length(step)) step = step * (reach / length(step));

    std::optional<Point> point = ground.settle(person.start + step, person.radius);
    if (!point) {
      // The edge of the area is in the way: glance off it.
      const Point glance = step + random_for(index).direction() * reach;
      point = ground.settle(person.start + glance * 0.5, person.radius);
    }
    if (point) bodies_.put(index, *point);
    queue_with_neighbours(index, kContactMargin);
  }

  // Pushing cannot empty a room that was given too many people, or loosen a locked jam.
  void move_worst_elsewhere(std::span<const Index> crowded) {
    std::vector<std::pair<double, Index>> worst;
    for (const Index index : crowded) worst.emplace_back(-strain_on(index).deepest, index);
    std::ranges::sort(worst);
    worst.resize(1 + worst.size() / kOneMovedIn);
    for (const auto& [depth, index] : worst) {
      if (depth == 0) continue;
      Random random = random_for(index);
      std::optional<Spot> best;
      for (int plots = 0; plots < 16; ++plots) {
        const std::optional<Spot> spot =
            find_spot(crowd_of(index), bodies_, bodies_[index].radius, random.uniform(), random);
        if (spot && (!best || spot->overlap_cost < best->overlap_cost)) best = spot;
      }
      if (best) bodies_.put(index, best->point);
    }
  }

  void queue_with_neighbours(Index index, double gap) {
    const Person& person = bodies_[index];
    bodies_.for_each_touching(person.start, person.radius, gap,
                              [&](Index other, Point /*away*/, double /*touch*/) {
                                if (other == index) return;
                                queue(index);
                                queue(other);
                              });
  }

  void queue(Index index) {
    if (queued_[index] || by_index_[bodies_[index].crowd] == nullptr) return;
    queued_[index] = true;
    queue_.push_back(index);
  }

  PlacedBodies& bodies_;
  std::span<const ScatteredCrowd* const> by_index_;
  std::vector<bool> queued_;
  std::vector<Index> queue_;
  std::uint32_t sweep_ = 0;
  double gap_ = kFirstGap;
};

}  // namespace

std::vector<Index> relax(PlacedBodies& bodies, std::vector<Index> crowded,
                         std::span<const ScatteredCrowd* const> by_index) {
  return Relaxation(bodies, by_index).run(std::move(crowded));
}

}  // namespace footfall::engine
