// Packs scattered crowds into their areas so that no bodies overlap.
#pragma once

#include <bit>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "engine/scene/population/ground.hpp"
#include "engine/scene/population/random.hpp"

namespace footfall::engine {

// The people who stand on one floor so far, by cell. Cells are numbered row by row and wrapped
// into a table sized by the people, so a sparse plan costs no more than a compact one.
class PlacedBodies {
 public:
  using Index = std::uint32_t;

  PlacedBodies(std::span<Person> people, std::size_t expected, const Box& box, double widest_radius)
      : people_(people),
        next_(people.size(), kAbsent),
        first_(std::bit_ceil(4 * expected + 1024), kEnd),
        origin_(box.low),
        cell_size_(2 * widest_radius + kLargestGap),
        row_stride_(static_cast<std::size_t>((box.high.x - box.low.x) / cell_size_ + 3) | 1U) {
    // The nine cells round a point must get nine slots, or a neighbour would count twice.
    const auto wraps_onto_itself = [&](std::size_t step) { return slot(step + 2) <= 4; };
    while (wraps_onto_itself(row_stride_) || wraps_onto_itself(2 * row_stride_)) row_stride_ += 2;
  }

  // The largest `gap` that `for_each_touching` takes.
  static constexpr double kLargestGap = 0.02;  // m

  [[nodiscard]] const Person& operator[](Index index) const { return people_[index]; }
  [[nodiscard]] std::size_t size() const { return people_.size(); }

  // Adds the person, or moves them.
  void put(Index index, Point point) {
    remove(index);
    people_[index].start = point;
    Index& first = first_[slot(cell_at(point))];
    next_[index] = first;
    first = index;
  }

  void remove(Index index) {
    if (next_[index] == kAbsent) return;
    Index* link = &first_[slot(cell_at(people_[index].start))];
    while (*link != index) link = &next_[*link];
    *link = next_[index];
    next_[index] = kAbsent;
  }

  // Calls visit(index, from that body's centre to the point, the distance at which they touch).
  template <typename Visit>
  void for_each_touching(Point point, double radius, double gap, Visit visit) const {
    const std::size_t corner = cell_at(point) - row_stride_ - 1;
    for (std::size_t row = 0; row < 3; ++row) {
      for (std::size_t column = 0; column < 3; ++column) {
        for (Index other = first_[slot(corner + row * row_stride_ + column)]; other != kEnd;
             other = next_[other]) {
          const Point away = point - people_[other].start;
          const double touch = radius + people_[other].radius;
          if (dot(away, away) < (touch + gap) * (touch + gap)) visit(other, away, touch);
        }
      }
    }
  }

  // How badly a further body would fit there: exactly 0 where it overlaps nobody.
  [[nodiscard]] double overlap_cost(Point point, double radius) const {
    double sum = 0;
    for_each_touching(point, radius, kContactMargin,
                      [&](Index /*other*/, Point away, double touch) {
                        const double depth = touch + 2 * kContactMargin - length(away);
                        sum += depth * depth;
                      });
    return sum;
  }

 private:
  static constexpr Index kAbsent = ~Index{0};
  static constexpr Index kEnd = kAbsent - 1;

  [[nodiscard]] std::size_t cell_at(Point point) const {
    const Point cell = (point - origin_) * (1 / cell_size_);
    return static_cast<std::size_t>(static_cast<std::int64_t>(cell.y)) * row_stride_ +
           static_cast<std::size_t>(static_cast<std::int64_t>(cell.x));
  }
  [[nodiscard]] std::size_t slot(std::size_t cell) const { return cell & (first_.size() - 1); }

  std::span<Person> people_;
  std::vector<Index> next_;
  std::vector<Index> first_;
  Point origin_;
  double cell_size_;
  std::size_t row_stride_;
};

// "Cover" is the packing fraction, the share of the ground under bodies: 0.75 at 6 people per m2 of
// radius 0.2 m, and 0.91 at the very most. Up to this cover, bodies are readily pushed apart.
inline constexpr double kComfortableCover = 0.76;

inline double footprint(double radius) { return std::numbers::pi * radius * radius; }

// A scattered crowd while it is being placed.
struct ScatteredCrowd {
  CrowdGround ground;
  std::uint64_t seed = 0;
  PlacedBodies::Index first = 0;  // its people's indices are consecutive
  PlacedBodies::Index count = 0;
  std::vector<double> running_share{};  // summed over the plots up to each one; ends at 1
  double joint_cover = 0;               // of its ground, by everyone who stands there

  [[nodiscard]] Random random(std::uint64_t member, Purpose purpose) const {
    return {seed, ground.crowd_index(), member, purpose};
  }
};

// Fills in `running_share` and `joint_cover`. Each crowd is spread evenly, except that it gives way
// where those before it, or the people in `fixed`, leave too little room.
void share_out_ground(std::span<ScatteredCrowd> crowds, const PlacedBodies& bodies,
                      std::span<const PlacedBodies::Index> fixed);

// Places the crowds, in order, among the bodies already there. `crowd_count` counts the scene's
// crowds. Throws InputError where one does not fit.
void pack(std::span<const ScatteredCrowd> crowds, std::size_t crowd_count, PlacedBodies& bodies);

struct Spot {
  Point point;
  double overlap_cost = 0;
};

// The least crowded of a few random spots, in the plot that lies `along` the crowd's running share
// if that has any. Nothing where no spot at all was found.
std::optional<Spot> find_spot(const ScatteredCrowd& crowd, const PlacedBodies& bodies, float radius,
                              double along, Random& random);

// Pushes people apart, starting from those in `crowded`, and returns any who still overlap when
// progress ends. `by_index` goes by the scene's crowds, and is null for those that stay put.
std::vector<PlacedBodies::Index> relax(PlacedBodies& bodies,
                                       std::vector<PlacedBodies::Index> crowded,
                                       std::span<const ScatteredCrowd* const> by_index);

}  // namespace footfall::engine
