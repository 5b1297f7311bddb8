#pragma once

#include "importer/parts.hpp"

namespace footfall::importer {

inline constexpr std::size_t kMostPreviewedStoreys = 16;

// A PNG with a panel for each storey: its parts, numbered, and its zones, on axes in metres.
std::string draw_preview(const Plan& plan, const std::vector<Part>& parts,
                         const std::vector<Zone>& suggestions);

}  // namespace footfall::importer
