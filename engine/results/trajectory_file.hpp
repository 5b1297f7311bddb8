#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "engine/geometry/shapes.hpp"
#include "engine/simulation/outcome.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace footfall::engine {

// One floor's trajectories, in version 2 of JuPedSim's SQLite layout. The file is valid only after
// `close`. Failures throw std::runtime_error.
class TrajectoryFile {
 public:
  TrajectoryFile(std::filesystem::path path, const Area& walkable, double fps);

  void add(std::int64_t frame, const Pose& pose);

  // The run had frames 0 to frame_count - 1, whether or not anyone was on this floor.
  void close(std::int64_t frame_count);

 private:
  struct Release {
    void operator()(sqlite3* database) const;
    void operator()(sqlite3_stmt* statement) const;
  };
  using Statement = std::unique_ptr<sqlite3_stmt, Release>;

  struct Row {
    std::int64_t frame;
    Pose pose;
  };

  void describe(const Area& walkable, double fps);
  [[nodiscard]] Statement prepare_insert(std::size_t rows) const;
  void insert_pending(sqlite3_stmt* insert);

  [[nodiscard]] Statement prepare(const std::string& sql) const;
  void run(sqlite3_stmt* statement) const;
  void execute(const std::string& sql) const;
  void check(int status) const;

  std::filesystem::path path_;
  std::unique_ptr<sqlite3, Release> database_;
  Statement insert_batch_;
  std::vector<Row> pending_;
  std::int64_t geometry_hash_ = 0;
};

}  // namespace footfall::engine
