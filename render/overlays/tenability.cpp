// The overlays of visibility and temperature, in bands on either side of their limits.
#include <fmt/core.h>

#include <limits>

#include "render/drawing/air.hpp"
#include "render/overlays/overlay.hpp"

namespace footfall::render {
namespace {

// The first two are within the limit.
constexpr Colour kSlightBand = rgb(0x3a6496);
constexpr Colour kNearBand = rgb(0xd9c06f);
constexpr Colour kPassedBand = rgb(0xe8703f);
constexpr Colour kSevereBand = rgb(0x9e1f35);

// Cooler air is left bare (C).
constexpr float kWarm = 30;

void draw_bands(const OverlayInput& input, const ColourScale& bands,
                const std::function<float(const engine::AirSample&)>& quantity, Drawing& drawing) {
  for (const int surface : input.storey.surfaces) {
    Raster raster = sample_air_over(input.frame, surface, input.box, input.pixel, quantity);
    if (raster.values.empty()) continue;
    raster.scale = bands;
    raster.opacity = 0.85F;
    drawing.rasters.push_back(std::move(raster));
  }
}

void draw_visibility(const OverlayInput& input, Drawing& drawing) {
  const engine::AirView& air = input.frame.air;
  const float clear = engine::kClearVisibility;
  const float limit = std::min(static_cast<float>(air.limits.visibility), clear);
  const float poor = 0.3F * limit;
  const float fair = 0.5F * (limit + clear);
  const ColourScale bands{
      {{0, kSevereBand}, {poor, kPassedBand}, {limit, kNearBand}, {fair, kSlightBand}, {clear, 0}},
      true};
  // It goes on to twice that of clear air, or the outer edge would follow the squares.
  const auto visibility = [&](const engine::AirSample& it) {
    return 2 * visibility_in(2 * it.extinction, air.limits);
  };
  draw_bands(input, bands, visibility, drawing);
  drawing.legend = {.title = "Visibility, m",
                    .keys = {{kSlightBand, fmt::format("{:.3g} to {:g}", fair, clear)},
                             {kNearBand, fmt::format("{:.3g} to {:.3g}", limit, fair)},
                             {kPassedBand, fmt::format("{:.3g} to {:.3g}", poor, limit)},
                             {kSevereBand, fmt::format("under {:.3g}", poor)}},
                    .note = fmt::format("The limit is {:g}", air.limits.visibility)};
}

void draw_temperature(const OverlayInput& input, Drawing& drawing) {
  const auto limit = static_cast<float>(input.frame.air.limits.temperature);
  const float warm = std::min(kWarm, 0.75F * limit);
  const float hot = 0.5F * (warm + limit);
  const float severe = 2 * limit;
  const ColourScale bands{
      {{0, 0}, {warm, kSlightBand}, {hot, kNearBand}, {limit, kPassedBand}, {severe, kSevereBand}},
      true};
  const auto temperature = [](const engine::AirSample& it) {
    return it.temperature.value_or(std::numeric_limits<float>::quiet_NaN());
  };
  draw_bands(input, bands, temperature, drawing);
  drawing.legend = {.title = "Temperature, °C",
                    .keys = {{kSlightBand, fmt::format("{:.0f} to {:.0f}", warm, hot)},
                             {kNearBand, fmt::format("{:.0f} to {:.0f}", hot, limit)},
                             {kPassedBand, fmt::format("{:.0f} to {:.0f}", limit, severe)},
                             {kSevereBand, fmt::format("over {:.0f}", severe)}},
                    .note = fmt::format("The limit is {:g}", limit)};
}

}  // namespace

Overlay visibility_overlay() {
  return {.name = "visibility",
          .title = "Visibility",
          .meaning = "How far people can see through the smoke",
          .needs = Needs::kSmoke,
          .covers_floor = true,
          .draw = draw_visibility};
}

Overlay temperature_overlay() {
  return {.name = "temperature",
          .title = "Temperature",
          .meaning = "Of the air that people breathe",
          .needs = Needs::kHeat,
          .covers_floor = true,
          .draw = draw_temperature};
}

}  // namespace footfall::render
