// Vadere's sources and pedestrians as a scene's keys, and helpers for its JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "importer/notes.hpp"
#include "importer/plan.hpp"

namespace footfall::importer {

// The member, or null where it or the object is absent.
const nlohmann::json& member(const nlohmann::json& object, const char* key);
double number_in(const nlohmann::json& object, const char* key, double otherwise);

// Gives a zone the keys that say when a Vadere source's people appear, up to `finish` seconds, and
// makes it a crowd if they are all there at the start.
void schedule_source(const nlohmann::json& source, double finish, Zone& zone, Notes& notes);

// The keys for the radius and speed in `attributesPedestrian`.
std::vector<std::string> body_keys(const nlohmann::json& pedestrian);

// The usual seconds between a distribution's events, if it has such a thing.
std::optional<double> mean_interval(const nlohmann::json& distribution);

}  // namespace footfall::importer
