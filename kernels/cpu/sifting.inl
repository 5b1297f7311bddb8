// Listing, for each person in a vector, just those whom they may see.
// Included inside a Highway target's namespace.

template <typename T>
using Aligned = std::vector<T, tbb::cache_aligned_allocator<T>>;

// Copies of the people in the strips, and each lane's list of them. It grows with the densest crowd
// met, and then allocates no more.
struct Sieve {
  // A Neighbour but for the slip, which hardly anyone has.
  static constexpr int kRecordShift = 3;
  static constexpr int kRecord = 1 << kRecordShift;

  Aligned<float> xs;
  Aligned<float> ys;
  Aligned<float> slips;
  Aligned<float> records;
  // [lane][capacity], into `records`. Beyond its length a list is stale, but safe to follow.
  Aligned<std::int32_t> lists;
  Lanes<std::int32_t> lengths{};
  int capacity = 0;
  int size = 0;
  bool has_many_goals = false;
  bool has_slips = false;

  void make_room(int candidates) {
    if (candidates + kLanes <= capacity) return;
    // Keeps the lists from competing for the same cache lines.
    capacity = (2 * candidates / 32 + 1) * 32 + 16;
    for (Aligned<float>* column : {&xs, &ys, &slips}) column->resize(capacity);
    records.resize(std::size_t{kRecord} * capacity);
    lists.assign(std::size_t{kLanes} * capacity, 0);
  }
};

// Appends a strip, made up to whole vectors with people who are nowhere.
FOOTFALL_LANES void copy_strip(const Steer& stage, SlotRange strip, float goal, Sieve& sieve) {
  const Intents& intents = stage.intents;
  int size = sieve.size;
  float* const xs = sieve.xs.data();
  float* const ys = sieve.ys.data();
  float* const slips = sieve.slips.data();
  float* const records = sieve.records.data();
  Real differences = 0.0F;
  Real most_slip = 0.0F;
  const auto copy = [&](int slot, int count) FOOTFALL_LANES_LAMBDA {
    const Mask is_in_strip = load(kLaneNumbers) < static_cast<float>(strip.end - slot);
    const Real x = select(is_in_strip, load(stage.people.x + slot, count), kNowhere);
    const Real y = load(stage.people.y + slot, count);
    const Real their_goal = load(intents.goal + slot, count);
    const Real slip = load(intents.slip + slot, count);
    store(xs + size, x);
    store(ys + size, y);
    store(slips + size, slip);
    float* record = records + std::ptrdiff_t{size} * Sieve::kRecord;
    store_quads(record, Sieve::kRecord,
                {x, y, load(intents.route_x + slot, count), load(intents.route_y + slot, count)});
    store_quads(record + 4, Sieve::kRecord,
                {load(intents.cost_to_go + slot, count), their_goal,
                 load(intents.speed + slot, count), load(stage.people.radius + slot, count)});
    differences = max(differences, keep(is_in_strip, abs(their_goal - goal)));
    most_slip = max(most_slip, slip);
    size += kLanes;
  };
  int slot = strip.first;
  for (; slot < std::min(strip.end, stage.count - kLanes); slot += kLanes) copy(slot, kLanes);
  if (slot < strip.end) copy(slot, stage.count - slot);
  sieve.size = size;
  sieve.has_many_goals |= any(differences > 0.0F);
  sieve.has_slips |= any(most_slip > 0.0F);
}

// For `kPeople` from `slot` and `lane` on, among the copies from `from` on. The ranges are squared.
template <int kPeople>
FOOTFALL_LANES void list_in_sight(const Steer& stage, int slot, int lane, int from,
                                  const Row& ranges, Sieve& sieve) {
  const float* xs = sieve.xs.data();
  const float* ys = sieve.ys.data();
  const auto list_of = [&](int person) {
    return sieve.lists.data() + std::ptrdiff_t{lane + person} * sieve.capacity;
  };
  std::array<Vec2, kPeople> own;
  std::array<float, kPeople> range;
  std::array<std::int32_t*, kPeople> ends;
  for (int person = 0; person < kPeople; ++person) {
    own[person] = {stage.people.x[slot + person], stage.people.y[slot + person]};
    range[person] = ranges[lane + person];
    ends[person] = list_of(person);
  }
  for (int other = from, size = sieve.size; other < size; other += kLanes) {
    const Real x = load(xs + other);
    const Real y = load(ys + other);
    for (int person = 0; person < kPeople; ++person) {
      const Real squared_distance = squared(x - own[person].x) + squared(y - own[person].y);
      const Mask is_near = (squared_distance < range[person]) & (squared_distance > 0.0F);
      ends[person] = list_lanes<Sieve::kRecord>(is_near, other, ends[person]);
    }
  }
  for (int person = 0; person < kPeople; ++person) {
    sieve.lengths[lane + person] = static_cast<std::int32_t>(ends[person] - list_of(person));
  }
}

FOOTFALL_LANES void sift(const Steer& stage, int first, int count, SlidingStrips& sliding,
                         Sieve& sieve) {
  // The people of one row share their strips.
  struct Run {
    int end;
    Strips strips;
  };
  std::array<Run, kLanes> runs;
  int run_count = 0;
  int candidates = 0;
  for (int slot = first; slot < first + count;) {
    const std::uint32_t row = stage.sorted_keys[slot] >> stage.grid.column_bits;
    const int end = std::min(first + count, stage.row_start[row + 1]);
    runs[run_count] = {end, sliding.round(slot, end - 1)};
    for (const SlotRange strip : runs[run_count++].strips) {
      candidates += strip.end - strip.first + kLanes;
    }
    slot = end;
  }
  sieve.make_room(candidates);
  sieve.size = 0;
  sieve.has_many_goals = false;
  sieve.has_slips = false;
  sieve.lengths.fill(0);
  Row ranges;
  store(ranges, squared(furthest_concern(stage, {first, count})));
  for (int run = 0, slot = first; run < run_count; ++run) {
    const int from = sieve.size;
    for (const SlotRange strip : runs[run].strips) {
      copy_strip(stage, strip, stage.intents.goal[first], sieve);
    }
    constexpr int kTogether = std::min(kLanes, 4);
    for (; slot + kTogether <= runs[run].end; slot += kTogether) {
      list_in_sight<kTogether>(stage, slot, slot - first, from, ranges, sieve);
    }
    for (; slot < runs[run].end; ++slot)
      list_in_sight<1>(stage, slot, slot - first, from, ranges, sieve);
  }
}
