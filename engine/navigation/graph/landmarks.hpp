// The landmark heuristic for A* (Goldberg and Harrelson's ALT).
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/navigation/graph/abstract_graph.hpp"

namespace footfall::engine {

class Archive;

// The triangle inequality bounds all other costs from those to a few far-apart transitions. Unlike
// the straight distance, that bound allows for walls and floors.
class Landmarks {
 public:
  static constexpr int kCount = 16;
  using Costs = std::array<float, kCount>;

  Landmarks() = default;
  // They are chosen among the transitions that lead to `seed`.
  Landmarks(const AbstractGraph& graph, const Traveller& traveller, int seed);

  // The same landmarks, with each cluster's costs multiplied.
  [[nodiscard]] Landmarks slowed(const AbstractGraph& graph, const Traveller& traveller,
                                 std::span<const float> slowness) const;

  // The costs to the landmarks from a place that enters the graph at these transitions.
  [[nodiscard]] Costs costs_from(std::span<const GoalEntry> entries) const;

  // A lower bound on the cost from such a place to a transition.
  [[nodiscard]] float least_cost(const Costs& from, int transition) const {
    if (costs_.empty()) return 0;
    const Costs& to = costs_[transition];
    Costs bounds{};
    for (int landmark = 0; landmark < kCount; ++landmark) {
      const float gain = from[landmark] - to[landmark];
      bounds[landmark] = gain > gain * backwards_ ? gain : gain * backwards_;
    }
    for (int half = kCount / 2; half > 0; half /= 2) {
      for (int at = 0; at < half; ++at) {
        bounds[at] = bounds[at] > bounds[at + half] ? bounds[at] : bounds[at + half];
      }
    }
    return bounds[0];
  }

  void archive(const Archive& archive, const AbstractGraph& graph);

 private:
  struct alignas(sizeof(Costs)) Line : Costs {};

  std::array<std::int32_t, kCount> places_{};
  std::vector<Line> costs_;  // by transition; zero where a landmark cannot be reached
  float backwards_ = 0;      // -1 where every way can be taken in both directions
};

}  // namespace footfall::engine
