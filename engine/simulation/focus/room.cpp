// Searches for a free place beside someone who comes into focus.
#include "engine/simulation/focus/room.hpp"

#include <bit>

#include "engine/scene/population/random.hpp"
#include "kernels/stages/move.hpp"

namespace footfall::engine::focus {
namespace {

using kernels::Vec2;

// Between bodies (m). To take the first place that fits would pack a stream into a jam.
constexpr float kComfortableGap = 0.5F;
constexpr float kFurthestAside = 16;
constexpr float kFurthestNudge = 1.5F;
constexpr int kTries = 24;
// A bin lists the barriers within a body and a step of it, which is at least this (m).
constexpr float kStride = 0.25F;

}  // namespace

// Moves one body about on the host's copy of the plan.
class Room::Seeker {
 public:
  Seeker(const Model& model, const Walker& walker)
      : ground_(model.navigation.plan.host_ground()),
        surface_(ground_.surfaces[walker.floor]),
        body_(model.navigation.bodies.fields[walker.field].body),
        radius_(walker.radius) {}

  // How far a centre gets along a unit vector.
  [[nodiscard]] float reach(Vec2 from, Vec2 way, float most) const {
    float gone = 0;
    while (gone < most) {
      const float further = std::min(gone + kStride, most);
      if (is_parted(from + way * gone, from + way * further)) break;
      gone = further;
    }
    return gone;
  }

  [[nodiscard]] std::optional<Vec2> clear_of_walls(Vec2 point) const {
    constexpr int kPushes = 8;
    for (int push = 0; push < kPushes; ++push) {
      const kernels::Clearance wall =
          clearance_at(ground_, bin_at(ground_, surface_, point), body_, point, 2 * radius_);
      if (wall.distance >= radius_) {
        if (footing_at(ground_, surface_, body_, point).tile == kNone) return {};
        return point;
      }
      const float needed = radius_ + 1e-3F - wall.distance;
      if (reach(point, wall.normal, needed) < needed) return {};
      point = point + wall.normal * needed;
    }
    return {};
  }

 private:
  [[nodiscard]] bool is_parted(Vec2 from, Vec2 to) const {
    const kernels::Bin& bin = bin_at(ground_, surface_, from);
    for (std::uint32_t item = bin.measures; item < bin.end; ++item) {
      if (crosses(ground_.measure_edges[ground_.bin_items[item]].edge, from, to)) return true;
    }
    return is_barred(ground_, bin, body_, from, to);
  }

  kernels::Ground ground_;
  const kernels::Surface& surface_;
  int body_;
  float radius_;
};

Room::Room(const Model& model, std::size_t people, std::int32_t step)
    : model_(model), step_(step), firsts_(std::bit_ceil(2 * people), kNone) {
  for (const Body& body : model.navigation.bodies.classes) {
    side_ = std::max(side_, 2 * body.radius + kComfortableGap);
  }
  occupied_.reserve(people);
}

std::size_t Room::bucket_of(Vec2 point, int dx, int dy) const {
  const auto x = static_cast<std::uint32_t>(floor_int(point.x / side_) + dx);
  const auto y = static_cast<std::uint32_t>(floor_int(point.y / side_) + dy);
  return (x + y * 0x9E3779B1U) & (firsts_.size() - 1);
}

void Room::add(const Walker& walker) {
  const Vec2 point = to_vec2(walker.point - model_.navigation.plan.grid.origins[walker.floor]);
  const auto number = static_cast<std::int32_t>(occupied_.size());
  occupied_.push_back(
      {point, walker.radius, walker.floor, std::exchange(firsts_[bucket_of(point, 0, 0)], number)});
}

float Room::gap_at(int floor, Vec2 point, float radius) const {
  const std::vector<kernels::Surface>& surfaces = model_.navigation.plan.grid.surfaces;
  float gap = kComfortableGap;
  for (int around = 0; around < 9 && gap >= 0; ++around) {
    for (int at = firsts_[bucket_of(point, around % 3 - 1, around / 3 - 1)]; at != kNone;
         at = occupied_[at].next) {
      const Occupied& other = occupied_[at];
      // Someone on a flight may reach over its end.
      if (other.floor != floor && surfaces[other.floor].flight == kNone) continue;
      gap = std::min(gap, kernels::length(other.point - point) - other.radius - radius);
    }
  }
  return gap;
}

std::optional<Point> Room::place_for(const Walker& walker) {
  const Point origin = model_.navigation.plan.grid.origins[walker.floor];
  const Vec2 start = to_vec2(walker.point - origin);
  const std::array square{walker.floor, floor_int(start.x), floor_int(start.y)};
  if (full_.contains(square)) return {};
  const Seeker seeker(model_, walker);
  std::optional<Point> best;
  float best_gap = 0;
  const auto consider = [&](Vec2 wanted) {
    const std::optional<Vec2> point = seeker.clear_of_walls(wanted);
    const float gap = point ? gap_at(walker.floor, *point, walker.radius) : 0;
    if (gap <= best_gap) return;
    best = origin + Point{point->x, point->y};
    best_gap = gap;
  };
  consider(start);
  if (best_gap >= kComfortableGap) return best;

  const Vec2 left{-walker.heading.y, walker.heading.x};
  const float to_left = seeker.reach(start, left, kFurthestAside);
  const float to_right = seeker.reach(start, left * -1, kFurthestAside);
  Random random(step_, 0, walker.id, Purpose::kNudge);
  for (int attempt = 1; attempt <= kTries && best_gap < kComfortableGap; ++attempt) {
    const float range = 2 * kFurthestAside * static_cast<float>(attempt) / kTries;
    const float low = -std::min(range, to_right);
    const Vec2 abreast = start + left * (low + static_cast<float>(random.uniform()) *
                                                   (std::min(range, to_left) - low));
    const Vec2 way = to_vec2(random.direction());
    consider(abreast + way * seeker.reach(abreast, way,
                                          kFurthestNudge * static_cast<float>(random.uniform())));
  }
  if (!best) full_.insert(square);
  return best;
}

}  // namespace footfall::engine::focus
