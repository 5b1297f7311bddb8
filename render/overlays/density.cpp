#include <fmt/core.h>

#include <array>

#include "render/overlays/overlay.hpp"

namespace footfall::render {
namespace {

// Fruin's levels of service for walkways start at 3.25, 2.3, 1.4, 0.93 and 0.46 m2 a person.
constexpr std::array<ColourScale::Stop, 6> kLevels = {{{0, rgb(0x2f4b7c)},
                                                       {0.31F, rgb(0x4f8fc7)},
                                                       {0.43F, rgb(0xa8d3e6)},
                                                       {0.72F, rgb(0xfee090)},
                                                       {1.08F, rgb(0xf98e52)},
                                                       {2.17F, rgb(0xd7342a)}}};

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
