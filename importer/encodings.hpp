#pragma once

#include <string>
#include <string_view>

namespace footfall::importer {

// In lower case, whatever the alphabet.
std::string fold_case(std::string_view text);

}  // namespace footfall::importer
