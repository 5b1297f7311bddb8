// Reads a user's text file as clean UTF-8.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace footfall::engine {

struct Recoded {
  std::string text;       // as far as the first byte that the encoding does not have
  bool is_whole = false;  // false too for an encoding that is unknown
};

// The encodings go by iconv's names.
Recoded recode(std::string_view bytes, const std::string& from, const char* to = "UTF-8");

// UTF-8 with `\n` line ends and ordinary spaces, from UTF-8, or from UTF-16 with a byte order
// mark. Any line ends will do. This and the next throw InputError, which starts with the file's
// name.
std::string decode_text(std::string bytes, std::string_view file);

// The decoded contents of a regular file of at most `largest` bytes.
std::string read_text_file(const std::filesystem::path& file, std::uintmax_t largest);

}  // namespace footfall::engine
