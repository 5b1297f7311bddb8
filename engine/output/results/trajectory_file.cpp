// Wraps SQLite, and writes the tables of a trajectory file.

#include "engine/output/results/trajectory_file.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <stdexcept>
#include <string_view>
#include <utility>

#include "engine/base/rounding.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/reading/fingerprint.hpp"
#include "footfall/error.hpp"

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
CREATE TABLE footfall_features (
  frame INTEGER NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, wkt TEXT NOT NULL,
  value REAL NOT NULL);
CREATE TABLE footfall_people (id INTEGER NOT NULL PRIMARY KEY, radius REAL NOT NULL);
)";

// FNV-1a, cut to the 53 bits that survive a reader which holds numbers as doubles.
std::int64_t hash_of(std::string_view text) { return static_cast<std::int64_t>(fnv1a(text) >> 11); }

}  // namespace

void Database::Release::operator()(sqlite3* database) const { sqlite3_close_v2(database); }

void Database::Release::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(std::filesystem::path path, Use use) : path_(std::move(path)), use_(use) {
  const int access =
      use == Use::kRead ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(path_.c_str(), &opened, access | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(opened);
  check(status);
}

void Database::execute(const std::string& sql) const {
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

Database::Statement Database::prepare(const std::string& sql) const {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &statement, nullptr));
  return Statement(statement);
}

void Database::bind_text(const Statement& statement, int parameter, std::string_view text) const {
  check(sqlite3_bind_text64(statement.get(), parameter, text.data(), text.size(), SQLITE_STATIC,
                            SQLITE_UTF8));
}

bool Database::step(const Statement& statement) const {
  if (sqlite3_step(statement.get()) == SQLITE_ROW) return true;
  check(sqlite3_reset(statement.get()));  // which repeats any failure of the step
  return false;
}

void Database::check(int status) const {
  if (status != SQLITE_OK) fail(sqlite3_errmsg(handle_.get()));
}

void Database::fail(std::string_view problem) const {
  if (use_ == Use::kRead) {
    throw InputError(
        fmt::format("{}: {}. Run the scene again with --trajectories.", path_.string(), problem));
  }
  throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), problem));
}

std::string_view column_text(const Database::Statement& statement, int column) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement.get(), column));
  if (text == nullptr) return {};
  return {text, static_cast<std::size_t>(sqlite3_column_bytes(statement.get(), column))};
}

TrajectoryFile::TrajectoryFile(std::filesystem::path path, double fps)
    : database_(std::move(path), Database::Use::kWrite) {
  database_.execute(kSchema);
  database_.execute(fmt::format(
      "INSERT INTO metadata VALUES ('version', '2'), ('fps', '{}'), ('footfall_format', '{}')", fps,
      kTrajectoryFormat));
  insert_batch_ = prepare_insert(kRowsPerInsert);
  insert_radius_ = database_.prepare("INSERT OR FAIL INTO footfall_people VALUES (?, ?)");
  pending_.reserve(kRowsPerInsert);
}

void TrajectoryFile::set_geometry(std::int64_t frame, const Area& walkable) {
  const Box box = bounds(walkable);
  extent_.add(box.low);
  extent_.add(box.high);
  const std::string wkt = to_wkt(walkable);
  geometry_hashes_[frame] = hash_of(wkt);
  const Database::Statement insert = database_.prepare(
      fmt::format("INSERT OR IGNORE INTO geometry VALUES ({}, ?)", geometry_hashes_[frame]));
  database_.bind_text(insert, 1, wkt);
  database_.step(insert);
}

void TrajectoryFile::add_feature(std::int64_t frame, std::string_view kind, std::string_view name,
                                 std::string_view wkt, double value) {
  const Database::Statement insert = database_.prepare(
      fmt::format("INSERT INTO footfall_features VALUES ({}, ?, ?, ?, ?)", frame));
  int parameter = 0;
  for (const std::string_view text : {kind, name, wkt}) {
    database_.bind_text(insert, ++parameter, text);
  }
  sqlite3_bind_double(insert.get(), ++parameter, value);
  database_.step(insert);
}

void TrajectoryFile::add_radius(std::uint32_t person, float radius) {
  sqlite3_bind_int64(insert_radius_.get(), 1, std::int64_t{person} + 1);
  sqlite3_bind_double(insert_radius_.get(), 2, rounded(radius));
  database_.step(insert_radius_);
}

void TrajectoryFile::add(std::int64_t frame, const Pose& pose) {
  pending_.push_back({frame, pose});
  if (pending_.size() == kRowsPerInsert) insert_pending(insert_batch_);
}

void TrajectoryFile::close(std::int64_t frame_count) {
  if (!pending_.empty()) insert_pending(prepare_insert(pending_.size()));
  const Database::Statement insert_frame =
      database_.prepare("INSERT INTO frame_data VALUES (?, ?)");
  for (std::int64_t frame = 0; frame < frame_count; ++frame) {
    sqlite3_bind_int64(insert_frame.get(), 1, frame);
    sqlite3_bind_int64(insert_frame.get(), 2,
                       std::prev(geometry_hashes_.upper_bound(frame))->second);
    database_.step(insert_frame);
  }
  database_.execute(fmt::format(
      "INSERT INTO metadata VALUES ('xmin', '{}'), ('xmax', '{}'), ('ymin', '{}'), ('ymax', '{}')",
      extent_.low.x, extent_.high.x, extent_.low.y, extent_.high.y));
  database_.execute("CREATE INDEX frame_id_idx ON trajectory_data (frame, id); COMMIT");
}

Database::Statement TrajectoryFile::prepare_insert(std::size_t rows) const {
  // Aborting a statement, the default, would have SQLite keep a journal for each one.
  std::string sql = "INSERT OR FAIL INTO trajectory_data VALUES (?, ?, ?, ?, ?, ?)";
  for (std::size_t row = 1; row < rows; ++row) sql += ", (?, ?, ?, ?, ?, ?)";
  return database_.prepare(sql);
}

void TrajectoryFile::insert_pending(const Database::Statement& statement) {
  sqlite3_stmt* insert = statement.get();
  int parameter = 0;
  for (const auto& [frame, pose] : pending_) {
    sqlite3_bind_int64(insert, ++parameter, frame);
    sqlite3_bind_int64(insert, ++parameter, std::int64_t{pose.person} + 1);
    sqlite3_bind_double(insert, ++parameter, pose.position.x);
    sqlite3_bind_double(insert, ++parameter, pose.position.y);
    sqlite3_bind_double(insert, ++parameter, pose.heading_x);
    sqlite3_bind_double(insert, ++parameter, pose.heading_y);
  }
  database_.step(statement);
  pending_.clear();
}

}  // namespace footfall::engine
