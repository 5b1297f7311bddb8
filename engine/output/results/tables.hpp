#pragma once

#include <filesystem>
#include <span>

#include "engine/scene/scene.hpp"
#include "engine/simulation/outcome.hpp"

// people.csv and crossings.csv.
namespace footfall::engine {

// In the column of exits, for those who arrived at a goal of their own.
inline constexpr std::string_view kOwnGoalName = "goal";

void write_people(const std::filesystem::path& path, const Scene& scene,
                  std::span<const Member> people, std::span<const PersonOutcome> outcomes);

void write_crossings(const std::filesystem::path& path, const Scene& scene,
                     std::span<const Crossing> crossings);

}  // namespace footfall::engine
