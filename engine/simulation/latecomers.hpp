// The people who are not due to appear yet, and so have no slot.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/simulation/slots.hpp"

namespace footfall::engine {

class Archive;
struct CrowdState;

// They wait on the host, in a queue for each crowd, until a readback shortly before they are due.
// A copy is a snapshot.
class Latecomers {
 public:
  // All that a slot needs and the records lack. Checkpoints hold this layout.
  struct Entry {
    std::uint32_t id;
    std::uint32_t tag;
    kernels::Vec2 point;  // m from the floor's origin; for a source, the spot that they try first
    float radius;         // m
    float speed;          // m/s

    [[nodiscard]] kernels::PersonRow row(const CrowdState& state) const;
  };

  // They must be in the records, and of crowds that have no queue yet.
  void add(const CrowdState& state, std::vector<Entry> people);

  // Gives slots, after the others, to at least those who could appear before the next readback.
  // Returns their number.
  std::int32_t admit(CrowdState& state);

  // Who has a slot at a source and has not appeared, for the next `admit` to go by.
  struct Roll {
    kernels::HostView<std::uint32_t> keys;
    kernels::HostView<std::uint32_t> ids;
    kernels::HostView<float> distances;
  };
  // It does not wait. Nothing if no source has anyone queued.
  [[nodiscard]] std::optional<Roll> call_roll(const CrowdState& state) const;
  void count_waiters(const CrowdState& state, const Roll& roll);

  // One for each field and region where anyone is yet to appear, so that routing keeps the ways
  // from there ready.
  [[nodiscard]] std::vector<std::uint32_t> demand_bits() const;

  // Empties the queues, for their people to be added again.
  void clear();

  [[nodiscard]] std::int32_t count() const { return count_; }
  [[nodiscard]] std::vector<Entry> list() const;
  // Null for someone who is not among them.
  [[nodiscard]] const Entry* find(std::uint32_t id) const;
  // Whether anyone's time is still to come. The others are the backlog of a source.
  [[nodiscard]] bool has_any_ahead(const CrowdState& state) const;

  void archive(const Archive& archive, const CrowdState& state);

 private:
  struct Queue {
    int crowd = 0;
    std::vector<Entry> people;  // the next to appear is last; never empty
    // A place in `people` and its demand bit, for the last to appear with that bit. Ascending.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> demands;
  };

  std::vector<Queue> queues_;
  std::int32_t count_ = 0;
  std::vector<std::int32_t> waiters_;  // by crowd, at the last roll
};

}  // namespace footfall::engine
