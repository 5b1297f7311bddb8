// Writes out the floors that one entry stands for, and the entries that they copy.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/scene/reading/document.hpp"

namespace footfall::engine {

// The keys of a floor that expansion replaces.
inline constexpr auto kRepeatKeys =
    std::to_array<std::string_view>({"storeys", "storey_height", "copy"});

bool repeats_floors(const Value& document);

// Leaves a document that says the same without kRepeatKeys. Throws InputError.
void expand_floors(Value& document, const std::string& file);

}  // namespace footfall::engine
