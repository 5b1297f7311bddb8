#pragma once

#include <span>
#include <vector>

#include "engine/planners/mesh/mesh.hpp"

namespace footfall::engine::mesh {

// Triangles in parts, and those in larger parts. The parts within one have consecutive numbers.
struct Nesting {
  explicit Nesting(const Mesh& mesh);

  // By level from the finest, the part of each triangle.
  std::vector<std::vector<std::int32_t>> parts;
};

// An edge through which a body can leave a part.
struct Portal {
  std::int32_t edge;
  std::int32_t part;
  std::int32_t twin;           // the portal that leads back
  std::int32_t lower = kNone;  // the same edge on the finer level, and on the coarser
  std::int32_t upper = kNone;
  Point middle;
};

// The ways from every place in each part to each of its portals. On the finest level a place is a
// triangle, and on the others a portal of the level below.
struct PortalLevel {
  struct Part {
    std::int32_t first_portal = 0;
    std::int32_t portal_count = 0;
    std::int32_t first_place = 0;
    std::int32_t place_count = 0;
    std::size_t first_way = 0;
    std::size_t first_crossing = 0;
  };

  // From a place, to each of its part's portals.
  [[nodiscard]] const float* costs_from(const Part& part, int place) const {
    return costs.data() + part.first_way +
           static_cast<std::size_t>(place - part.first_place) * part.portal_count;
  }
  // From a portal, to each of its part's.
  [[nodiscard]] const float* crossings_from(const Part& part, int portal) const {
    return crossings.data() + part.first_crossing +
           static_cast<std::size_t>(portal - part.first_portal) * part.portal_count;
  }
  // Where the way from a place to a portal leads first: through an edge, or to another place.
  [[nodiscard]] int onward(const Part& part, int place, int portal) const {
    return onwards[part.first_way +
                   static_cast<std::size_t>(portal - part.first_portal) * part.place_count + place -
                   part.first_place];
  }

  std::vector<Part> parts;
  std::vector<Portal> portals;
  std::vector<float> costs;  // infinite where there is no way within the part
  std::vector<float> crossings;
  std::vector<std::int32_t> onwards;
};

// What HNA* keeps for one radius.
class PortalLevels {
 public:
  PortalLevels(const Mesh& mesh, const Nesting& nesting, double radius);

  [[nodiscard]] int count() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] const PortalLevel& operator[](int level) const { return levels_[level]; }
  [[nodiscard]] int place_of(int triangle) const { return places_[triangle]; }

  // Each adds the edges up to a portal, without its own.
  void lead_from_triangle(int triangle, int portal, Channel& channel) const;
  void lead_from_place(int level, int place, int portal, Channel& channel) const;
  void lead_across(int level, int from, int portal, Channel& channel) const;

 private:
  void list_portals(int level, std::span<const std::int32_t> part_of,
                    std::vector<std::int32_t>& portal_at);
  void count_places(int level, const Nesting& nesting);
  void fill_from_triangles(const PortalLevel::Part& part, std::span<const std::int32_t> part_of);
  void fill_from_portals(int level, const PortalLevel::Part& part);

  const Mesh& mesh_;
  double radius_;
  std::vector<PortalLevel> levels_;
  std::vector<std::int32_t> places_;  // by triangle
};

}  // namespace footfall::engine::mesh
