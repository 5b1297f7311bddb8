#pragma once

#include <memory>

#include "engine/geometry/grid.hpp"
#include "footfall/path.hpp"

namespace footfall::bench {

// Recast's mesh of a map, with a contour error of 1.3 cells and no radius, and Detour's queries.
class DetourPeer {
 public:
  explicit DetourPeer(const engine::Grid& cells);
  ~DetourPeer();
  DetourPeer(const DetourPeer&) = delete;
  DetourPeer& operator=(const DetourPeer&) = delete;

  // Looks up both ends, searches, and straightens. Returns the length, or 0 if the path stops
  // short.
  double find(const PathQuery& query);
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace footfall::bench
