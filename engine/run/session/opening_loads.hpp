#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/simulation/simulation.hpp"

namespace footfall::engine {

// By opening: how many people's shortest ways lead through it, as in a hand calculation. A large
// crowd is sampled, and people with goals of their own are left out.
std::vector<double> opening_loads(const std::shared_ptr<const Model>& model,
                                  std::span<const Person> people);

}  // namespace footfall::engine
