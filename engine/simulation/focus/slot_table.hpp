// The host's copy of the slots, for the level of detail.
#pragma once

#include <span>
#include <vector>

#include "engine/simulation/crowd_state.hpp"
#include "engine/simulation/focus/coarse_agent.hpp"

namespace footfall::engine::focus {

// The host's copy of a run's slots.
class SlotTable {
 public:
  explicit SlotTable(const CrowdState& state);

  [[nodiscard]] int size() const { return static_cast<int>(entries_.size()); }
  // Whether it holds someone who is in the scene.
  [[nodiscard]] bool is_taken(int slot) const { return entries_[slot].second < absent_key_; }
  [[nodiscard]] Walker walker(int slot) const;

  // The next sort puts these past the rest, like those of people who have left.
  void vacate(std::span<const int> slots, CrowdState& state);

 private:
  const std::vector<Point>& origins_;
  std::uint32_t absent_key_;
  std::vector<Slots::Entry> entries_;
};

// Adds a slot for each, after the others.
void add_slots(std::span<const Walker> walkers, CrowdState& state);

}  // namespace footfall::engine::focus
