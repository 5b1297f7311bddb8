#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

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

}  // namespace footfall::engine
