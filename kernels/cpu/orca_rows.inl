// The CPU's loop round ORCA: people meet their neighbours one at a time, and decide a vector at a
// time. Included inside a Highway target's namespace.

// As Nearby, for someone with no join in sight, from strips that hold all they can see.
class NearbyInStrips {
 public:
  FOOTFALL_LANES NearbyInStrips(const Surroundings& around, int own, float range,
                                const Strips& strips, std::int32_t* room)
      : around_(around), at_(position_of(around, own)), own_(own), following_(room), end_(room) {
    const auto sift = [&](int first, int count, int end) FOOTFALL_LANES_LAMBDA {
      const Real x = load(around.people.x + first, count) - at_.x;
      const Real y = load(around.people.y + first, count) - at_.y;
      const Mask is_near =
          (x * x + y * y < range * range) & (load(kLaneNumbers) < static_cast<float>(end - first));
      end_ = list_lanes<1>(is_near, first, end_);
    };
    for (const SlotRange strip : strips) {
      int first = strip.first;
      for (; first < std::min(strip.end, around.count - kLanes); first += kLanes) {
        sift(first, kLanes, strip.end);
      }
      if (first < strip.end) sift(first, around.count - first, strip.end);
    }
  }

  FOOTFALL_LANES bool next() {
    if (following_ != end_ && *following_ == own_) ++following_;
    if (following_ == end_) return false;
    slot = *following_++;
    offset = position_of(around_, slot) - at_;
    return true;
  }

  [[nodiscard]] FOOTFALL_LANES bool is_in_view() const {
    return is_in_view_on_surface(around_, own_, slot);
  }

  int slot = 0;
  Vec2 offset{0, 0};

 private:
  const Surroundings& around_;
  Vec2 at_;
  int own_;
  const std::int32_t* following_;
  std::int32_t* end_;
};

// The planes of a vector of people: their walls and then their neighbours. Where a lane has fewer
// of either than another, it is made up with planes that rule out nothing.
struct PlanesByLane {
  std::array<Row, kOrcaWalls + kOrcaNeighbours> normal_x, normal_y, least;

  FOOTFALL_LANES HalfPlanes operator[](int index) const {
    return {load(normal_x[index]), load(normal_y[index]), load(least[index])};
  }
};

class OrcaVector {
 public:
  FOOTFALL_LANES OrcaVector(const Surroundings& around, int first, std::vector<std::int32_t>& room)
      : around_(around),
        sliding_(around.grid, around.sorted_keys, around.count, first),
        room_(room) {}

  FOOTFALL_LANES void steer(int first, int count) {
    int walls = 0;
    int neighbours = 0;
    top_speed_.fill(0);
    for (Meeting& meeting : meetings_) meeting.contact.fill(0);
    for (int lane = 0; lane < count; ++lane) look_round(first + lane, lane);
    for (int lane = 0; lane < count; ++lane) {
      meet_all(first + lane, lane);
      walls = std::max(walls, dilemmas_[lane].walls);
      neighbours = std::max(neighbours, dilemmas_[lane].neighbours);
    }
    list_planes(walls, neighbours);
    const Vec safest = safest_velocity(planes_, walls, walls + neighbours,
                                       {load(preferred_x_), load(preferred_y_)}, load(top_speed_));
    Row x;
    Row y;
    store(x, safest.x);
    store(y, safest.y);
    for (int lane = 0; lane < count; ++lane) {
      settle_dilemma(around_, first + lane, dilemmas_[lane], {x[lane], y[lane]}, scratch_[lane]);
    }
  }

 private:
  struct Meeting {
    Row towards_x, towards_y, distance, contact, their_x, their_y;
  };

