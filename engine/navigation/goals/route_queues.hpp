#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/navigation/goals/route_passes.hpp"

namespace footfall::engine {

struct Navigation;
class Archive;

// Someone with a goal of their own, on the rest of their route.
struct Journey {
  int body = 0;
  NodeRef start;
  NodeRef goal;
  std::span<const std::int32_t> gateways;
  float idle = 0;  // until they set off, s
};

// The queues that people's own routes will bring to the openings and lifts. Who is ahead of whom
// goes by their straight distances.
class RouteQueues {
 public:
  void clear(const Navigation& navigation);

  // With -1 people, it takes back what it has added.
  void add(const Navigation& navigation, const Journey& journey, float people);

  // Works out the waits from what has been added.
  void settle();

  [[nodiscard]] bool has_any() const { return has_any_; }

  // At the pass, for someone who sets off from there after `idle` (s).
  [[nodiscard]] float wait_at(const Navigation& navigation, const Pass& pass, kernels::Vec2 start,
                              float idle) const;

  // The passes of the journey at which they will wait.
  [[nodiscard]] std::vector<const Pass*> queues_on(const Navigation& navigation,
                                                   const Journey& journey) const;

  void archive(const Archive& archive, const Navigation& navigation);

 private:
  std::vector<float> work_;   // [server][span], s
  std::vector<float> waits_;  // [server][span and one more]
  bool has_any_ = false;
};

}  // namespace footfall::engine
