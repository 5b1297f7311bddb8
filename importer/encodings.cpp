#include "importer/encodings.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstdint>
#include <cstring>
#include <cwctype>

#include "engine/scene/words.hpp"

namespace footfall::importer {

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

std::string fold_case(std::string_view text) {
  static const locale_t kUnicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  if (kUnicode == nullptr || std::ranges::all_of(text, is_ascii)) return engine::lower_case(text);
  Recoded wide = recode(text, "UTF-8", "WCHAR_T");
  if (!wide.is_whole) return engine::lower_case(text);
  for (std::size_t at = 0; at < wide.text.size(); at += sizeof(wint_t)) {
    wint_t letter = 0;
    std::memcpy(&letter, &wide.text[at], sizeof letter);
    // By way of the capital, as Greek has two small sigmas.
    letter = towlower_l(towupper_l(letter, kUnicode), kUnicode);
    std::memcpy(&wide.text[at], &letter, sizeof letter);
  }
  return recode(wide.text, "WCHAR_T").text;
}

}  // namespace footfall::importer
