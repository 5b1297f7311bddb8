#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/simulation/scenario.hpp"

namespace footfall::engine {

// What can be told before a run about why it will not do what its scene asks.
struct Readiness {
  std::int64_t cut_off = 0;  // people who never have a way out
  std::int64_t late = 0;     // people who are due after max_time
  bool has_blind_line = false;
  std::vector<std::string> warnings;
};

Readiness readiness_of(const Scene& scene, const std::shared_ptr<const Model>& model,
                       std::span<const Person> people, const Cues& cues);

}  // namespace footfall::engine
