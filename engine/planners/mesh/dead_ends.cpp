#include "engine/planners/mesh/dead_ends.hpp"

#include <utility>

#include "engine/planners/mesh/half_edges.hpp"

namespace footfall::engine::mesh {

DeadEnds::DeadEnds(std::span<const std::int32_t> twins)
    : ways_out_(twins.size() / 3, kNone), places_(twins.size() / 3), runs_(twins.size()) {
  const std::vector<std::int32_t> peeled = peel(twins);
  const auto parent_of = [&](int triangle) { return triangle_of(twins[ways_out_[triangle]]); };
  std::vector<std::uint32_t> sizes(places_.size(), 1);
  for (const int triangle : peeled) sizes[parent_of(triangle)] += sizes[triangle];
  std::uint32_t free = 0;
  for (std::size_t triangle = 0; triangle < places_.size(); ++triangle) {
    if (ways_out_[triangle] == kNone)
      places_[triangle] = std::exchange(free, free + sizes[triangle]);
  }
  // Each tree takes the last places that are left in its parent's run.
  for (std::size_t index = peeled.size(); index-- > 0;) {
    const int triangle = peeled[index];
    const std::uint32_t size = sizes[triangle];
    places_[triangle] = places_[parent_of(triangle)] + (sizes[parent_of(triangle)] -= size);
    runs_[twins[ways_out_[triangle]]] = {places_[triangle], size};
    runs_[ways_out_[triangle]] = {places_[triangle] + size, 0 - size};
  }
}

// Returns their triangles, each before the one that it leads out to.
std::vector<std::int32_t> DeadEnds::peel(std::span<const std::int32_t> twins) {
  const auto is_left = [&](int edge) {
    return twins[edge] != kNone && ways_out_[triangle_of(twins[edge])] == kNone;
  };
  std::vector<int> degrees(places_.size());
  for (int edge = 0; edge < std::ssize(twins); ++edge) {
    if (is_left(edge)) ++degrees[triangle_of(edge)];
  }
  std::vector<std::int32_t> peeled;
  for (int leaf = 0; leaf < std::ssize(degrees); ++leaf) {
    for (int triangle = leaf; degrees[triangle] == 1;) {
      int edge = 3 * triangle;
      while (!is_left(edge)) ++edge;
      ways_out_[triangle] = edge;
      degrees[triangle] = 0;
      peeled.push_back(triangle);
      triangle = triangle_of(twins[edge]);
      --degrees[triangle];
    }
  }
  return peeled;
}

}  // namespace footfall::engine::mesh
