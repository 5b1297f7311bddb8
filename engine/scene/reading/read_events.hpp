#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/scene/reading/scene_draft.hpp"

namespace footfall::engine {

// The keys of an event that do something, in the order in which they take effect.
const Words& event_actions();

// Both throw InputError.

// An event for each time at which each [[event]] entry happens, with no changes yet.
std::vector<Event> schedule_events(std::span<const std::shared_ptr<const Value>> entries,
                                   SceneDraft& draft);

// Puts the events in order, reads each against the scene of its time, and leaves the draft as they
// would leave the scene.
void read_changes(std::vector<Event>& events, SceneDraft& draft);

}  // namespace footfall::engine
