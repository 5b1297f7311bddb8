// The loops round `steer`: a thread to each person.
//
// A warp pays for a neighbour as soon as one of its threads sees them, and about half of those in
// the strips are out of sight. So each thread first marks whom it may see, which is cheap, and the
// costly loops visit only those.

#include <cstdint>

#include "kernels/cuda/launches.hpp"
#include "kernels/stages/desired_direction.hpp"

namespace footfall::kernels::cuda {

#include "kernels/stages/steer.inl"
// Needs the stage above.
#include "kernels/cuda/across_joins.inl"

namespace {

// Enough for 4 people per m2. Candidates beyond these are all visited.
constexpr int kMarks = 64;
constexpr int kRowMarks = 32;

// The slots of three rows that hold every neighbour, numbered in one sequence.
struct Candidates {
  int second;  // the numbers at which the later rows start
  int third;
  int end;
  int first_shift;  // from a number to its slot
  int second_shift;
  int third_shift;

  [[nodiscard]] FOOTFALL_LANES int slot(int number) const {
    return number + (number < second ? first_shift : number < third ? second_shift : third_shift);
  }
};

struct Marked {
  template <bool kIsSecondPass>
  struct Cursor {
    const Marked& all;
    std::uint64_t marks;
    std::uint64_t mark = 0;  // of the present one
    std::uint64_t noted = 0;
    int unmarked = kMarks;
    int slot = 0;

    FOOTFALL_LANES bool next() {
      const int number = marks != 0 ? __ffsll(static_cast<long long>(marks)) - 1 : unmarked++;
      mark = marks & ~(marks - 1);
      marks ^= mark;
      slot = all.candidates.slot(number);
      return number < all.candidates.end;
    }

    // Nobody who is noted is hidden.
    [[nodiscard]] FOOTFALL_LANES Neighbour neighbour(const Steer& stage, const Walkers& we) const {
      return neighbour_in(
          stage, slot, we,
          (!kIsSecondPass || mark == 0) && is_screened(stage, {we.x, we.y}, point_in(stage, slot),
                                                       all.first_screen, all.end_screen));
    }

    FOOTFALL_LANES void note(bool is_of_concern) { noted |= is_of_concern ? mark : 0; }
  };

  Candidates candidates;
  std::uint64_t marks;
  std::uint32_t first_screen;  // into Ground::bin_items
  std::uint32_t end_screen;
  bool is_mixed;

