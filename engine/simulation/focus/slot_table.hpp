#pragma once

#include <span>
#include <vector>

#include "engine/simulation/focus/coarse_agent.hpp"

namespace footfall::engine {
struct State;
}  // namespace footfall::engine

namespace footfall::engine::focus {

// The host's copy of a run's slots.
class SlotTable {
 public:
  explicit SlotTable(const State& state);

  [[nodiscard]] int size() const { return static_cast<int>(keys_.size()); }
  // Whether it holds someone who is in the scene.
  [[nodiscard]] bool is_taken(int slot) const { return keys_[slot] < absent_key_; }
  [[nodiscard]] Walker walker(int slot) const;

  // The next sort puts these past the rest, like those of people who have left.
  void vacate(std::span<const int> slots, State& state);

 private:
  const std::vector<Point>& origins_;
  std::uint32_t absent_key_;
  std::vector<std::uint32_t> keys_;
  std::vector<std::uint32_t> ids_;
  std::vector<std::uint32_t> tags_;
  std::vector<std::int32_t> start_steps_;
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> radii_;
  std::vector<float> speeds_;
  std::vector<float> distances_;
};

// Adds a slot for each, after the others.
void add_slots(std::span<const Walker> walkers, State& state);

}  // namespace footfall::engine::focus
