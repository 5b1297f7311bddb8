// Forecasts queues by dynamic traffic assignment, with a point queue at each server.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/navigation/choice/network.hpp"

namespace footfall::engine {

class Archive;

// Lindley's recursion, from the seconds of work that come to a server in each span to the wait at
// the start of each, and at the end of the last.
void find_waits(float backlog, const float* work, float* waits);

// It takes the people who are bound
// for each way, and sends them on from there by the ways that will be quickest. Each update is one
// iteration, which starts from the last. Its cost grows with the ways, not the people.
class QueueForecast {
 public:
  QueueForecast() = default;
  explicit QueueForecast(const WayGraph& graph);

  // `bound` is as kernels::Choose counts it, and `backlogs` the seconds for which each server will
  // pass nobody. `weight` is what a second of queueing counts for.
  void update(const Navigation& navigation, const WayGraph& graph,
              std::span<const std::uint32_t> bound, std::span<const float> backlogs, float weight);
  // `herding` is what it is worth to go where twice as many others go (s).
  void weigh_company(const WayGraph& graph, std::span<const std::uint32_t> bound, float herding);

  [[nodiscard]] const std::vector<kernels::WayForecast>& ways() const { return ways_; }

  // The way that is quickest after another, for someone who gets to its end at that time; or kNone.
  [[nodiscard]] int quickest_after(const WayGraph& graph, int way, int time) const;

  void archive(const Archive& archive);

 private:
  using BySpan = std::array<float, kernels::kSpans>;

  [[nodiscard]] std::vector<BySpan> send_on(const WayGraph& graph,
                                            std::span<const std::uint32_t> bound) const;
  void queue_up(const Network& network, std::span<const BySpan> arrivals,
                std::span<const float> backlogs);
  [[nodiscard]] float delay_by(const WayGraph& graph, int way, int entry, int time) const;
  bool look_ahead(const Navigation& navigation, const WayGraph& graph, int way, float weight);
  void shift_splits(const WayGraph& graph, int way);

  std::vector<kernels::WayForecast> ways_;
  std::vector<BySpan> splits_;  // by successor: its share of those who get to the way's end then
};

}  // namespace footfall::engine
