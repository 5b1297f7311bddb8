// people.csv, crossings.csv, and the grouping of people who did not get out.

#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/simulation/outcome.hpp"

namespace footfall::engine {

// In the column of exits, for those who arrived at a goal of their own.
inline constexpr std::string_view kOwnGoalName = "goal";

void write_people(const std::filesystem::path& path, const Scene& scene,
                  std::span<const Member> people, const Outcome& outcome);

void write_crossings(const std::filesystem::path& path, const Scene& scene,
                     std::span<const Crossing> crossings);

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
