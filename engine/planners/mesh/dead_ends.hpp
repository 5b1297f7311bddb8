#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace footfall::engine::mesh {

// The trees of triangles that go round no obstacle. A shortest path enters one only to end there.
class DeadEnds {
 public:
  DeadEnds() = default;
  explicit DeadEnds(std::span<const std::int32_t> twins);

  // The edge that leads out of a triangle of a dead end; kNone for any other.
  [[nodiscard]] int way_out(int triangle) const { return ways_out_[triangle]; }

  // The places of a dead end's triangles are a run of numbers.
  [[nodiscard]] std::uint32_t place_of(int triangle) const { return places_[triangle]; }
  // False if whoever passes the edge must come back through it to get to that place.
  [[nodiscard]] bool leads_to(int edge, std::uint32_t place) const {
    return place - runs_[edge].first < runs_[edge].count;
  }

 private:
  // It may wrap round.
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = UINT32_MAX;
  };

  std::vector<std::int32_t> peel(std::span<const std::int32_t> twins);

  std::vector<std::int32_t> ways_out_;
  std::vector<std::uint32_t> places_;
  std::vector<Run> runs_;  // by edge
};

}  // namespace footfall::engine::mesh
