#pragma once

#include "engine/scene/field.hpp"
#include "engine/scene/scene.hpp"

namespace footfall::engine {

// Reads the tables [simulation] and [model].
Settings read_settings(const Field& root);

}  // namespace footfall::engine
