#pragma once

#include <functional>
#include <string_view>

#include "engine/run/doctor/gpu_check.hpp"

namespace footfall::engine {

using LineSink = std::function<void(std::string_view)>;

// As footfall::diagnose, on the calling thread's TBB arena.
bool diagnose(const GpuCheck& check, const LineSink& say);

}  // namespace footfall::engine