  [[nodiscard]] FOOTFALL_LANES Cursor<false> in_sight() const { return {*this, marks}; }
  FOOTFALL_LANES void keep_noted(const Cursor<false>& done) { marks = done.noted; }
  [[nodiscard]] FOOTFALL_LANES Cursor<true> noted() const { return {*this, marks}; }
  [[nodiscard]] FOOTFALL_LANES Cursor<true> within(const Steer& /*stage*/, float /*range*/,
                                                   bool /*asked*/) const {
    return noted();
  }
};

struct Strip {
  int first;
  int count;
};

// The slots within reach in the row `rise` above that of `key`.
FOOTFALL_LANES Strip strip_beside(const Steer& stage, std::uint32_t key, int rise) {
  const SortingGrid& grid = stage.grid;
  const std::uint32_t* keys = stage.sorted_keys;
  const std::uint32_t middle = key + rise * (1U << grid.column_bits);
  const std::int32_t* start = stage.row_start + (middle >> grid.column_bits);
  const int first = first_slot_from(keys, start[0], start[1], middle - grid.column_reach);
  const std::uint32_t beyond = middle + grid.column_reach + 1;
  const bool is_short = start[1] - first > kRowMarks && keys[first + kRowMarks] >= beyond;
  return {first,
          first_slot_from(keys, first, is_short ? first + kRowMarks : start[1], beyond) - first};
}

// Adds a strip's candidates. Returns the shift from their numbers to their slots.
FOOTFALL_LANES int mark_strip(const Steer& stage, int slot, Strip strip, Marked& marked) {
  const Vec2 own{stage.people.x[slot], stage.people.y[slot]};
  const std::uint32_t goal = bits_of(stage.intents.goal[slot]);
  const float range = furthest_concern(stage, {slot, 1});
  const float* xs = stage.people.x + strip.first;
  const float* ys = stage.people.y + strip.first;
  const float* goals = stage.intents.goal + strip.first;
  const bool is_long = strip.count > kRowMarks;
  std::uint32_t in_sight = 0;
  std::uint32_t differences = 0;
  for (int index = (is_long ? kRowMarks : strip.count) - 1; index >= 0; --index) {
    const Vec2 offset = Vec2{xs[index], ys[index]} - own;
    in_sight = 2 * in_sight + (dot(offset, offset) < squared(range) ? 1 : 0);
    differences |= bits_of(goals[index]) ^ goal;
  }

  const int number = marked.candidates.end;
  if (number < kMarks) {
    const std::uint64_t untested = is_long ? ~std::uint64_t{0} << kRowMarks : 0;
    marked.marks |= (in_sight | untested) << number;
  }
  marked.is_mixed |= is_long || differences != 0;
  marked.candidates.end += strip.count;
  return strip.first - number;
}

FOOTFALL_LANES Marked mark_neighbours(const Steer& stage, int slot) {
  const Bin& bin = stage.ground.bins[stage.intents.bin[slot]];
  Marked marked{{}, 0, bin.screens, bin.joins, stage.intents.slip[slot] > 0};
  Candidates& candidates = marked.candidates;
  const std::uint32_t key = stage.sorted_keys[slot];
  candidates.first_shift = mark_strip(stage, slot, strip_beside(stage, key, -1), marked);
  candidates.second = candidates.end;
  candidates.second_shift = mark_strip(stage, slot, strip_beside(stage, key, 0), marked);
  candidates.third = candidates.end;
  candidates.third_shift = mark_strip(stage, slot, strip_beside(stage, key, 1), marked);
  // Dividing by one's own distance of zero would take the slow path of an exact division.
  if (const int own = slot - candidates.second_shift; own < kMarks) {
    marked.marks &= ~(std::uint64_t{1} << own);
  }
  return marked;
}

}  // namespace

struct SteerOnSurface : BodyOf<Steer> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const Steer& stage) {
    const int slot = own_slot();
    const bool is_present = slot < stage.count &&
                            stage.sorted_keys[slot] < absent_key(stage.grid) &&
                            !(stage.has_joins && is_at_join(stage, slot));
    Marked neighbours = is_present ? mark_neighbours(stage, slot) : Marked{};
    // One choice for the whole block, or a warp would run both.
    const bool is_mixed = team_any(neighbours.is_mixed);
    if (!is_present) return;
    if (is_mixed) {
      steer<true>(stage, slot, 1, neighbours);
    } else {
      steer<false>(stage, slot, 1, neighbours);
    }
  }
};

// A kernel of its own, so that it costs the one above no registers.
struct SteerAtJoins : BodyOf<Steer> {
  template <bool kIsInEnsemble>
  static FOOTFALL_LANES void run(const Steer& stage) {
    const int slot = own_slot();
    if (slot >= stage.count || stage.sorted_keys[slot] >= absent_key(stage.grid)) return;
    AcrossJoins neighbours{stage, slot};
    if (is_at_join(stage, slot)) steer<true>(stage, slot, 1, neighbours);
  }
};

void launch(Launcher& launcher, const Steer& stage) {
  launch_threads<SteerOnSurface>(launcher, stage);
  if (stage.has_joins) launch_threads<SteerAtJoins>(launcher, stage);
}

cudaError_t try_loading_kernels() {
  cudaFuncAttributes attributes{};
  void (*const any_kernel)(Steer) = kernel<SteerOnSurface>;
  return cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(any_kernel));
}

}  // namespace footfall::kernels::cuda
