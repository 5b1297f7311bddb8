#pragma once

#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {

// The keys that a crowd and a source share, after those given.
Words with_member_keys(Words own);

// Who the people of a crowd or a source are and where they go: all but its `start`.
Crowd read_members(const Field& entry, SceneDraft& draft);

}  // namespace footfall::engine
