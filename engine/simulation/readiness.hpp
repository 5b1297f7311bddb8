// Whether a scene is ready to run.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/simulation/scenario.hpp"

namespace footfall::engine {

// What can be told before a run about why it will not do what its scene asks.
struct Readiness {
  std::int64_t cut_off = 0;           // people who never have a way out
  std::vector<std::string> warnings;  // none for a scene that is ready
};

// Where the people of the `first` model stand once the walls of a later one have moved them aside.
std::vector<Point> starts_in(const Model& later, const Model& first,
                             std::span<const Person> people);

Readiness readiness_of(const Scene& scene, const std::shared_ptr<const Model>& model,
                       std::span<const Person> people, const PendingEvents& pending_events);

}  // namespace footfall::engine
