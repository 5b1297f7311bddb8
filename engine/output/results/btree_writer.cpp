// Encodes SQLite's records, cells and b-tree pages, and appends them to a file.
#include "engine/output/results/btree_writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

namespace footfall::engine {
namespace {

// Offsets in the file's header.
constexpr std::size_t kPageSizeAt = 16;
constexpr std::size_t kReservedBytesAt = 20;
constexpr std::size_t kPageCountAt = 28;

// SQLite keeps its locks at this offset, and stores nothing in that page.
constexpr std::uint64_t kLockOffset = 1U << 30;
// SQLite's default limit.
constexpr std::uint32_t kMostPages = (1U << 30) - 1;

constexpr std::uint8_t kIndexPage = 0x02;
constexpr std::uint8_t kTablePage = 0x05;
constexpr std::uint8_t kLeafFlag = 0x08;
constexpr std::size_t kLeafHeader = 8;
constexpr std::size_t kInteriorHeader = 12;
constexpr std::size_t kChildSize = 4;   // a page's number, with which an interior cell starts
constexpr std::size_t kOffsetSize = 2;  // of a cell, in the list after a page's header

// A record's type for a real, and its type and size for an integer of 1 to 8 bytes.
constexpr std::uint8_t kRealType = 7;
constexpr std::array<std::uint8_t, 8> kIntegerTypes{1, 2, 3, 4, 5, 5, 6, 6};
constexpr std::array<std::uint8_t, 8> kIntegerSizes{1, 2, 3, 4, 6, 6, 8, 8};

// Room for eight columns, whose sizes therefore take one byte, and for `put_number` to overrun.
using PageCell = std::array<std::uint8_t, 112>;

// Big-endian, as all numbers in the file are.
void store(std::uint8_t* at, std::uint64_t value, std::size_t size) {
  for (std::size_t byte = 0; byte < size; ++byte) {
    at[byte] = static_cast<std::uint8_t>(value >> (8 * (size - 1 - byte)));
  }
}

std::uint32_t load(const std::uint8_t* at, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t byte = 0; byte < size; ++byte) value = value << 8U | at[byte];
  return value;
}

// Each of the next three returns the end of what it has put. This one writes eight bytes in all.
std::uint8_t* put_number(std::uint8_t* at, std::uint64_t value, std::size_t size) {
  static_assert(std::endian::native == std::endian::little);
  const std::uint64_t swapped = __builtin_bswap64(value << (64 - 8 * size));
  std::memcpy(at, &swapped, sizeof swapped);
  return at + size;
}

// For values below 2^56.
std::uint8_t* put_varint(std::uint8_t* at, std::uint64_t value) {
  for (int shift = (static_cast<int>(std::bit_width(value | 1U)) - 1) / 7 * 7; shift > 0;
       shift -= 7) {
    *at++ = static_cast<std::uint8_t>(value >> shift | 0x80U);
  }
  *at++ = static_cast<std::uint8_t>(value & 0x7FU);
  return at;
}

std::uint8_t* put_record(std::uint8_t* at, std::span<const std::uint64_t> integers,
                         std::span<const double> reals) {
  const std::size_t header = 1 + integers.size() + reals.size();
  std::uint8_t* value = at + header;
  *at++ = static_cast<std::uint8_t>(header);
  for (const std::uint64_t integer : integers) {
    // The highest bit is the sign.
    const std::size_t rank = std::bit_width(integer) / 8;
    *at++ = kIntegerTypes[rank];
    value = put_number(value, integer, kIntegerSizes[rank]);
  }
  for (const double real : reals) {
    *at++ = kRealType;
    value = put_number(value, std::bit_cast<std::uint64_t>(real), sizeof real);
  }
  return value;
}

}  // namespace

PageFile::PageFile(std::filesystem::path path)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), O_RDWR | O_CLOEXEC)) {
  if (descriptor_ < 0) fail(errno);
  std::array<std::uint8_t, kPageCountAt + 4> header{};
  const ssize_t read = ::pread(descriptor_, header.data(), header.size(), 0);
  if (read != std::ssize(header)) {
    const int code = read < 0 ? errno : EIO;
    ::close(descriptor_);
    fail(code);
  }
  page_size_ = load(&header[kPageSizeAt], 2);
  usable_size_ = page_size_ - header[kReservedBytesAt];
  pages_ = load(&header[kPageCountAt], 4);
}

