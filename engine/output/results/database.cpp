#include "engine/output/results/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <stdexcept>
#include <utility>

#include "footfall/error.hpp"

namespace footfall::engine {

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

}  // namespace footfall::engine
