#pragma once

#include <optional>

#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {

// Those of a crowd's or a source's entry, whose own floor is `floor`. Empty unless some weight is
// above zero.
std::optional<Behaviours> read_behaviours(const Field& entry, int floor, SceneDraft& draft);

}  // namespace footfall::engine
