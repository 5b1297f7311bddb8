#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Both throw InputError, with a message that starts with the file's name.
namespace footfall::engine {

// UTF-8 with `\n` line ends and ordinary spaces, from UTF-8, UTF-16 or Windows-1252 with any line
// ends, with or without a byte order mark.
std::string decode_text(std::string bytes, std::string_view file);

// The decoded contents of a regular file of at most `largest` bytes.
std::string read_text_file(const std::filesystem::path& file, std::uintmax_t largest);

}  // namespace footfall::engine
