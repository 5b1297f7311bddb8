// Finding the slots that may hold the neighbours of a run of people in one row.
// Included inside a Highway target's namespace.

// In the row below, the people's own, and the one above.
using Strips = std::array<SlotRange, 3>;

// Slots are in the order of their keys, so from one run to the next the strips only slide forward.
class SlidingStrips {
 public:
  FOOTFALL_LANES SlidingStrips(const SortingGrid& grid, const std::uint32_t* sorted_keys, int count,
                               int first)
      : keys_(sorted_keys),
        count_(count),
        row_step_(1U << grid.column_bits),
        reach_(grid.column_reach) {
    for (int strip = 0; strip < 3; ++strip) {
      const int start = first_slot_from(keys_, 0, count_, beside(first, strip) - reach_);
      strips_[strip] = {start, start};
    }
  }

  FOOTFALL_LANES const Strips& round(int first, int last) {
    for (int strip = 0; strip < 3; ++strip) {
      SlotRange& range = strips_[strip];
      range.first = slide(range.first, beside(first, strip) - reach_);
      range.end = slide(range.end, beside(last, strip) + reach_ + 1);
    }
    return strips_;
  }

 private:
  [[nodiscard]] FOOTFALL_LANES std::uint32_t beside(int slot, int strip) const {
    return keys_[slot] + (strip - 1) * row_step_;
  }

  // To the first slot whose key is at least `key`. That is about kLanes on, so looking at twice as
  // many makes the branch predictable.
  [[nodiscard]] FOOTFALL_LANES int slide(int slot, std::uint32_t key) const {
    const hn::RebindToUnsigned<Tag> words;
    const auto bound = hn::Set(words, key);
    while (slot + 2 * kLanes <= count_) {
      const auto passed = static_cast<int>(
          hn::CountTrue(words, hn::Lt(hn::LoadU(words, keys_ + slot), bound)) +
          hn::CountTrue(words, hn::Lt(hn::LoadU(words, keys_ + slot + kLanes), bound)));
      slot += passed;
      if (passed < 2 * kLanes) return slot;
    }
    return first_slot_from(keys_, slot, count_, key);
  }

  const std::uint32_t* keys_;
  int count_;
  std::uint32_t row_step_;
  std::uint32_t reach_;
  Strips strips_{};
};
