// How the user is looking at the run: the camera, the floor, the overlays and the panels.
#pragma once

#include "render/playback/snapshot.hpp"

namespace footfall::render {

enum class Tab { kView, kModel, kExits, kEvents, kPath };

struct ViewState {
  // Acts on what has changed since that snapshot.
  void follow_changes(const Snapshot& before);

  [[nodiscard]] bool can_show(const Overlay& overlay) const;
  [[nodiscard]] bool can_show(Colouring colouring) const;
  void toggle(const Overlay& overlay);
  void shift_floor(int storeys);
  void next_colouring();
  void zoom(double factor, Point pixel);
  void pan(Point pixels);
  void orbit(Point pixels);

  const std::shared_ptr<const Snapshot>& now;
  ViewSettings& settings;  // what is asked for, which `now` may not show yet
  Camera camera{};
  bool fits_plan = true;  // until the user moves the camera
  Colouring colouring_before_overlays = Colouring::kSpeed;
  bool shows_panels = true;
  Tab tab = Tab::kView;
  int listed_floor = -1;              // to which the list of floors last scrolled
  std::optional<int> pointed_exit{};  // in the list, and so stressed in the plot
};

}  // namespace footfall::render
