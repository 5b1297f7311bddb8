// The library's version.

#pragma once

#include <string_view>

namespace footfall {

/// The library's release, as in "0.2.0".
std::string_view version();

/// The same with a digest of the engine's sources, as in "0.2.0+1f3a9c07". Equal ones give equal
/// results.
std::string_view build_version();

}  // namespace footfall
