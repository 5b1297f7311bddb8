#pragma once

#include <span>
#include <vector>

#include "engine/navigation/fields/flow_reader.hpp"

namespace footfall::engine {

// Among the refined tiles of a field, those whose costs may be too low in the `later` navigation:
// where nodes or seeds have changed, and wherever the field leads through such a tile. Costs that
// are only too high need no search, as solving these tiles again lowers them.
std::vector<int> stale_tiles(const Navigation& earlier, const Navigation& later, int field,
                             std::span<const int> refined, FlowReader& flows);

}  // namespace footfall::engine