  FOOTFALL_LANES void look_round(int slot, int lane) {
    const Strips& strips = sliding_.round(slot, slot);
    std::size_t needed = kLanes;
    for (const SlotRange strip : strips) needed += strip.end - strip.first;
    if (room_.size() < needed) room_.resize(2 * needed);
    const auto near_in_strips = [&](float range) FOOTFALL_LANES_LAMBDA {
      return NearbyInStrips(around_, slot, range, strips, room_.data());
    };
    const Bin& bin = bin_under(around_, slot);
    const Nearest nearest =
        bin.joins == bin.zones
            ? pick_nearest(around_, guess_, near_in_strips, scratch_[lane])
            : pick_nearest(around_, guess_, AllNearby{around_, slot}, scratch_[lane]);
    // The next person stands close by, so a little further than this one had to look will do.
    guess_ =
        nearest.count < kOrcaNeighbours ? around_.sight : 1.25F * sqrt(nearest.squared_distance);
    dilemmas_[lane] = pose_dilemma(around_, slot, nearest.count, scratch_[lane]);
    __builtin_prefetch(around_.motions + around_.people.id[slot]);
  }

  FOOTFALL_LANES void meet_all(int slot, int lane) {
    OrcaDilemma& dilemma = dilemmas_[lane];
    const Vec2 own = velocity_of(around_, slot);
    own_x_[lane] = own.x;
    own_y_[lane] = own.y;
    preferred_x_[lane] = dilemma.preferred.x;
    preferred_y_[lane] = dilemma.preferred.y;
    top_speed_[lane] = dilemma.top_speed;
    for (int index = 0; index < dilemma.neighbours; ++index) {
      const int other = scratch_[lane].slots[index];
      const Encounter met = meet_in_orca(around_, slot, other, dilemma.hindrance);
      const Vec2 theirs = velocity_of(around_, other);
      Meeting& meeting = meetings_[index];
      meeting.towards_x[lane] = met.towards.x;
      meeting.towards_y[lane] = met.towards.y;
      meeting.distance[lane] = met.distance;
      meeting.contact[lane] = met.contact;
      meeting.their_x[lane] = theirs.x;
      meeting.their_y[lane] = theirs.y;
    }
  }

  FOOTFALL_LANES void list_planes(int walls, int neighbours) {
    for (int index = 0; index < walls; ++index) {
      for (int lane = 0; lane < kLanes; ++lane) {
        const HalfPlane plane = index < dilemmas_[lane].walls ? scratch_[lane].planes[index]
                                                              : HalfPlane{{0, 0}, kNoLeast};
        planes_.normal_x[index][lane] = plane.normal.x;
        planes_.normal_y[index][lane] = plane.normal.y;
        planes_.least[index][lane] = plane.least;
      }
    }
    for (int index = 0; index < neighbours; ++index) {
      const Meeting& it = meetings_[index];
      const HalfPlanes planes = reciprocal_planes({load(it.towards_x),
                                                   load(it.towards_y),
                                                   load(it.distance),
                                                   load(it.contact),
                                                   {load(own_x_), load(own_y_)},
                                                   {load(it.their_x), load(it.their_y)}},
                                                  around_.parameters.orca_horizon, around_.dt);
      store(planes_.normal_x[walls + index], planes.normal_x);
      store(planes_.normal_y[walls + index], planes.normal_y);
      store(planes_.least[walls + index], planes.least);
    }
  }

  const Surroundings& around_;
  SlidingStrips sliding_;
  std::vector<std::int32_t>& room_;
  float guess_ = kFirstOrcaGuess;
  std::array<OrcaScratch, kLanes> scratch_{};
  std::array<OrcaDilemma, kLanes> dilemmas_{};
  std::array<Meeting, kOrcaNeighbours> meetings_{};
  Row own_x_{}, own_y_{}, preferred_x_{}, preferred_y_{}, top_speed_{};
  PlanesByLane planes_{};
};

void run_items(const SteerOrca stage, int first, int end) {
  end = std::min(end, stage.around.row_start[stage.around.grid.absent_row]);
  if (first >= end) return;
  thread_local std::vector<std::int32_t> room;
  OrcaVector vector(stage.around, first, room);
  for (; first < end; first += kLanes) vector.steer(first, std::min(kLanes, end - first));
}
