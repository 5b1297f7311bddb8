// A spatial index of edges, for point and segment queries.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/geometry/shapes.hpp"

namespace footfall::engine {

// A tree of boxes over edges, for asking about millions of points.
class EdgeIndex {
 public:
  explicit EdgeIndex(const Area& area);
  explicit EdgeIndex(std::vector<Segment> edges);

  // In the order given, which for an area is that of `for_each_edge`.
  [[nodiscard]] const std::vector<Segment>& edges() const { return edges_; }

  // A point on the outline may count as either inside or outside.
  [[nodiscard]] bool encloses(Point point) const;

  [[nodiscard]] bool crosses(const Segment& segment) const;

  // The nearest point of any edge, if there is one within reach.
  [[nodiscard]] std::optional<Point> nearest(Point point, double reach) const;

  // Calls `visit` with the number of each edge that meets the box, and of some others near it.
  template <typename Visit>
  void for_each_near(const Box& box, Visit visit) const {
    for_each_where([&](const Box& bounds) { return overlap(bounds, box); }, visit);
  }

  // The same for a region of any shape, which `meets` tests boxes against.
  template <typename Meets, typename Visit>
  void for_each_where(Meets meets, Visit visit) const {
    for (std::size_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      if (!meets(node.box)) {
        at = node.after_subtree;
        continue;
      }
      if (node.end - node.begin <= kLeafSize) {
        for (std::size_t i = node.begin; i < node.end; ++i) visit(order_[i]);
      }
      ++at;
    }
  }

 private:
  static constexpr std::size_t kLeafSize = 8;

  // Stored depth first, so that a search needs no stack.
  struct Node {
    Box box;
    std::size_t begin = 0;  // into order_
    std::size_t end = 0;
    std::size_t after_subtree = 0;
  };

  void add_subtree(std::size_t begin, std::size_t end);

  std::vector<Segment> edges_;
  std::vector<std::size_t> order_;
  std::vector<Node> nodes_;
};

}  // namespace footfall::engine
