// Builds the graph of taut lines between corners that hub labels are made from.
#include <tbb/parallel_for.h>

#include <array>
#include <atomic>

#include "engine/planners/algorithms.hpp"
#include "engine/planners/mesh/sight.hpp"
#include "engine/planners/roadmaps/hub_labels.hpp"

namespace footfall::engine::roadmaps {
namespace {

// The vertices that a corner hides from someone who comes along one of its walls, anticlockwise.
std::vector<std::int32_t> hidden_by(const mesh::Mesh& mesh, mesh::VisibleVertices& visible,
                                    int corner, int hand) {
  const Point eye = mesh.point(corner);
  const Point along = eye - mesh.point(hand > 0 ? mesh.after(corner) : mesh.before(corner));
  std::vector<std::pair<double, std::int32_t>> seen;
  for (const int spoke : visible.past_corner(corner, hand)) {
    const Point line = mesh.point(mesh.tail(spoke)) - eye;
    const double ahead = dot(along, line);
    seen.emplace_back(-hand * ahead / (std::abs(ahead) + std::abs(cross(along, line))),
                      mesh.tail(spoke));
  }
  paths::sort_unique(seen);
  std::vector<std::int32_t> vertices(seen.size());
  std::ranges::transform(seen, vertices.begin(), [](const auto& it) { return it.second; });
  return vertices;
}

}  // namespace

CornerGraph::CornerGraph(const mesh::Mesh& mesh, std::int64_t most_sightings) {
  std::vector<std::array<std::vector<std::int32_t>, 2>> found(mesh.vertex_count());
  std::atomic<std::int64_t> sightings = 0;
  tbb::parallel_for(tbb::blocked_range(0, mesh.vertex_count()), [&](const auto& part) {
    mesh::VisibleVertices visible(mesh);
    for (int corner = part.begin(); corner < part.end() && sightings <= most_sightings; ++corner) {
      if (!mesh.is_corner(corner)) continue;
      found[corner] = {hidden_by(mesh, visible, corner, -1), hidden_by(mesh, visible, corner, 1)};
      sightings += std::ssize(found[corner][0]) + std::ssize(found[corner][1]);
    }
  });
  if (sightings > most_sightings) return;

  std::vector<std::int32_t> middles(mesh.vertex_count());
  links_.reserve(sightings);
  firsts_.assign(mesh.vertex_count() + 1, 0);
  for (int corner = 0; corner < mesh.vertex_count(); ++corner) {
    middles[corner] = firsts_[corner] + static_cast<int>(found[corner][0].size());
    for (const std::vector<std::int32_t>& side : found[corner]) {
      for (const int to : side) {
        links_.push_back(
            {to, static_cast<float>(length(mesh.point(to) - mesh.point(corner))), 0, 0});
      }
    }
    firsts_[corner + 1] = static_cast<int>(links_.size());
  }
  tbb::parallel_for(0, mesh.vertex_count(), [&](int corner) { join_links(mesh, corner, middles); });
}

void CornerGraph::join_links(const mesh::Mesh& mesh, int corner,
                             std::span<const std::int32_t> middles) {
  const Point eye = mesh.point(corner);
  const mesh::Sight sight(mesh, 0, eye);
  for (int number = firsts_[corner]; number < firsts_[corner + 1]; ++number) {
    Link& link = links_[number];
    const int hand = sight.hand_round(mesh.first_edge(link.to));
    if (hand == 0) continue;
    // Those that turn towards the corner, or go straight on, come last on its left and first on its
    // right.
    int low = hand > 0 ? middles[link.to] : firsts_[link.to];
    int high = hand > 0 ? firsts_[link.to + 1] : middles[link.to];
    while (low < high) {
      const int middle = (low + high) / 2;
      const int side = mesh::side_of(eye, mesh.point(link.to), mesh.point(links_[middle].to));
      if (hand > 0 ? side < 0 : side <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    link.first_onward = hand > 0 ? low : firsts_[link.to];
    link.end_onward = hand > 0 ? firsts_[link.to + 1] : low;
  }
}

}  // namespace footfall::engine::roadmaps
