#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/run/doctor/backend_choice.hpp"
#include "footfall/run.hpp"
#include "kernels/backends.hpp"

namespace footfall::engine {

// Throws InputError where the choice is CUDA and that cannot run here.
void require_available(Backend choice);

// Calls `start` with the chosen back end, and again with the CPU if `auto` finds the GPU too small.
// Returns why `auto` took the CPU, if it did.
std::optional<CpuFallback> start_on(
    Backend choice, const std::function<void(std::shared_ptr<kernels::Backend>)>& start);

// Throws as `require_available` does.
std::shared_ptr<kernels::Backend> backend_for_paths(Backend choice);

}  // namespace footfall::engine
