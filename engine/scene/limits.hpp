// The limits on what a scene may hold. The manual lists these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace footfall::engine {

inline constexpr double kWidestScene = 20'000;  // m
inline constexpr std::int64_t kMostVertices = 5'000'000;
inline constexpr std::size_t kMostFloors = 2048;
inline constexpr std::size_t kMostFlights = 4096;
inline constexpr std::size_t kMostPeople = INT32_MAX;
inline constexpr int kMostEvents = 1'000'000;
inline constexpr std::size_t kMostTerrainKinds = 64;
inline constexpr std::size_t kMostSpeedFactors = 255;
inline constexpr std::uintmax_t kLargestSceneText = std::uintmax_t{256} << 20U;       // bytes
inline constexpr std::uintmax_t kLargestPositionsText = std::uintmax_t{1024} << 20U;  // bytes
inline constexpr int kDeepestSceneNesting = 32;
inline constexpr double kLongestTime = 1e9;  // s

}  // namespace footfall::engine
