// Free places for people who come into focus.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "engine/simulation/focus/coarse_agent.hpp"

namespace footfall::engine::focus {

// Finds people a place among the exact, clear of them and of the walls.
class Room {
 public:
  // For at most so many in all. `step` varies the places that it tries.
  Room(const Model& model, std::size_t people, std::int32_t step);

  void add(const Walker& walker);

  // Where they are or abreast of it, which spreads a stream over its street and costs no time. It
  // is never past a wall, a door or a measuring line.
  std::optional<Point> place_for(const Walker& walker);

 private:
  class Seeker;
  struct Occupied {
    kernels::Vec2 point;
    float radius;
    std::int32_t floor;
    std::int32_t next;  // in its bucket
  };

  [[nodiscard]] std::size_t bucket_of(kernels::Vec2 point, int dx, int dy) const;
  // To the nearest body, or a comfortable one if that is less.
  [[nodiscard]] float gap_at(int floor, kernels::Vec2 point, float radius) const;

  const Model& model_;
  std::int32_t step_;
  float side_ = 0;  // of a bucket's square
  std::vector<std::int32_t> firsts_;
  std::vector<Occupied> occupied_;
  std::set<std::array<int, 3>> full_;  // floors and square metres where someone has found none
};

}  // namespace footfall::engine::focus
