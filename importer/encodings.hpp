#pragma once

#include <string>
#include <string_view>

namespace footfall::importer {

struct Recoded {
  std::string text;       // as far as the first byte that the encoding does not have
  bool is_whole = false;  // false too for an encoding that is unknown
};

// The encodings go by iconv's names.
Recoded recode(std::string_view bytes, const std::string& from, const char* to = "UTF-8");

// In lower case, whatever the alphabet.
std::string fold_case(std::string_view text);

}  // namespace footfall::importer
