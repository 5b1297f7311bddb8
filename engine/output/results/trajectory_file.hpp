#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/output/results/database.hpp"
#include "engine/simulation/outcome.hpp"

namespace footfall::engine {

// The version of our own tables.
inline constexpr int kTrajectoryFormat = 1;

// One floor's trajectories, in version 2 of JuPedSim's SQLite layout, with two more tables for a
// replay. The file is valid only after `close`. Failures throw std::runtime_error.
class TrajectoryFile {
 public:
  TrajectoryFile(std::filesystem::path path, double fps);

  // Each holds from that frame on. Frame 0 must get a geometry.
  void set_geometry(std::int64_t frame, const Area& walkable);
  void add_feature(std::int64_t frame, std::string_view kind, std::string_view name,
                   std::string_view wkt, double value = 0);

  void add_radius(std::uint32_t person, float radius);
  void add(std::int64_t frame, const Pose& pose);

  // The run had frames 0 to frame_count - 1, whether or not anyone was on this floor.
  void close(std::int64_t frame_count);

 private:
  struct Row {
    std::int64_t frame;
    Pose pose;
  };

  [[nodiscard]] Database::Statement prepare_insert(std::size_t rows) const;
  void insert_pending(const Database::Statement& statement);

  Database database_;
  Database::Statement insert_batch_;
  Database::Statement insert_radius_;
  std::vector<Row> pending_;
  std::map<std::int64_t, std::int64_t> geometry_hashes_;  // by first frame
  Box extent_;
};

}  // namespace footfall::engine
