// Writes a checkpoint's container, and checks and reads it.
#include "engine/base/section_file.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <system_error>
#include <utility>
#include <vector>

#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

static_assert(std::endian::native == std::endian::little, "checkpoints are little-endian");

using FileMark = std::array<char, 8>;
constexpr FileMark kOpeningMark{'F', 'O', 'O', 'T', 'F', 'A', 'L', 'L'};
constexpr FileMark kClosingMark{'C', 'H', 'E', 'C', 'K', 'S', 'U', 'M'};
// Each is a mark and a word: the format, or the checksum.
constexpr std::uint64_t kEndBytes = sizeof(FileMark) + sizeof(std::uint32_t);

struct SectionHead {
  std::uint32_t name_size;
  std::uint32_t element_size;
  std::uint64_t count;
};

constexpr std::size_t kLongestSectionName = 128;
constexpr std::size_t kMostSections = 1 << 16;
constexpr std::uint64_t kCheckedAtOnce = 1 << 18;

constexpr std::string_view kStartAgain =
    "Put back a sound copy, or delete it and start the run again";

template <typename T>
std::span<const std::byte> bytes_in(const T& value) {
  return std::as_bytes(std::span(&value, 1));
}

}  // namespace

std::uint32_t add_to_checksum(std::uint32_t checksum, std::span<const std::byte> bytes) {
  if (bytes.empty()) return checksum;  // zlib starts afresh when given null
  return static_cast<std::uint32_t>(
      crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

SectionWriter::SectionWriter(const std::filesystem::path& file) : output_(file) {
  write(bytes_in(kOpeningMark));
  write(bytes_in(kCheckpointFormat));
}

void SectionWriter::begin(std::string_view name, std::size_t element_size, std::size_t count) {
  write(bytes_in(SectionHead{static_cast<std::uint32_t>(name.size()),
                             static_cast<std::uint32_t>(element_size), count}));
  write(std::as_bytes(std::span(name)));
}

void SectionWriter::write(std::span<const std::byte> bytes) {
  checksum_ = add_to_checksum(checksum_, bytes);
  output_.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void SectionWriter::close() {
  write(bytes_in(kClosingMark));
  const std::uint32_t checksum = checksum_;
  write(bytes_in(checksum));
  output_.close();
}

template <typename T>
T SectionReader::read_plain() {
  T value{};
  read(std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

SectionReader::SectionReader(std::filesystem::path file) : file_(std::move(file)) {
  if (std::error_code ignored; !is_regular_file(file_, ignored)) {
    refuse("it is not a file", kStartAgain);
  }
  input_.open(file_, std::ios::binary | std::ios::ate);
  if (!input_) {
    refuse(fmt::format("cannot read it: {}", std::generic_category().message(errno)),
           "Check its permissions");
  }
  const auto size = static_cast<std::uint64_t>(input_.tellg());
  check_format(size);
  check_sum(size);
  list_sections(size - kEndBytes);
}

void SectionReader::check_format(std::uint64_t size) {
  if (size < 2 * kEndBytes) refuse_as_damaged("it is cut short");
  input_.seekg(0);
  if (read_plain<FileMark>() != kOpeningMark) refuse("it is not a checkpoint", kStartAgain);
  format_ = read_plain<std::uint32_t>();
  if (format_ > kCheckpointFormat) {
    refuse(fmt::format("it has format {}, and this version reads up to format {}", format_,
                       kCheckpointFormat),
           "Use a later Footfall or, if none wrote it, a sound copy");
  }
}

void SectionReader::check_sum(std::uint64_t size) {
  input_.seekg(static_cast<std::streamoff>(size - kEndBytes));
  if (read_plain<FileMark>() != kClosingMark) refuse_as_damaged("its end is missing");
  const auto stated = read_plain<std::uint32_t>();

  input_.seekg(0);
  std::vector<std::byte> piece;
  std::uint32_t checksum = 0;
  for (std::uint64_t left = size - sizeof stated; left > 0; left -= piece.size()) {
    piece.resize(std::min(left, kCheckedAtOnce));
    read(piece);
    checksum = add_to_checksum(checksum, piece);
  }
  if (checksum != stated) refuse_as_damaged("its checksum is wrong");
}

void SectionReader::list_sections(std::uint64_t end) {
  for (std::uint64_t at = kEndBytes; at < end;) {
    if (end - at < sizeof(SectionHead) || sections_.size() == kMostSections) {
      refuse_as_damaged("its sections do not add up");
    }
    input_.seekg(static_cast<std::streamoff>(at));
    const auto head = read_plain<SectionHead>();
    at += sizeof head + head.name_size;
    if (head.name_size > kLongestSectionName || at > end || head.element_size == 0 ||
        head.count > (end - at) / head.element_size) {
      refuse_as_damaged("a section is larger than the file");
    }
    std::string name(head.name_size, ' ');
    read(std::as_writable_bytes(std::span(name)));
    if (!sections_.emplace(std::move(name), Section{at, head.element_size, head.count}).second) {
      refuse_as_damaged("two sections have one name");
    }
    at += head.count * head.element_size;
  }
}

std::size_t SectionReader::seek(const std::string& name, std::size_t element_size) {
  const auto found = sections_.find(name);
  if (found == sections_.end() || found->second.element_size != element_size) refuse_section(name);
  input_.seekg(static_cast<std::streamoff>(found->second.offset));
  return found->second.count;
}

void SectionReader::read(std::span<std::byte> bytes) {
  if (!input_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    refuse_as_damaged("it cannot be read to its end");
  }
}

void SectionReader::refuse(std::string_view problem, std::string_view remedy) const {
  throw InputError(fmt::format("cannot resume from {}: {}. {}.", file_.string(), problem, remedy));
}

void SectionReader::refuse_as_damaged(std::string_view sign) const {
  refuse(fmt::format("it is damaged, as {}", sign), kStartAgain);
}

void SectionReader::refuse_section(std::string_view name) const {
  refuse(fmt::format("its section \"{}\" does not fit this scene", name),
         "Use the Footfall that wrote it, or delete it and start the run again");
}

}  // namespace footfall::engine
