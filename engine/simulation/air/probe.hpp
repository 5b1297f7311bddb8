// The air of a scene's fires and hazards, as the host reads it for reports and pictures.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/scene/scene.hpp"
#include "engine/simulation/outcome.hpp"

// All throw InputError if a fire's files can no longer be read. Give them the model as the run's
// events have left it: it knows when each door held smoke back.
namespace footfall::engine {

struct Model;

struct AirSample {
  float extinction = 0;              // 1/m
  std::optional<float> temperature;  // C; none where no slice of it covers the point
  float fed_rate = 0;                // 1/s
};

// In metres, and at most that of clear air.
float visibility_in(float extinction, const Tenability& limits);

std::vector<AirSample> sample_air(const Model& model, std::span<const FloorPoint> points,
                                  double time);

// Adds to the doses of people who stand at the points from one time to another.
void stay_on(const Model& model, std::span<const FloorPoint> points, double from, double until,
             std::span<Dose> doses);

enum class Limit : std::uint8_t { kVisibility, kTemperature, kFed };

// The available safe egress time of a place.
struct AvailableTime {
  std::optional<double> time;        // s; none if it stays tenable
  Limit limit = Limit::kVisibility;  // that is passed first; the dose is of someone who stays there
  bool is_covered = true;            // false where the scene has fires and no slice of them reaches
};

// It reads each fire once up to `until`, so ask for all points at once.
std::vector<AvailableTime> available_times(const Model& model, const Tenability& limits,
                                           std::span<const FloorPoint> points, double until);

}  // namespace footfall::engine
