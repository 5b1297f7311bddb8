#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/simulation/outcome.hpp"

namespace footfall::engine {

inline constexpr double kRemainingSquare = 5;  // metres

// Those who are still inside, for one reason, in one square of one floor.
struct RemainingGroup {
  std::size_t first_person = 0;  // an index; their outcome gives the floor, place and reason
  std::int64_t count = 0;
};

// Largest first.
std::vector<RemainingGroup> group_remaining(std::span<const PersonOutcome> people);

std::string_view status_name(Status status);

}  // namespace footfall::engine
