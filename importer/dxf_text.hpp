#pragma once

#include <string>
#include <string_view>

// How a DXF spells its text.
namespace footfall::importer {

// UTF-8, from the encoding that the file declares.
std::string decode_dxf(std::string bytes, std::string_view file);

// With the letters that \U+015A and \M+18AE9 stand for.
std::string unescaped(std::string_view text);

// The lines of an MTEXT, without its fonts, colours and braces.
std::string without_formatting(std::string_view text);

}  // namespace footfall::importer
