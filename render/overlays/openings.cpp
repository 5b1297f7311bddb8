// The overlay of openings, with their capacities and queues.
#include <fmt/core.h>

#include "render/overlays/overlay.hpp"

namespace footfall::render {
namespace {

constexpr Colour kFreeOpening = faded(palette::kOneWay, 0.8F);
constexpr Colour kBusyOpening = palette::kCaution;
// An opening is labelled once it is this many pixels wide, or a busy one a third of that.
constexpr double kLabelledPixels = 60;

void draw_openings(const OverlayInput& input, Drawing& drawing) {
  drawing.legend = {.title = "Openings",
                    .keys = {{kFreeOpening, "With room to spare"}, {kBusyOpening, "At capacity"}},
                    .note = "A queue shows its people and longest wait"};
  for (const int surface : input.storey.surfaces) {
    for (const auto& [opening, is_busy, bound, longest_wait] :
         engine::sample_openings(*input.simulation, surface, input.box)) {
      const Colour colour = is_busy ? kBusyOpening : kFreeOpening;
      drawing.line(opening.line.a, opening.line.b, colour, is_busy ? 4 : 2);
      if (bound > 0 && longest_wait >= 1) {
        drawing.label({middle_of(opening.line),
                       {0, 1},
                       fmt::format("{} · {:.0f} s", bound, longest_wait),
                       kBusyOpening});
      }
      drawing.label({middle_of(opening.line),
                     {0, -1},
                     fmt::format("{:.2f} m, {:.2f}/s", opening.width, opening.capacity),
                     colour,
                     kLabelledPixels / std::min(opening.width, 2.0) / (is_busy ? 3 : 1)});
    }
  }
}

}  // namespace

Overlay openings_overlay() {
  return {.name = "openings",
          .title = "Openings",
          .meaning = "The places that limit the flow, with their widths, capacities and queues",
          .needs = Needs::kSimulation,
          .covers_floor = false,
          .draw = draw_openings};
}

}  // namespace footfall::render
