#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/geometry/edge_index.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

// Moves positions that lie on the floor's outline, or a few centimetres outside it as recorded
// heads do, to just inside. Throws InputError for one further out. `floor` describes it in
// messages.
void settle_positions(GivenPositions& positions, const EdgeIndex& outline, std::string_view floor,
                      std::vector<std::string>& warnings);

}  // namespace footfall::engine
