// Fills the empty tables and indexes of an SQLite file by writing their pages.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

// An INSERT and its index entry cost ten times as much as this. The layout is SQLite's "Database
// File Format", which has stayed the same since version 3.0.
namespace footfall::engine {

// An SQLite file that no connection has open, and that has no auto-vacuum and pages of at most
// 32 KiB. Failures throw std::system_error.
class PageFile {
 public:
  explicit PageFile(std::filesystem::path path);
  ~PageFile();
  PageFile(const PageFile&) = delete;
  PageFile& operator=(const PageFile&) = delete;

  [[nodiscard]] std::size_t page_size() const { return page_size_; }
  // Some builds of SQLite reserve the last bytes of each page.
  [[nodiscard]] std::size_t usable_size() const { return usable_size_; }

  // Pages count from 1. Returns the new one's number.
  std::uint32_t append(std::span<const std::uint8_t> page);
  void replace(std::uint32_t number, std::span<const std::uint8_t> page);

  // Enters the new size in the header. SQLite may then open the file again.
  void close();

 private:
  void write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes);
  [[noreturn]] void fail(int code) const;

  std::filesystem::path path_;
  int descriptor_;
  std::size_t page_size_ = 0;
  std::size_t usable_size_ = 0;
  std::uint32_t pages_ = 0;
};

// Builds one table or index from the leaves up, holding only the last page of each level.
class BtreeWriter {
 public:
  enum class Kind { kTable, kIndex };

  // `root` is the `rootpage` in sqlite_master. The file must outlive the writer.
  BtreeWriter(PageFile& file, Kind kind, std::uint32_t root)
      : file_(&file), kind_(kind), root_(root) {}

  // For a table, in rising order of `rowid`. The integers are its first columns, and none is
  // negative. A record may have eight columns.
  void add_row(std::uint64_t rowid, std::span<const std::uint64_t> integers,
               std::span<const double> reals);
  // For an index, in rising order: the indexed columns, and then the rowid.
  void add_key(std::span<const std::uint64_t> integers);

  // Writes what is left. Until then, the tree seems empty.
  void finish();

 private:
  struct Page {
    std::vector<std::uint8_t> bytes;
    std::size_t header = 0;  // its size; the cells' offsets follow it
    std::size_t cells = 0;
    std::size_t top = 0;       // the last cell's offset, as they fill the page from its end
    std::size_t last_end = 0;  // where that cell ends
  };

  void add_cell(std::size_t level, std::span<const std::uint8_t> cell);
  void turn_page(std::size_t level);
  // Returns the whole page, with its header.
  std::span<const std::uint8_t> seal(std::size_t level, std::uint32_t last_child);

  PageFile* file_;
  Kind kind_;
  std::uint32_t root_;
  std::vector<Page> levels_;  // from the leaves up
  std::uint64_t last_rowid_ = 0;
};

}  // namespace footfall::engine
