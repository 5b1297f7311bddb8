#include "importer/encodings.hpp"

#include <algorithm>
#include <clocale>
#include <cstring>
#include <cwctype>

#include "engine/base/text_file.hpp"
#include "engine/base/words.hpp"

namespace footfall::importer {

std::string fold_case(std::string_view text) {
  static const locale_t kUnicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  if (kUnicode == nullptr || std::ranges::all_of(text, is_ascii)) return engine::lower_case(text);
  engine::Recoded wide = engine::recode(text, "UTF-8", "WCHAR_T");
  if (!wide.is_whole) return engine::lower_case(text);
  for (std::size_t at = 0; at < wide.text.size(); at += sizeof(wint_t)) {
    wint_t letter = 0;
    std::memcpy(&letter, &wide.text[at], sizeof letter);
    // By way of the capital, as Greek has two small sigmas.
    letter = towlower_l(towupper_l(letter, kUnicode), kUnicode);
    std::memcpy(&wide.text[at], &letter, sizeof letter);
  }
  return engine::recode(wide.text, "WCHAR_T").text;
}

}  // namespace footfall::importer
