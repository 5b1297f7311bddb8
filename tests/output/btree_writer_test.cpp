// SQLite itself reads and checks the pages that are written for it.
#include "engine/output/results/btree_writer.hpp"

#include <gmock/gmock.h>

#include <array>

#include "engine/output/results/trajectory_file.hpp"
#include "tests/output/readers.hpp"
#include "tests/support/files.hpp"

namespace footfall::engine {
namespace {

using test::query;
using test::Row;
using testing::ElementsAre;

// The smallest pages give deep trees with few rows.
void write_rows(const std::filesystem::path& file, const std::vector<std::uint64_t>& values) {
  std::filesystem::remove(file);
  Database(file, Database::Use::kWrite)
      .execute(
          "PRAGMA synchronous = OFF; PRAGMA auto_vacuum = NONE; PRAGMA page_size = 512;"
          "CREATE TABLE t (a INTEGER, b REAL); CREATE INDEX i ON t (a)");
  PageFile pages(file);
  BtreeWriter table(pages, BtreeWriter::Kind::kTable, 2);
  BtreeWriter index(pages, BtreeWriter::Kind::kIndex, 3);
  std::uint64_t rowid = 0;
  for (const std::uint64_t value : values) {
    ++rowid;
    table.add_row(rowid, std::array{value}, std::array{0.5 - static_cast<double>(rowid)});
    index.add_key(std::array{value, rowid});
  }
  table.finish();
  index.finish();
  pages.close();
}

TEST(BtreeWriter, WritesSoundTreesWhereverTheRowsEnd) {
  const test::TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "rows.sqlite";
  std::vector<std::uint64_t> values;
  // Every way to end the first pages, and then trees of up to four levels.
  for (std::size_t count = 0; count < 200'000; count += count < 150 ? 1 : count / 2) {
    while (values.size() < count) values.push_back(3 * values.size());
    write_rows(file, values);
    ASSERT_THAT(query(file, "PRAGMA integrity_check"), ElementsAre(Row{"ok"})) << count;
    ASSERT_THAT(query(file,
                      "SELECT count(*) FROM t INDEXED BY i "
                      "WHERE a >= 0 AND a = 3 * (rowid - 1) AND b = 0.5 - rowid"),
                ElementsAre(Row{std::to_string(count)}));
  }
}

TEST(BtreeWriter, KeepsIntegersOfEverySize) {
  const test::TemporaryFolder folder;
  std::vector<std::uint64_t> values;
  std::vector<Row> expected;
  for (int bits = 0; bits < 63; ++bits) {
    for (const std::uint64_t value : {(1ULL << bits) - 1, 1ULL << bits}) {
      values.push_back(value);
      expected.push_back({std::to_string(value)});
    }
  }
  write_rows(folder.path() / "rows.sqlite", values);
  EXPECT_EQ(query(folder.path() / "rows.sqlite", "SELECT a FROM t ORDER BY a"), expected);
  EXPECT_THAT(query(folder.path() / "rows.sqlite", "PRAGMA integrity_check"),
              ElementsAre(Row{"ok"}));
}

}  // namespace
}  // namespace footfall::engine
