// The people and walls round one person, for the stages that take them one at a time.
#pragma once

#include "kernels/stages.hpp"
#include "kernels/stages/barriers.hpp"

namespace footfall::kernels {

FOOTFALL_INLINE bool is_present(const Surroundings& around, int slot) {
  return around.sorted_keys[slot] < absent_key(around.grid);
}

FOOTFALL_INLINE Vec2 position_of(const Surroundings& around, int slot) {
  return {around.people.x[slot], around.people.y[slot]};
}

FOOTFALL_INLINE Vec2 route_of(const Surroundings& around, int slot) {
  return {around.intents.route_x[slot], around.intents.route_y[slot]};
}

// That of the last step, and zero for someone who was not there to take it.
FOOTFALL_INLINE Vec2 velocity_of(const Surroundings& around, int slot) {
  const Motion& motion = around.motions[around.people.id[slot]];
  return motion.step == around.step ? motion.velocity : Vec2{0, 0};
}

FOOTFALL_INLINE const Bin& bin_under(const Surroundings& around, int slot) {
  return around.ground.bins[around.intents.bin[slot]];
}

FOOTFALL_INLINE int body_of(const Surroundings& around, int slot) {
  return around.fields[field_of(around.people.tag[slot])].body;
}

// Whether the edge faces `from` and lies between the two points.
FOOTFALL_INLINE bool lies_between(const Edge& edge, Vec2 from, Vec2 to) {
  return is_left_of(edge, from) && crosses(edge, from, to);
}

// Among a run of Ground::bin_items.
FOOTFALL_INLINE bool any_between(const Ground& ground, std::uint32_t first, std::uint32_t end,
                                 Vec2 from, Vec2 to) {
  for (std::uint32_t item = first; item < end; ++item) {
    if (lies_between(ground.barriers[ground.bin_items[item]].edge, from, to)) return true;
  }
  return false;
}

FOOTFALL_INLINE bool is_in_view_on_surface(const Surroundings& around, int own, int other) {
  const Bin& near = bin_under(around, own);
  return !any_between(around.ground, near.screens, near.zones, position_of(around, own),
                      position_of(around, other));
}

// Two people on one spot part along a line that their ids choose.
FOOTFALL_INLINE Vec2 direction_to(const Surroundings& around, int own, int other) {
  const Vec2 offset = position_of(around, other) - position_of(around, own);
  if (length(offset) > 1e-6F) return offset * (1 / length(offset));
  const auto apart = static_cast<std::int32_t>(around.people.id[other] - around.people.id[own]);
  return Vec2{0.6F, apart % 2 == 0 ? 0.8F : -0.8F} * (apart > 0 ? 1.0F : -1.0F);
}

// A cursor over those within a distance of a person: on their own surface in slot order, and then
// beyond each join in turn.
class Nearby {
 public:
  FOOTFALL_INLINE Nearby(const Surroundings& around, int own, float range)
      : around_(around),
        own_(own),
        at_(position_of(around, own)),
        range_(range),
        next_join_(bin_under(around, own).joins) {}

  FOOTFALL_INLINE bool next() {
    do {
      while (++slot < end_) {
        offset = position_of(around_, slot) - at_;
        if (slot != own_ && dot(offset, offset) < range_ * range_) return true;
      }
    } while (next_strip());
    return false;
  }

  // This costs the most, so ask last.
  [[nodiscard]] FOOTFALL_INLINE bool is_in_view() const {
    if (join_ == nullptr) return is_in_view_on_surface(around_, own_, slot);
    const Ground& ground = around_.ground;
    const Bin& near = bin_under(around_, own_);
    const Vec2 to = position_of(around_, slot);
    const Bin& far = bin_under(around_, slot);
    return lies_between(join_->edge, at_, to) &&
           !any_between(ground, near.screens, near.joins, at_, to) &&
           !any_between(ground, far.screens, far.joins, to, at_);
  }

  int slot = 0;
  Vec2 offset{0, 0};

 private:
  FOOTFALL_INLINE bool next_strip() {
    for (++rise_; rise_ > 1;) {
      if (next_join_ == bin_under(around_, own_).zones) return false;
      join_ = &around_.ground.barriers[around_.ground.bin_items[next_join_++]];
      if (is_left_of(join_->edge, at_) && length(offset_from(join_->edge, at_)) < range_)
        rise_ = -1;
    }
    const int surface = join_ == nullptr ? surface_of(around_.people.tag[own_]) : join_->leads_to;
    const SlotRange strip = slots_near(around_.grid, around_.sorted_keys, around_.row_start,
                                       around_.ground.surfaces[surface], at_, rise_);
    slot = strip.first - 1;
    end_ = strip.end;
    return true;
  }

  const Surroundings& around_;
  int own_;
  Vec2 at_;
  float range_;
  std::uint32_t next_join_;
  const Barrier* join_ = nullptr;
  int rise_ = -2;
  int end_ = 0;
};

// Makes such a cursor for any range.
struct AllNearby {
  const Surroundings& around;
  int own;

  FOOTFALL_INLINE Nearby operator()(float range) const { return {around, own, range}; }
};

// The gap within which these stages feel a wall (m). Bins must list the barriers so near.
inline constexpr float kWallSight = 0.6F;

struct WallContact {
  Vec2 normal;
  float gap;  // kWallSight or more where the item is of no concern
};

// For one of the barriers in the person's bin.
FOOTFALL_INLINE WallContact contact_with(const Surroundings& around, int slot, std::uint32_t item) {
  const Barrier& barrier = around.ground.barriers[around.ground.bin_items[item]];
  const Vec2 at = position_of(around, slot);
  if (!barrier.is_wall || !stops(barrier, body_of(around, slot)) || !is_left_of(barrier.edge, at)) {
    return {{0, 0}, kWallSight};
  }
  const Vec2 offset = offset_from(barrier.edge, at);
  return {unit_or(offset, {0, 0}), length(offset) - around.people.radius[slot]};
}

}  // namespace footfall::kernels
