#include "engine/scene/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <vector>

#include "engine/scene/memory.hpp"
#include "engine/scene/words.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;

constexpr char32_t kByteOrderMark = 0xFEFF;
constexpr char32_t kEndOfFileMark = 0x1A;  // left by DOS tools

// The bytes from 0x80 to 0x9F; the others are their own code points.
constexpr std::array<char16_t, 32> kWindows1252{
    0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};

[[noreturn]] void fail(std::string_view file, std::string_view problem) {
  throw InputError(fmt::format("{}: {}", excerpt(file, 1000), problem));
}

char32_t byte_at(std::string_view bytes, std::size_t at) {
  return static_cast<unsigned char>(bytes[at]);
}

// Collects code points as UTF-8, leaving out what editors add unseen.
class CleanText {
 public:
  explicit CleanText(std::size_t capacity) { text_.reserve(capacity); }

  void add(char32_t code) {
    const bool ends_crlf = code == '\n' && after_return_;
    after_return_ = code == '\r';
    if (ends_crlf || code == kByteOrderMark || code == kEndOfFileMark || code == 0x200B) return;
    if (code == '\r') code = '\n';
    if (code == 0xA0 || code == 0x2009 || code == 0x202F) code = ' ';
    if (code < 0x80) {
      text_ += static_cast<char>(code);
      return;
    }
    unsigned following = 1;
    if (code >= 0x800) following = code < 0x10000 ? 2 : 3;
    text_ += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
    while (following-- > 0) text_ += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3FU));
  }

  std::string take() { return std::move(text_); }

 private:
  std::string text_;
  bool after_return_ = false;
};

// Moves past a well-formed UTF-8 sequence, if one starts there.
std::optional<char32_t> take_utf8(std::string_view bytes, std::size_t& at) {
  constexpr std::array<char32_t, 4> kLeast{0, 0x80, 0x800, 0x10000};
  const char32_t lead = byte_at(bytes, at);
  if (lead < 0xC2 || lead > 0xF4) return std::nullopt;
  unsigned following = 1;
  if (lead >= 0xE0) following = lead < 0xF0 ? 2 : 3;
  if (at + following >= bytes.size()) return std::nullopt;
  char32_t code = lead & (0x3FU >> following);
  for (unsigned i = 1; i <= following; ++i) {
    if ((byte_at(bytes, at + i) & 0xC0U) != 0x80) return std::nullopt;
    code = (code << 6U) | (byte_at(bytes, at + i) & 0x3FU);
  }
  if (code < kLeast[following] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) {
    return std::nullopt;
  }
  at += following + 1;
  return code;
}

// Deciding character by character also reads a file that was edited in both encodings.
std::string from_utf8_or_windows_1252(std::string_view bytes) {
  CleanText text(bytes.size());
  for (std::size_t at = 0; at < bytes.size();) {
    if (const auto code = take_utf8(bytes, at)) {
      text.add(*code);
    } else {
      const char32_t byte = byte_at(bytes, at++);
      text.add(byte >= 0x80 && byte < 0xA0 ? kWindows1252[byte - 0x80] : byte);
    }
  }
  return text.take();
}

std::string from_utf16(std::string_view bytes, std::size_t high_byte) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    return (byte_at(bytes, at + high_byte) << 8U) | byte_at(bytes, at + 1 - high_byte);
  };
  CleanText text(bytes.size() / 2);
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00U) == 0xD800 && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
    }
    text.add((code & ~0x7FFU) == 0xD800 ? 0xFFFD : code);
  }
  return text.take();
}

// Which byte of each pair is the high one, if this is UTF-16.
std::optional<std::size_t> utf16_high_byte(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return 1;
  if (bytes.starts_with("\xFE\xFF")) return 0;
  if (bytes.size() < 4) return std::nullopt;
  for (const std::size_t high : {0U, 1U}) {
    if (bytes[high] == 0 && bytes[high + 2] == 0 && bytes[1 - high] != 0) return high;
  }
  return std::nullopt;
}

bool is_clean_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; });
}

// Names a file in the same folder that differs only a little, as in letter case.
std::string remedy_for_missing(const fs::path& file) {
  constexpr std::size_t kMostCompared = 2000;
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(file.has_parent_path() ? file.parent_path() : ".", error), end;
       !error && entry != end && names.size() < kMostCompared; entry.increment(error)) {
    if (lower_case(entry->path().extension().string()) == lower_case(file.extension().string())) {
      names.push_back(entry->path().filename().string());
    }
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  const auto found = nearest_word(file.filename().string(), known);
  if (!found || *found == file.filename().string()) return "check its name and folder";
  return fmt::format("did you mean {}?", in_quotes(*found));
}

}  // namespace

std::string decode_text(std::string bytes, std::string_view file) {
  if (is_clean_ascii(bytes)) return bytes;
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    fail(file, "this is a workbook or an archive, not text; save it as plain text or CSV");
  }
  const auto high_byte = utf16_high_byte(bytes);
  std::string text = high_byte ? from_utf16(bytes, *high_byte) : from_utf8_or_windows_1252(bytes);
  if (text.find('\0') != std::string::npos) {
    fail(file, "this is not a text file, as it holds zero bytes; save it as UTF-8 text");
  }
  return text;
}

std::string read_text_file(const fs::path& file, std::uintmax_t largest) {
  const std::string name = file.string();
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) {
    fail(name, "there is no such file; " + remedy_for_missing(file));
  }
  if (fs::is_directory(status)) fail(name, "this is a folder; name a file in it");
  // Checked before opening: a pipe could block for ever, and a device may never end.
  if (!error && !fs::is_regular_file(status)) {
    fail(name, "this is a device or a pipe; save the text in a regular file");
  }
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) fail(name, fmt::format("cannot be read ({}); check the path", error.message()));
  if (size > largest) {
    fail(name, fmt::format("its {} bytes are past the limit of {} MiB; simplify or split it", size,
                           largest >> 20U));
  }
  require_memory(2 * static_cast<double>(size), name + ": reading it", "simplify or split it");

  std::ifstream stream(file, std::ios::binary);
  std::string bytes(size, '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail(name, "cannot be read; check its permissions");
  }
  return decode_text(std::move(bytes), name);
}

}  // namespace footfall::engine
