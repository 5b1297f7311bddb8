#pragma once

#include "engine/scene/reading/field.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

// Reads the tables [simulation] and [model].
Settings read_settings(const Field& root, std::vector<std::string>& warnings);

// Whether the name is that of a retired parameter.
bool warn_if_retired(const Field& field, std::string_view name, std::vector<std::string>& warnings);

float read_parameter(const Field& field, const ParameterInfo& info);
Routing read_routing(const Field& field);
SteeringModel read_model(const Field& field);

}  // namespace footfall::engine
