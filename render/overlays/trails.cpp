// The overlay of where people have lately walked.
#include <fmt/core.h>

#include "render/overlays/overlay.hpp"

namespace footfall::render {
namespace {

constexpr Colour kTrail = rgb(0x5cc8ff);
constexpr std::size_t kMostTrails = 2500;

void draw_trails(const OverlayInput& input, Drawing& drawing) {
  const std::vector<Point>& origins = input.frame.origins;
  const Box near = input.box.grown(Tracks::kSeconds);  // about as far as people walk in that time
  std::vector<const engine::Instance*> in_view;
  for (const engine::Instance& instance : input.frame.instances) {
    if (instance.radius > 0 && input.storey.shows(instance.floor) &&
        holds(near, origins[instance.floor] + Point{instance.x, instance.y})) {
      in_view.push_back(&instance);
    }
  }
  // With a power of two, those who have trails mostly keep them as the number in view changes.
  std::size_t stride = 1;
  while (in_view.size() > stride * kMostTrails) stride *= 2;

  for (const engine::Instance* instance : in_view) {
    if (instance->person % stride != 0) continue;
    Point later = origins[instance->floor] + Point{instance->x, instance->y};
    input.tracks.trace_back(instance->person, [&](int surface, Point offset, double time) {
      if (!input.storey.shows(surface)) return false;
      const auto age = static_cast<float>((input.frame.time - time) / Tracks::kSeconds);
      const Point earlier = origins[surface] + offset;
      if (length(later - earlier) < 2 * input.pixel) return true;
      drawing.line(later, earlier, faded(kTrail, 0.7F * std::clamp(1 - age, 0.1F, 1.0F)), 1.25F);
      later = earlier;
      return true;
    });
  }
  drawing.legend = {.title = "Trails",
                    .keys = {{kTrail, fmt::format("The last {:g} s", Tracks::kSeconds)}},
                    .note = stride > 1 ? fmt::format("One person in {}", stride) : ""};
}

}  // namespace

Overlay trails_overlay() {
  return {.name = "trails",
          .title = "Trails",
          .meaning = "Where people have lately walked",
          .needs = Needs::kTracks,
          .covers_floor = false,
          .draw = draw_trails};
}

}  // namespace footfall::render
