// Decodes text files, and says what is wrong with those that cannot be read.
#include "engine/base/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <utility>
#include <vector>

#include "engine/base/memory.hpp"
#include "engine/base/words.hpp"
#include "footfall/error.hpp"

namespace footfall::engine {
namespace {

namespace fs = std::filesystem;

// What editors and word processors add unseen, and what it stands for. 0x1A is DOS's end of file.
constexpr auto kInvisible =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\r\n", "\n"},
                                                                  {"\r", "\n"},
                                                                  {"\x1A", ""},
                                                                  {"\uFEFF", ""},
                                                                  {"\u200B", ""},
                                                                  {"\u00A0", " "},
                                                                  {"\u2009", " "},
                                                                  {"\u202F", " "}});

[[noreturn]] void fail(std::string_view file, std::string_view problem) {
  throw InputError(fmt::format("{}: {}", excerpt(file, 1000), problem));
}

bool is_plain(char c) { return (c >= ' ' && c <= '~') || c == '\n'; }

void replace_invisible(std::string& text) {
  auto out = text.begin();
  for (std::string_view rest = text; !rest.empty();) {
    const auto starts = [&](const auto& it) { return rest.starts_with(it.first); };
    const auto* unseen =
        is_plain(rest[0]) ? kInvisible.end() : std::ranges::find_if(kInvisible, starts);
    const auto [given, meant] =
        unseen != kInvisible.end() ? *unseen : std::pair(rest.substr(0, 1), rest.substr(0, 1));
    if (!meant.empty()) *out++ = meant[0];
    rest.remove_prefix(given.size());
  }
  text.erase(out, text.end());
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

Recoded recode(std::string_view bytes, const std::string& from, const char* to) {
  iconv_t converter = iconv_open(to, from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return {};
  Recoded result;
  char* input = const_cast<char*>(bytes.data());  // iconv only reads it
  std::size_t unread = bytes.size();
  for (bool goes_on = true; goes_on;) {
    std::array<char, 4096> buffer{};
    char* output = buffer.data();
    std::size_t room = buffer.size();
    // A last call with no input gives up a letter that was held back for its accent.
    result.is_whole = unread == 0;
    const std::size_t status =
        iconv(converter, result.is_whole ? nullptr : &input, &unread, &output, &room);
    goes_on = !result.is_whole && (status != static_cast<std::size_t>(-1) || errno == E2BIG);
    result.text.append(buffer.data(), output);
  }
  iconv_close(converter);
  return result;
}

std::string decode_text(std::string bytes, std::string_view file) {
  if (std::ranges::all_of(bytes, is_plain)) return bytes;
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    fail(file, "this is a workbook or an archive, not text; save it as plain text or CSV");
  }
  const bool is_marked_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  auto [text, is_whole] = recode(bytes, is_marked_utf16 ? "UTF-16" : "UTF-8");
  replace_invisible(text);
  const auto end = std::ranges::find(text, '\0');
  if (!is_whole || end != text.end()) {
    throw InputError(fmt::format("{}:{}: this is not UTF-8 text; save it as UTF-8",
                                 excerpt(file, 1000), std::count(text.begin(), end, '\n') + 1));
  }
  return std::move(text);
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
