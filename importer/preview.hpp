// The picture by which a user checks an import.
#pragma once

#include "importer/parts.hpp"

namespace footfall::importer {

inline constexpr std::size_t kMostPreviewedStoreys = 16;

// A PNG with a panel for each floor, on axes in metres. A landing is on the panel of the floor
// below.
std::string draw_preview(const Plan& plan, const Parts& parts,
                         const std::vector<Zone>& suggestions);

}  // namespace footfall::importer
