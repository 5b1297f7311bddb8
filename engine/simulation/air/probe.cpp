// Samples a model's air at the host's own points.
#include "engine/simulation/air/probe.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/simulation/air/air_model.hpp"
#include "engine/simulation/model.hpp"
#include "kernels/backends.hpp"
#include "kernels/stages/air_samples.hpp"

namespace footfall::engine {
namespace {

// Between the looks at each point (s). The time of passing a limit is interpolated.
constexpr double kSampleInterval = 1;

struct Spot {
  NodeRef at;
  kernels::Vec2 point;
};

std::vector<Spot> locate(const TileGrid& grid, std::span<const FloorPoint> points) {
  std::vector<Spot> spots;
  spots.reserve(points.size());
  for (const auto& [floor, point] : points) {
    const Point local = point - grid.origins[floor];
    spots.push_back({grid.node_at(floor, local), to_vec2(local)});
  }
  return spots;
}

AirSample sample(const AirModel& model, const kernels::Air& air, const Spot& spot) {
  AirSample found;
  if (spot.at.tile == kNone) return found;
  found.extinction = extinction_at(air, spot.at.tile, spot.at.node, spot.point);
  if (!model.has_gases && !model.has_temperature) return found;
  const kernels::Breath breath = breath_at(air, spot.at.tile, spot.at.node, spot.point);
  found.fed_rate = breath.fed_rate;
  if (breath.temperature > 0) found.temperature = breath.temperature - kernels::kZeroCelsius;
  return found;
}

bool is_covered(const kernels::Air& air, const Spot& spot) {
  bool has_any = air.first_plane == nullptr;
  if (spot.at.tile == kNone) return has_any;
  sample_fires(air, spot.at.tile, spot.point, kernels::kExtinction, kernels::kFormaldehyde,
               [&](kernels::Quantity /*quantity*/, float /*value*/) { has_any = true; });
  return has_any;
}

// The air at one point up to the last look.
struct Watch {
  AirSample last;
  double fed = 0;

  // Notes the limit that is passed first in the time since then, if any is.
  void look(const AirSample& now, const Tenability& limits, double time, double elapsed,
            AvailableTime& result) {
    const auto check = [&](Limit limit, double before, double after, double most) {
      if (after <= most) return;
      const double at =
          before >= most ? time - elapsed : time - elapsed * (after - most) / (after - before);
      if (!result.time || at < *result.time) result = {at, limit, true};
    };
    check(Limit::kVisibility, last.extinction, now.extinction,
          limits.visibility_factor / std::max(limits.visibility, 1e-9));
    if (now.temperature) {
      check(Limit::kTemperature, last.temperature.value_or(*now.temperature), *now.temperature,
            limits.temperature);
    }
    const double before = std::exchange(fed, fed + 0.5 * (last.fed_rate + now.fed_rate) * elapsed);
    check(Limit::kFed, before, fed, limits.fed);
    last = now;
  }
};

}  // namespace

float visibility_in(float extinction, const Tenability& limits) {
  const auto factor = static_cast<float>(limits.visibility_factor);
  return std::min(factor / std::max(extinction, 1e-9F), kClearVisibility);
}

std::vector<AirSample> sample_air(const Model& model, std::span<const FloorPoint> points,
                                  double time) {
  std::vector<AirSample> samples(points.size());
  if (!model.air) return samples;
  const std::shared_ptr<kernels::Backend> host = kernels::make_cpu_backend();
  AirReader reader(model.air, *host);
  const kernels::Air air = reader.at(time);
  std::ranges::transform(locate(model.navigation.plan.grid, points), samples.begin(),
                         [&](const Spot& spot) { return sample(*model.air, air, spot); });
  return samples;
}

void stay_on(const Model& model, std::span<const FloorPoint> points, double from, double until,
             std::span<Dose> doses) {
  const std::vector<Spot> spots = locate(model.navigation.plan.grid, points);
  const auto is_exposed = [&](const Spot& it) {
    return it.at.tile != kNone && model.air->may_reach(it.at.tile);
  };
  if (!model.air || std::ranges::none_of(spots, is_exposed)) return;
  const std::shared_ptr<kernels::Backend> host = kernels::make_cpu_backend();
  AirReader reader(model.air, *host);
  const auto looks = static_cast<std::int64_t>(std::ceil((until - from) / kSampleInterval));
  for (std::int64_t look = 0; look < looks; ++look) {
    const double elapsed = (until - from) / static_cast<double>(looks);
    const double time = from + (static_cast<double>(look) + 0.5) * elapsed;
    const kernels::Air air = reader.at(time);
    for (std::size_t index = 0; index < spots.size(); ++index) {
      const AirSample now = sample(*model.air, air, spots[index]);
      Dose& dose = doses[index];
      dose.least_visibility =
          std::min(dose.least_visibility, visibility_in(now.extinction, model.air->limits));
      dose.highest_temperature = std::max(dose.highest_temperature, now.temperature);
      dose.fed += now.fed_rate * static_cast<float>(elapsed);
      dose.heat += kernels::heat_rate_of(now.temperature.value_or(0)) * static_cast<float>(elapsed);
      if (!dose.incapacitated_time && std::max(dose.fed, dose.heat) >= 1)
        dose.incapacitated_time = time;
    }
  }
}

std::vector<AvailableTime> available_times(const Model& model, const Tenability& limits,
                                           std::span<const FloorPoint> points, double until) {
  std::vector<AvailableTime> results(points.size());
  if (!model.air) return results;
  const std::shared_ptr<kernels::Backend> host = kernels::make_cpu_backend();
  AirReader reader(model.air, *host);
  const std::vector<Spot> spots = locate(model.navigation.plan.grid, points);
  std::vector<Watch> watches(points.size());
  std::vector<std::size_t> tenable;
  const kernels::Air start = reader.at(0);
  for (std::size_t index = 0; index < spots.size(); ++index) {
    results[index].is_covered = is_covered(start, spots[index]);
    if (spots[index].at.tile != kNone && model.air->may_reach(spots[index].at.tile))
      tenable.push_back(index);
  }
  double before = 0;
  for (std::int64_t looks = 0; !tenable.empty() && (looks == 0 || before < until); ++looks) {
    const double time = std::min(static_cast<double>(looks) * kSampleInterval, until);
    const kernels::Air air = reader.at(time);
    std::erase_if(tenable, [&](std::size_t index) {
      watches[index].look(sample(*model.air, air, spots[index]), limits, time, time - before,
                          results[index]);
      return results[index].time.has_value();
    });
    before = time;
  }
  return results;
}

}  // namespace footfall::engine
