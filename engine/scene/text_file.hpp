#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Both throw InputError, with a message that starts with the file's name.
namespace footfall::engine {

// UTF-8 with `\n` line ends and ordinary spaces, from UTF-8, or from UTF-16 with a byte order
// mark. Any line ends will do.
std::string decode_text(std::string bytes, std::string_view file);

// The decoded contents of a regular file of at most `largest` bytes.
std::string read_text_file(const std::filesystem::path& file, std::uintmax_t largest);

}  // namespace footfall::engine
