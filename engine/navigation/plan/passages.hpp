#pragma once

#include <span>
#include <vector>

#include "engine/navigation/plan/barriers.hpp"
#include "engine/navigation/plan/nodes.hpp"

namespace footfall::engine {

// The lines at which people leave the lattice: the two ends of each flight, and one-way doors.
class Passages {
 public:
  Passages(const Scene& scene, const Bodies& bodies, const TileGrid& grid,
           std::span<const Domain> domains);

  // Adds the wall, less any stretch of it that is open to a surface beyond.
  void add_wall(const Obstruction& wall, std::vector<Obstruction>& all) const;

  // Adds the passages themselves.
  void add_thresholds(std::vector<Obstruction>& all) const;

 private:
  // Metres along an edge.
  struct Stretch {
    double from;
    double to;
  };
  using Stretches = std::vector<Stretch>;

  // One end of a flight, seen from one of its two surfaces.
  struct Join {
    Segment edge;  // with this surface on its left
    int surface;
    int beyond;
    bool may_cross;
    std::vector<Stretches> open;  // for each body class, and last for sight
  };

  static Stretches along(const Segment& edge, const Area& area);
  [[nodiscard]] bool is_flight_edge(int surface, const Segment& wall) const;
  [[nodiscard]] Stretches cramped_along(const Segment& edge, Stretch open, int surface,
                                        int body) const;
  [[nodiscard]] Stretches without_slots(const Join& join, Stretch open, int body) const;
  void add_join(const Floor& floor, const FlightEnd& end, int surface, bool is_lower);
  void block_round_post(const Join& join, Point post, int body,
                        std::vector<Obstruction>& all) const;
  [[nodiscard]] const Area& ground_of(int surface, int audience) const;

  const Scene& scene_;
  const Bodies& bodies_;
  const TileGrid& grid_;
  std::vector<std::vector<const Domain*>> domains_;  // by surface
  std::vector<std::vector<Join>> joins_;             // by surface
};

}  // namespace footfall::engine
