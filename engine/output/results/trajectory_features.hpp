#pragma once

#include <array>
#include <string_view>

// The kinds of row in `footfall_features`, which docs/results.md describes.
namespace footfall::engine {

inline constexpr std::string_view kElevationFeature = "elevation";
inline constexpr std::string_view kLowerEndFeature = "lower end";
inline constexpr std::string_view kUpperEndFeature = "upper end";
inline constexpr std::string_view kTerrainFeature = "terrain";
inline constexpr std::string_view kMeasureFeature = "measure";
inline constexpr std::string_view kWaypointFeature = "waypoint";
inline constexpr std::string_view kWaitingAreaFeature = "waiting area";
inline constexpr std::string_view kSourceFeature = "source";
inline constexpr std::string_view kFocusFeature = "focus";
inline constexpr std::string_view kDoorCapFeature = "door cap";

// The rest have this before them while they are closed.
inline constexpr std::string_view kClosedPrefix = "closed ";
inline constexpr std::string_view kExitFeature = "exit";
inline constexpr std::string_view kDoorFeature = "door";
inline constexpr std::string_view kServedDoorFeature = "served door";
inline constexpr std::string_view kLiftFeature = "lift";
// In the order of FlightKind.
inline constexpr std::array<std::string_view, 3> kFlightFeatures = {"stair", "ramp", "escalator"};

}  // namespace footfall::engine
