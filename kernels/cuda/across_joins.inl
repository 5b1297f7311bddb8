// The Neighbours of one person who may see others on another surface, through a join.
// Included inside the back end's namespace, after the steering stage.

FOOTFALL_LANES bool hides(const Steer& stage, const Edge& wall, const Walkers& we, int other,
                          const Sighting& sighting) {
  if (!is_behind(wall, stage.people.x[other], stage.people.y[other])) return false;
  const WallView view = view_of(wall, we.x, we.y);
  return is_between_ends(view, sighting.offset_x, sighting.offset_y) && faces(stage, view);
}

// By any of a run of Ground::bin_items.
FOOTFALL_LANES bool is_screened(const Steer& stage, const Walkers& we, int other,
                                const Sighting& sighting, std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t item = first; item < end; ++item) {
    const Edge& wall = stage.ground.barriers[stage.ground.bin_items[item]].edge;
    if (hides(stage, wall, we, other, sighting)) return true;
  }
  return false;
}

FOOTFALL_LANES const Bin& bin_of_slot(const Steer& stage, int slot) {
  return stage.ground.bins[stage.intents.bin[slot]];
}

FOOTFALL_LANES bool is_at_join(const Steer& stage, int slot) {
  return bin_of_slot(stage, slot).joins != bin_of_slot(stage, slot).zones;
}

// Those on the person's own surface, and then those beyond each join in turn.
struct AcrossJoins {
  struct Cursor {
    const Steer& stage;
    int own;
    std::uint32_t next_join;
    std::uint32_t end_join;
    const Barrier* join = nullptr;
    int rise = -2;
    int slot = 0;
    int end = 0;

    FOOTFALL_LANES bool next() {
      const Vec2 at{stage.people.x[own], stage.people.y[own]};
      do {
        while (++slot < end) {
          const Vec2 offset = Vec2{stage.people.x[slot], stage.people.y[slot]} - at;
          if (slot != own && dot(offset, offset) < squared(stage.furthest_sight)) return true;
        }
      } while (next_strip(at));
      return false;
    }

    [[nodiscard]] FOOTFALL_LANES Neighbour neighbour(const Steer& /*stage*/,
                                                     const Walkers& we) const {
      return neighbour_in(stage, slot, we.x, we.y);
    }

    FOOTFALL_LANES bool next_strip(Vec2 at) {
      for (++rise; rise > 1;) {
        if (next_join == end_join) return false;
        join = &stage.ground.barriers[stage.ground.bin_items[next_join++]];
        if (faces(stage, view_of(join->edge, at.x, at.y))) rise = -1;
      }
      const int surface = join == nullptr ? surface_of(stage.people.tag[own]) : join->leads_to;
      const SlotRange strip = slots_near(stage.grid, stage.sorted_keys, stage.row_start,
                                         stage.ground.surfaces[surface], at, rise);
      slot = strip.first - 1;
      end = strip.end;
      return true;
    }
  };

  const Steer& steering;
  int own;

  [[nodiscard]] FOOTFALL_LANES Cursor all() const {
    return {steering, own, bin_of_slot(steering, own).joins, bin_of_slot(steering, own).zones};
  }

  [[nodiscard]] FOOTFALL_LANES Cursor within(const Steer& /*stage*/, float /*range*/,
                                             bool /*asked*/) const {
    return all();
  }

  [[nodiscard]] FOOTFALL_LANES bool unless_screened(const Steer& stage, const Walkers& we,
                                                    const Cursor& other,
                                                    const Sighting& sighting) const {
    const Bin& near = bin_of_slot(stage, own);
    if (!sighting.seen) return false;
    if (other.join == nullptr)
      return !is_screened(stage, we, other.slot, sighting, near.screens, near.zones);
    // A join shows just what a wall in its place would hide.
    const Bin& far = bin_of_slot(stage, other.slot);
    return hides(stage, other.join->edge, we, other.slot, sighting) &&
           !is_screened(stage, we, other.slot, sighting, near.screens, near.joins) &&
           !is_screened(stage, we, other.slot, sighting, far.screens, far.joins);
  }
};
