#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::roadmaps {

// Pulls a point's path taut where it is slack. Unlike the funnel, it does no work along the legs
// that are taut already.
class StringPuller {
 public:
  // The path goes from the start through the vertices to the goal, each in sight of the last.
  // Returns false if rounding keeps it from settling.
  bool pull(const mesh::Mesh& mesh, Point start, std::span<const std::int32_t> vertices, Point goal,
            std::vector<Point>& line);

 private:
  struct Peg {
    Point point;
    std::int32_t vertex;
  };

  void list_runs(const mesh::Buckets& corners, std::array<Point, 3> at);
  void gather(const mesh::Mesh& mesh, Point a, Point b, Point c, int hand);
  void wrap(Point a, Point c, int hand);

  std::vector<Peg> behind_;
  std::vector<Peg> ahead_;  // the goal first
  std::vector<std::span<const std::int32_t>> runs_;
  std::vector<std::int32_t> near_;
  std::vector<Peg> inside_;
};

}  // namespace footfall::engine::roadmaps
