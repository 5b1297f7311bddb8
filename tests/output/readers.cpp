#include "tests/output/readers.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "tests/support/files.hpp"

namespace footfall::test {

std::vector<Row> read_csv(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  std::vector<Row> rows;
  Row row(1);
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (quoted && text.compare(i, 2, "\"\"") == 0) {
      row.back() += text[++i];
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (!quoted && text[i] == ',') {
      row.emplace_back();
    } else if (!quoted && text[i] == '\n') {
      rows.push_back(std::exchange(row, Row(1)));
    } else {
      row.back() += text[i];
    }
  }
  if (row != Row(1)) throw std::runtime_error(path.string() + " ends inside a row");
  return rows;
}

std::vector<Row> query(const std::filesystem::path& database, const std::string& sql) {
  const auto collect = [](void* rows, int columns, char** values, char** /*names*/) {
    Row& row = static_cast<std::vector<Row>*>(rows)->emplace_back();
    for (int i = 0; i < columns; ++i) row.emplace_back(values[i] != nullptr ? values[i] : "NULL");
    return 0;
  };
  std::vector<Row> rows;
  sqlite3* connection = nullptr;
  sqlite3_open_v2(database.c_str(), &connection, SQLITE_OPEN_READONLY, nullptr);
  const int status = sqlite3_exec(connection, sql.c_str(), collect, &rows, nullptr);
  const std::string message = sqlite3_errmsg(connection);
  sqlite3_close(connection);
  if (status != SQLITE_OK) throw std::runtime_error(database.string() + ": " + message);
  return rows;
}

std::vector<std::string> list_folder(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<std::string> list_beside_report(const std::filesystem::path& folder) {
  std::vector<std::string> names = list_folder(folder);
  for (const std::string name :
       {"html", "areas.csv", "evacuation.csv", "flows.csv", "maps.csv", "places.csv", "rooms.csv",
        "remaining.csv", "times.csv", "use.csv"}) {
    if (std::erase(names, "report." + name) == 0) names.push_back("missing: report." + name);
  }
  return names;
}

}  // namespace footfall::test
