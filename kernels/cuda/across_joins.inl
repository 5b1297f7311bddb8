// The Neighbours of one person who may see others on another surface, through a join.
// Included inside the back end's namespace, after the steering stage.

FOOTFALL_LANES bool hides(const Steer& stage, const Edge& wall, Vec2 eye, Vec2 at) {
  const Screen screen = screen_from(wall, eye);
  return covers(screen, at - eye) && faces(stage, screen);
}

// By any of a run of Ground::bin_items.
FOOTFALL_LANES bool is_screened(const Steer& stage, Vec2 eye, Vec2 at, std::uint32_t first,
                                std::uint32_t end) {
  for (std::uint32_t item = first; item < end; ++item) {
    if (hides(stage, stage.ground.barriers[stage.ground.bin_items[item]].edge, eye, at))
      return true;
  }
  return false;
}

FOOTFALL_LANES Vec2 point_in(const Steer& stage, int slot) {
  return {stage.people.x[slot], stage.people.y[slot]};
}

FOOTFALL_LANES Neighbour neighbour_in(const Steer& stage, int slot, const Walkers& we,
                                      bool is_hidden) {
  const Intents& intents = stage.intents;
  const Vec2 offset = point_in(stage, slot) - Vec2{we.x, we.y};
  return {offset.x,
          offset.y,
          is_hidden ? kNowhere : dot(offset, offset),
          intents.route_x[slot],
          intents.route_y[slot],
          intents.cost_to_go[slot],
          intents.goal[slot],
          intents.speed[slot],
          stage.people.radius[slot],
          intents.slip[slot]};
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
    bool is_second_pass;
    std::uint64_t noted;  // a bit for each of the first 63 in sight; any later one is visited again
    std::uint64_t mark = 1;
    const Barrier* join = nullptr;
    int rise = -2;
    int slot = 0;
    int end = 0;

    FOOTFALL_LANES bool next() {
      const Vec2 at{stage.people.x[own], stage.people.y[own]};
      do {
        while (++slot < end) {
          const Vec2 offset = Vec2{stage.people.x[slot], stage.people.y[slot]} - at;
          if (slot == own || dot(offset, offset) >= squared(stage.furthest_sight)) continue;
          mark *= 2;
          if (!is_second_pass || (mark & ~noted) == 0) return true;
        }
      } while (next_strip(at));
      return false;
    }

    [[nodiscard]] FOOTFALL_LANES Neighbour neighbour(const Steer& /*stage*/,
                                                     const Walkers& we) const {
      return neighbour_in(stage, slot, we, is_hidden({we.x, we.y}, point_in(stage, slot)));
    }

    FOOTFALL_LANES void note(bool is_of_concern) { noted |= is_of_concern ? mark : 0; }

    [[nodiscard]] FOOTFALL_LANES bool is_hidden(Vec2 eye, Vec2 at) const {
      if (is_second_pass && mark != 0) return false;
      const Bin& near = bin_of_slot(stage, own);
      if (join == nullptr) return is_screened(stage, eye, at, near.screens, near.zones);
      // A join shows just what a wall in its place would hide.
      const Bin& far = bin_of_slot(stage, slot);
      return !hides(stage, join->edge, eye, at) ||
             is_screened(stage, eye, at, near.screens, near.joins) ||
             is_screened(stage, at, eye, far.screens, far.joins);
    }

    FOOTFALL_LANES bool next_strip(Vec2 at) {
      for (++rise; rise > 1;) {
        if (next_join == end_join) return false;
        join = &stage.ground.barriers[stage.ground.bin_items[next_join++]];
        if (faces(stage, screen_from(join->edge, at))) rise = -1;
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
  std::uint64_t of_concern = 0;

  [[nodiscard]] FOOTFALL_LANES Cursor cursor(bool is_second_pass) const {
    const Bin& bin = bin_of_slot(steering, own);
    return {steering, own, bin.joins, bin.zones, is_second_pass, of_concern};
  }

  [[nodiscard]] FOOTFALL_LANES Cursor in_sight() const { return cursor(false); }
  FOOTFALL_LANES void keep_noted(const Cursor& done) { of_concern = done.noted; }
  [[nodiscard]] FOOTFALL_LANES Cursor noted() const { return cursor(true); }
  [[nodiscard]] FOOTFALL_LANES Cursor within(const Steer& /*stage*/, float /*range*/,
                                             bool /*asked*/) const {
    return noted();
  }
};
