#include "engine/results/trajectory_file.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <stdexcept>
#include <string_view>
#include <utility>

#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"

namespace footfall::engine {
namespace {

// Starting a statement costs more than storing a row, so each one stores many.
constexpr std::size_t kRowsPerInsert = 128;

// The file is thrown away if the run fails, so it needs no journal.
constexpr const char* kSchema = R"(
PRAGMA journal_mode = OFF;
PRAGMA page_size = 32768;
BEGIN;
CREATE TABLE trajectory_data (
  frame INTEGER NOT NULL, id INTEGER NOT NULL, pos_x REAL NOT NULL, pos_y REAL NOT NULL,
  ori_x REAL NOT NULL, ori_y REAL NOT NULL);
CREATE TABLE metadata (key TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE geometry (hash INTEGER NOT NULL PRIMARY KEY, wkt TEXT NOT NULL);
CREATE TABLE frame_data (frame INTEGER NOT NULL, geometry_hash INTEGER NOT NULL);
)";

// FNV-1a, cut to the 53 bits that survive a reader which holds numbers as doubles.
std::int64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  return static_cast<std::int64_t>(hash >> 11);
}

}  // namespace

void TrajectoryFile::Release::operator()(sqlite3* database) const { sqlite3_close_v2(database); }

void TrajectoryFile::Release::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

TrajectoryFile::TrajectoryFile(std::filesystem::path path, const Area& walkable, double fps)
    : path_(std::move(path)) {
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(path_.c_str(), &opened,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(opened);
  check(status);
  execute(kSchema);
  describe(walkable, fps);
  insert_batch_ = prepare_insert(kRowsPerInsert);
  pending_.reserve(kRowsPerInsert);
}

void TrajectoryFile::add(std::int64_t frame, const Pose& pose) {
  pending_.push_back({frame, pose});
  if (pending_.size() == kRowsPerInsert) insert_pending(insert_batch_.get());
}

void TrajectoryFile::close(std::int64_t frame_count) {
  if (!pending_.empty()) insert_pending(prepare_insert(pending_.size()).get());
  const Statement insert_frame =
      prepare(fmt::format("INSERT INTO frame_data VALUES (?, {})", geometry_hash_));
  for (std::int64_t frame = 0; frame < frame_count; ++frame) {
    sqlite3_bind_int64(insert_frame.get(), 1, frame);
    run(insert_frame.get());
  }
  execute("CREATE INDEX frame_id_idx ON trajectory_data (frame, id); COMMIT");
  insert_batch_.reset();
  database_.reset();
}

void TrajectoryFile::describe(const Area& walkable, double fps) {
  const Box box = bounds(walkable);
  execute(
      fmt::format("INSERT INTO metadata VALUES ('version', '2'), ('fps', '{}'), "
                  "('xmin', '{}'), ('xmax', '{}'), ('ymin', '{}'), ('ymax', '{}')",
                  fps, box.low.x, box.high.x, box.low.y, box.high.y));

  const std::string wkt = to_wkt(walkable);
  geometry_hash_ = hash_of(wkt);
  const Statement insert =
      prepare(fmt::format("INSERT INTO geometry VALUES ({}, ?)", geometry_hash_));
  check(sqlite3_bind_text64(insert.get(), 1, wkt.data(), wkt.size(), SQLITE_STATIC, SQLITE_UTF8));
  run(insert.get());
}

TrajectoryFile::Statement TrajectoryFile::prepare_insert(std::size_t rows) const {
  // Aborting a statement, the default, would have SQLite keep a journal for each one.
  std::string sql = "INSERT OR FAIL INTO trajectory_data VALUES (?, ?, ?, ?, ?, ?)";
  for (std::size_t row = 1; row < rows; ++row) sql += ", (?, ?, ?, ?, ?, ?)";
  return prepare(sql);
}

void TrajectoryFile::insert_pending(sqlite3_stmt* insert) {
  int parameter = 0;
  for (const auto& [frame, pose] : pending_) {
    sqlite3_bind_int64(insert, ++parameter, frame);
    sqlite3_bind_int64(insert, ++parameter, std::int64_t{pose.person} + 1);
    sqlite3_bind_double(insert, ++parameter, pose.position.x);
    sqlite3_bind_double(insert, ++parameter, pose.position.y);
    sqlite3_bind_double(insert, ++parameter, pose.heading_x);
    sqlite3_bind_double(insert, ++parameter, pose.heading_y);
  }
  run(insert);
  pending_.clear();
}

TrajectoryFile::Statement TrajectoryFile::prepare(const std::string& sql) const {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(database_.get(), sql.c_str(), -1, &statement, nullptr));
  return Statement(statement);
}

void TrajectoryFile::run(sqlite3_stmt* statement) const {
  check(sqlite3_step(statement));
  check(sqlite3_reset(statement));
}

void TrajectoryFile::execute(const std::string& sql) const {
  check(sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void TrajectoryFile::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_DONE) return;
  throw std::runtime_error(
      fmt::format("cannot write {}: {}", path_.string(), sqlite3_errmsg(database_.get())));
}

}  // namespace footfall::engine
