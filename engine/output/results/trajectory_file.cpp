// Wraps SQLite, and writes the tables of a trajectory file.

#include "engine/output/results/trajectory_file.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/resource.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "engine/base/rounding.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/limits.hpp"
#include "engine/scene/reading/fingerprint.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

// Each floor and flight has a file, open up to twice, and a tall building has more of them than the
// usual soft limit of 1,024.
void allow_a_file_for_each_surface() {
  constexpr rlim_t kWanted = 2 * (kMostFloors + kMostFlights) + 1024;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= kWanted) return;
  limit.rlim_cur = std::min(kWanted, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

// The file is thrown away if the run fails, so it needs no journal.
constexpr const char* kSchema = R"(
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA auto_vacuum = NONE;
PRAGMA page_size = 32768;
BEGIN;
CREATE TABLE trajectory_data (
  frame INTEGER NOT NULL, id INTEGER NOT NULL, pos_x REAL NOT NULL, pos_y REAL NOT NULL,
  ori_x REAL NOT NULL, ori_y REAL NOT NULL);
CREATE INDEX frame_id_idx ON trajectory_data (frame, id);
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
  allow_a_file_for_each_surface();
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

TrajectoryFile::Roots TrajectoryFile::create(const std::filesystem::path& path, double fps) {
  const Database database(path, Database::Use::kWrite);
  database.execute(kSchema);
  database.execute(fmt::format(
      "INSERT INTO metadata VALUES ('version', '2'), ('fps', '{}'), ('footfall_format', '{}'); "
      "COMMIT",
      fps, kTrajectoryFormat));
  const auto root_of = [&](std::string_view name) {
    const Database::Statement select =
        database.prepare(fmt::format("SELECT rootpage FROM sqlite_master WHERE name = '{}'", name));
    database.step(select);
    return static_cast<std::uint32_t>(sqlite3_column_int64(select.get(), 0));
  };
  return {root_of("trajectory_data"), root_of("frame_id_idx")};
}

TrajectoryFile::TrajectoryFile(std::filesystem::path path, double fps)
    : path_(std::move(path)),
      roots_(create(path_, fps)),
      pages_(path_),
      rows_(pages_, BtreeWriter::Kind::kTable, roots_.first),
      index_(pages_, BtreeWriter::Kind::kIndex, roots_.second) {}

void TrajectoryFile::set_geometry(std::int64_t frame, const Area& walkable) {
  const Box box = bounds(walkable);
  extent_.add(box.low);
  extent_.add(box.high);
  std::string wkt = to_wkt(walkable);
  const std::int64_t hash = hash_of(wkt);
  geometry_hashes_[frame] = hash;
  geometries_.try_emplace(hash, std::move(wkt));
}

void TrajectoryFile::add_feature(std::int64_t frame, std::string_view kind, std::string_view name,
                                 std::string_view wkt, double value) {
  features_.push_back({frame, std::string(kind), std::string(name), std::string(wkt), value});
}

void TrajectoryFile::add_radius(std::uint32_t person, float radius) {
  radii_.emplace_back(person, radius);
}

void TrajectoryFile::add(std::int64_t frame, const Pose& pose) {
  const std::array key{static_cast<std::uint64_t>(frame), std::uint64_t{pose.person} + 1,
                       ++row_count_};
  const std::array<double, 4> reals{pose.position.x, pose.position.y, pose.heading_x,
                                    pose.heading_y};
  rows_.add_row(row_count_, std::span(key).first(2), reals);
  index_.add_key(key);
}

void TrajectoryFile::close(std::int64_t frame_count) {
  rows_.finish();
  index_.finish();
  pages_.close();

  const Database database(path_, Database::Use::kWrite);
  database.execute("PRAGMA journal_mode = OFF; BEGIN");
  write_features(database);
  write_frames(database, frame_count);
  const Database::Statement insert =
      database.prepare("INSERT OR FAIL INTO footfall_people VALUES (?, ?)");
  for (const auto& [person, radius] : radii_) {
    sqlite3_bind_int64(insert.get(), 1, std::int64_t{person} + 1);
    sqlite3_bind_double(insert.get(), 2, rounded(radius));
    database.step(insert);
  }
  database.execute(fmt::format(
      "INSERT INTO metadata VALUES ('xmin', '{}'), ('xmax', '{}'), ('ymin', '{}'), ('ymax', '{}'); "
      "COMMIT",
      extent_.low.x, extent_.high.x, extent_.low.y, extent_.high.y));
}

void TrajectoryFile::write_features(const Database& database) const {
  const Database::Statement insert =
      database.prepare("INSERT INTO footfall_features VALUES (?, ?, ?, ?, ?)");
  for (const Feature& feature : features_) {
    sqlite3_bind_int64(insert.get(), 1, feature.frame);
    database.bind_text(insert, 2, feature.kind);
    database.bind_text(insert, 3, feature.name);
    database.bind_text(insert, 4, feature.wkt);
    sqlite3_bind_double(insert.get(), 5, feature.value);
    database.step(insert);
  }
}

void TrajectoryFile::write_frames(const Database& database, std::int64_t frame_count) const {
  const Database::Statement insert_geometry =
      database.prepare("INSERT INTO geometry VALUES (?, ?)");
  for (const auto& [hash, wkt] : geometries_) {
    sqlite3_bind_int64(insert_geometry.get(), 1, hash);
    database.bind_text(insert_geometry, 2, wkt);
    database.step(insert_geometry);
  }
  const Database::Statement insert_frame = database.prepare("INSERT INTO frame_data VALUES (?, ?)");
  for (std::int64_t frame = 0; frame < frame_count; ++frame) {
    sqlite3_bind_int64(insert_frame.get(), 1, frame);
    sqlite3_bind_int64(insert_frame.get(), 2,
                       std::prev(geometry_hashes_.upper_bound(frame))->second);
    database.step(insert_frame);
  }
}

}  // namespace footfall::engine
