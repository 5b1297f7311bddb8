#pragma once

#include "engine/scene/scene_draft.hpp"

namespace footfall::engine {

// The points on a floor in the file that a field names. With `are_people` they count to the
// scene's.
GivenPositions read_positions_file(const Field& file, int floor, SceneDraft& draft,
                                   bool are_people);

}  // namespace footfall::engine
