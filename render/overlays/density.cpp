#include <fmt/core.h>

#include <array>

#include "engine/scene/levels_of_service.hpp"
#include "render/overlays/overlay.hpp"

namespace footfall::render {
namespace {

constexpr float level_limit(std::size_t level) {
  return static_cast<float>(engine::kWalkwayLevels.at(level));
}

constexpr std::array<ColourScale::Stop, 6> kLevels = {{{0, rgb(0x2f4b7c)},
                                                       {level_limit(0), rgb(0x4f8fc7)},
                                                       {level_limit(1), rgb(0xa8d3e6)},
                                                       {level_limit(2), rgb(0xfee090)},
                                                       {level_limit(3), rgb(0xf98e52)},
                                                       {level_limit(4), rgb(0xd7342a)}}};

// Below this the ground is left bare.
constexpr float kEmpty = 0.05F;

void draw_density(const OverlayInput& input, Drawing& drawing) {
  Raster raster = Raster::over(input.box, std::max(3 * input.pixel, 0.125));
  for (int row = 0; row < raster.height; ++row) {
    for (int column = 0; column < raster.width; ++column) {
      raster.values.push_back(input.density.at(raster.centre(column, row)));
    }
  }
  raster.scale = {{kLevels.begin(), kLevels.end()}, true};
  raster.scale.stops.front().value = kEmpty;
  raster.scale.stops.insert(raster.scale.stops.begin(), {0, 0});
  raster.opacity = 0.9F;
  drawing.rasters.push_back(std::move(raster));

  drawing.legend.title = "Fruin level, people per m²";
  for (std::size_t i = 0; i < kLevels.size(); ++i) {
    const char letter = static_cast<char>('A' + i);
    drawing.legend.keys.push_back(
        {kLevels[i].colour, i + 1 < kLevels.size()
                                ? fmt::format("{}   up to {:.2f}", letter, kLevels[i + 1].value)
                                : fmt::format("{}   over {:.2f}", letter, kLevels[i].value)});
  }
}

}  // namespace

Overlay density_overlay() {
  return {.name = "density",
          .title = "Density",
          .meaning = "Fruin's level of service for walkways",
          .needs = Needs::kPeople,
          .covers_floor = true,
          .draw = draw_density};
}

}  // namespace footfall::render
