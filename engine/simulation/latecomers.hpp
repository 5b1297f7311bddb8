// The people who are not due to appear yet, and so have no slot.
#pragma once

#include <cstdint>
#include <span>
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
    kernels::Vec2 point;  // m from the floor's origin; for a source, any of its spots
    float radius;         // m
    float speed;          // m/s

    [[nodiscard]] kernels::PersonRow row(const CrowdState& state) const;
  };

  // They must be in the records, and of crowds that have no queue yet.
  void add(const CrowdState& state, std::vector<Entry> people);

  // Gives slots, after the others, to at least those who could appear before the next readback.
  // Returns their number.
  std::int32_t admit(CrowdState& state);

  // Gives slots to a few, one for each field and region where anyone is yet to appear, so that
  // routing keeps the ways from there ready. The caller takes these slots away again.
  void lend_stand_ins(CrowdState& state) const;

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
    std::vector<Entry> people;             // the next to appear is last; never empty
    std::vector<std::uint32_t> stand_ins;  // into `people`, ascending
  };

  std::vector<Queue> queues_;
  std::int32_t count_ = 0;
};

}  // namespace footfall::engine
