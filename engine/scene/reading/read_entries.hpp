#pragma once

#include "engine/scene/reading/field.hpp"
#include "engine/scene/reading/scene_draft.hpp"

// Each adds one of a scene's lists to the draft, and may refer to the lists above it here.
namespace footfall::engine {

void read_floors(const Field& root, SceneDraft& draft);
void read_flights(const Field& root, SceneDraft& draft);
void read_terrains(const Field& root, SceneDraft& draft);
void read_exits(const Field& root, SceneDraft& draft);
void read_measures(const Field& root, SceneDraft& draft);
void read_zones(const Field& root, SceneDraft& draft);
void read_doors(const Field& root, SceneDraft& draft);
void read_lifts(const Field& root, SceneDraft& draft);
void read_waypoints(const Field& root, SceneDraft& draft);
void read_hazards(const Field& root, SceneDraft& draft);
void read_crowds(const Field& root, SceneDraft& draft);
void read_sources(const Field& root, SceneDraft& draft);

}  // namespace footfall::engine
