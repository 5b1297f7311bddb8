#pragma once

#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {

// The points on a floor in the file that a field names. With `are_people` they count to the
// scene's.
GivenPositions read_positions_file(const Field& file, int floor, SceneDraft& draft,
                                   bool are_people);

// Where people start on a floor, from a list of [x, y] or [x, y, t].
GivenPositions read_positions_list(const Field& list, int floor, SceneDraft& draft);

}  // namespace footfall::engine
