// Moves the camera, and changes the floor, the overlays and the colouring.
#include "render/window/view_state.hpp"

#include "render/overlays/overlay.hpp"

namespace footfall::render {

void ViewState::follow_changes(const Snapshot& before) {
  if (now->loads != before.loads) {
    settings.person.reset();
    if (!can_show(settings.colouring)) next_colouring();
  }
  if (now->is_stacked() != before.is_stacked()) {
    camera.set_angle(now->is_stacked() ? stacked_angle(*now->visuals.building) : Angle());
    fits_plan = true;
  }
  if (now->path == before.path) return;
  settings.is_stacked = false;
  settings.floor = settings.field = 0;
  listed_floor = -1;
  fits_plan = true;
}

bool ViewState::can_show(const Overlay& overlay) const {
  return !settings.is_stacked && (now->is_live() || overlay.needs != Needs::kSimulation) &&
         !(now->is_loaded() && lacks_air(overlay, now->frame().air));
}

bool ViewState::can_show(Colouring colouring) const {
  return !now->is_loaded() || can_colour(colouring, now->frame(), now->is_live());
}

// Two sets of colours at once are hard to read, so people turn plain while overlays are on.
void ViewState::toggle(const Overlay& overlay) {
  if (std::erase(settings.overlays, &overlay) > 0) {
    if (settings.overlays.empty() && settings.colouring == Colouring::kPlain) {
      settings.colouring = colouring_before_overlays;
    }
    return;
  }
  if (!can_show(overlay)) return;
  if (settings.overlays.empty()) {
    colouring_before_overlays = std::exchange(settings.colouring, Colouring::kPlain);
  }
  std::erase_if(settings.overlays,
                [&](const Overlay* other) { return overlay.covers_floor && other->covers_floor; });
  settings.overlays.push_back(&overlay);
}

// From the floor last asked for, so that quick presses all count.
void ViewState::shift_floor(int storeys) {
  if (!now->is_loaded()) return;
  const Building& building = *now->visuals.building;
  const int asked = settings.floor;
  const int index =
      building.storey_indices[asked < std::ssize(building.storey_indices) ? asked : now->floor()] +
      storeys;
  if (index < 0 || index >= std::ssize(building.storeys)) return;
  settings.floor = building.storeys[index].floor;
}

void ViewState::next_colouring() {
  Colouring& colouring = settings.colouring;
  colouring = kColourings[(static_cast<std::size_t>(colouring) + 1) % kColourings.size()].colouring;
  if (!can_show(colouring)) next_colouring();
}

void ViewState::zoom(double factor, Point pixel) {
  fits_plan = false;
  camera.zoom(factor, pixel);
}

void ViewState::pan(Point pixels) {
  fits_plan = false;
  camera.pan(pixels);
}

void ViewState::orbit(Point pixels) {
  constexpr double kAnglePerPixel = 0.3 * kDegree;
  fits_plan = false;
  Angle angle = camera.angle();
  angle.turn -= pixels.x * kAnglePerPixel;
  angle.tilt += pixels.y * kAnglePerPixel;
  camera.set_angle(angle);
}

}  // namespace footfall::render
