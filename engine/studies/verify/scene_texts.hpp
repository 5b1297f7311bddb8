#pragma once

#include <string_view>

namespace footfall::engine::verification {

// What scenes/verification/NAME.toml held at build time.
std::string_view scene_text(std::string_view name);

}  // namespace footfall::engine::verification