PageFile::~PageFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::uint32_t PageFile::append(std::span<const std::uint8_t> page) {
  if (std::uint64_t{pages_} * page_size_ == kLockOffset) ++pages_;
  if (pages_ >= kMostPages) fail(EFBIG);
  replace(++pages_, page);
  return pages_;
}

void PageFile::replace(std::uint32_t number, std::span<const std::uint8_t> page) {
  write_at(std::uint64_t{number - 1} * page_size_, page);
}

void PageFile::close() {
  std::array<std::uint8_t, 4> count{};
  store(count.data(), pages_, count.size());
  write_at(kPageCountAt, count);
  // Network file systems report errors only now. EINVAL says that there is nothing to synchronise.
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail(errno);
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
}

void PageFile::write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t written =
        ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written >= 0) {
      bytes = bytes.subspan(written);
      offset += written;
    } else if (errno != EINTR) {
      fail(errno);
    }
  }
}

void PageFile::fail(int code) const {
  throw std::system_error(code, std::generic_category(), "cannot write " + path_.string());
}

void BtreeWriter::add_row(std::uint64_t rowid, std::span<const std::uint64_t> integers,
                          std::span<const double> reals) {
  PageCell cell;
  std::uint8_t* record = put_varint(&cell[1], rowid);
  std::uint8_t* end = put_record(record, integers, reals);
  cell[0] = static_cast<std::uint8_t>(end - record);
  add_cell(0, {cell.data(), end});
  last_rowid_ = rowid;
}

void BtreeWriter::add_key(std::span<const std::uint64_t> integers) {
  PageCell cell;
  std::uint8_t* end = put_record(&cell[1], integers, {});
  cell[0] = static_cast<std::uint8_t>(end - &cell[1]);
  add_cell(0, {cell.data(), end});
}

// A page is turned only for a cell that then starts the next, as SQLite allows no empty ones.
void BtreeWriter::add_cell(std::size_t level, std::span<const std::uint8_t> cell) {
  if (level == levels_.size()) {
    levels_.push_back({std::vector<std::uint8_t>(file_->page_size()),
                       level == 0 ? kLeafHeader : kInteriorHeader, 0, file_->usable_size()});
  }
  if (const Page& page = levels_[level];
      page.header + (page.cells + 1) * kOffsetSize + cell.size() > page.top) {
    turn_page(level);
  }
  Page& page = levels_[level];
  page.last_end = page.top;
  page.top -= cell.size();
  std::ranges::copy(cell, &page.bytes[page.top]);
  store(&page.bytes[page.header + page.cells++ * kOffsetSize], page.top, kOffsetSize);
}

// Writes a full page, and enters it in its parent with the key that ends it. A table's leaf keeps
// all its rows. Any other page gives up its last cell for that key, and keeps only the cell's
// child.
void BtreeWriter::turn_page(std::size_t level) {
  Page& page = levels_[level];
  PageCell divider;
  std::uint8_t* end = &divider[kChildSize];
  std::uint32_t last_child = 0;
  if (level == 0 && kind_ == Kind::kTable) {
    end = put_varint(end, last_rowid_);
  } else {
    const std::uint8_t* key = &page.bytes[page.top];
    if (level > 0) last_child = load(std::exchange(key, key + kChildSize), kChildSize);
    end = std::copy(key, std::as_const(page.bytes).data() + page.last_end, end);
    page.top = page.last_end;
    --page.cells;
  }
  store(divider.data(), file_->append(seal(level, last_child)), kChildSize);
  page.cells = 0;
  page.top = file_->usable_size();
  add_cell(level + 1, {divider.data(), end});
}

std::span<const std::uint8_t> BtreeWriter::seal(std::size_t level, std::uint32_t last_child) {
  Page& page = levels_[level];
  std::uint8_t* bytes = page.bytes.data();
  std::fill(bytes + page.header + page.cells * kOffsetSize, bytes + page.top, 0);
  // The fields between these count free blocks, and stay zero.
  bytes[0] = (kind_ == Kind::kTable ? kTablePage : kIndexPage) | (level == 0 ? kLeafFlag : 0);
  store(bytes + 3, page.cells, 2);
  store(bytes + 5, page.top, 2);
  if (level > 0) store(bytes + kLeafHeader, last_child, kChildSize);
  return page.bytes;
}

void BtreeWriter::finish() {
  if (levels_.empty()) return;
  std::uint32_t child = 0;
  for (std::size_t level = 0; level + 1 < levels_.size(); ++level) {
    child = file_->append(seal(level, child));
  }
  file_->replace(root_, seal(levels_.size() - 1, child));
  levels_.clear();
}

}  // namespace footfall::engine
