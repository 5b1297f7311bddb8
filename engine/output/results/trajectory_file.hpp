// The SQLite file that holds one floor's trajectories.

#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/simulation/outcome.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace footfall::engine {

// An SQLite file. A failure throws InputError where it is read, and std::runtime_error where it is
// written.
class Database {
  struct Release {
    void operator()(sqlite3* database) const;
    void operator()(sqlite3_stmt* statement) const;
  };

 public:
  enum class Use { kRead, kWrite };
  using Statement = std::unique_ptr<sqlite3_stmt, Release>;

  Database(std::filesystem::path path, Use use);

  void execute(const std::string& sql) const;
  [[nodiscard]] Statement prepare(const std::string& sql) const;

  // The text must last until the statement has run.
  void bind_text(const Statement& statement, int parameter, std::string_view text) const;

  // Goes to the next row. After the last it returns false, and the statement may run again.
  bool step(const Statement& statement) const;

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  void check(int status) const;

  std::filesystem::path path_;
  Use use_;
  std::unique_ptr<sqlite3, Release> handle_;
};

// Valid until the next step.
std::string_view column_text(const Database::Statement& statement, int column);

// The kinds of row in `footfall_features`, which docs/results.md describes.
inline constexpr std::string_view kElevationFeature = "elevation";
inline constexpr std::string_view kLowerEndFeature = "lower end";
inline constexpr std::string_view kUpperEndFeature = "upper end";
inline constexpr std::string_view kTerrainFeature = "terrain";
inline constexpr std::string_view kMeasureFeature = "measure";
inline constexpr std::string_view kWaypointFeature = "waypoint";
inline constexpr std::string_view kWaitingAreaFeature = "waiting area";
inline constexpr std::string_view kSourceFeature = "source";
inline constexpr std::string_view kFocusFeature = "focus";
inline constexpr std::string_view kDoorCapFeature = "door cap";

// The rest have this before them while they are closed.
inline constexpr std::string_view kClosedPrefix = "closed ";
inline constexpr std::string_view kExitFeature = "exit";
inline constexpr std::string_view kDoorFeature = "door";
inline constexpr std::string_view kServedDoorFeature = "served door";
inline constexpr std::string_view kLiftFeature = "lift";
// In the order of FlightKind.
inline constexpr std::array<std::string_view, 3> kFlightFeatures = {"stair", "ramp", "escalator"};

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
