#include "footfall/version.hpp"

namespace footfall {

std::string_view version() { return FOOTFALL_VERSION; }

}  // namespace footfall
