// The SQLite file that holds one floor's trajectories.

#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/output/results/btree_writer.hpp"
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

  // In order of frame, and then of person. It may run on another thread, beside the three above.
  void add(std::int64_t frame, const Pose& pose);

  // The run had frames 0 to frame_count - 1, whether or not anyone was on this floor.
  void close(std::int64_t frame_count);

 private:
  struct Feature {
    std::int64_t frame;
    std::string kind;
    std::string name;
    std::string wkt;
    double value;
  };
  // The root pages of `trajectory_data` and its index.
  using Roots = std::pair<std::uint32_t, std::uint32_t>;

  static Roots create(const std::filesystem::path& path, double fps);
  void write_features(const Database& database) const;
  void write_frames(const Database& database, std::int64_t frame_count) const;

  std::filesystem::path path_;
  Roots roots_;
  PageFile pages_;
  BtreeWriter rows_;
  BtreeWriter index_;
  std::uint64_t row_count_ = 0;

  // SQLite writes these at the end, as it cannot have the file while pages are added.
  std::vector<Feature> features_;
  std::vector<std::pair<std::uint32_t, float>> radii_;
  std::map<std::int64_t, std::string> geometries_;        // by hash
  std::map<std::int64_t, std::int64_t> geometry_hashes_;  // by first frame
  Box extent_;
};

}  // namespace footfall::engine
