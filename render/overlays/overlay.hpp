// What an overlay is, and what it may read.
#pragma once

#include <span>
#include <string_view>

#include "engine/run/session/inspection.hpp"
#include "render/drawing/building.hpp"
#include "render/overlays/density_map.hpp"
#include "render/overlays/tracks.hpp"

namespace footfall::render {

// What an overlay is made from, and so when it must be made again.
enum class Needs {
  kPlan,        // frame.scene
  kPeople,      // also frame.instances and the density
  kTracks,      // also where people have lately been
  kSimulation,  // the fields and the graph, which a replay lacks
  kSmoke,       // frame.air, as the next; not every scene has these
  kHeat,
};

struct OverlayInput {
  const engine::Frame& frame;
  const engine::Simulation* simulation;
  const DensityMap& density;
  const Tracks& tracks;
  const Storey& storey;
  int field;
  Box box;       // the part of the plan that is in view
  double pixel;  // in metres
};

// To add one, define `Overlay NAME_overlay()` in NAME.cpp, and list it in overlay.cpp.
// The window, its shortcuts and `footfall render --overlay` all go by that list.
struct Overlay {
  std::string_view name;
  std::string_view title;
  std::string_view meaning;
  Needs needs;
  bool covers_floor;  // only one such is shown at a time
  // Runs on the simulation's thread.
  void (*draw)(const OverlayInput& input, Drawing& drawing);
};

inline bool is_of_air(const Overlay& overlay) {
  return overlay.needs == Needs::kSmoke || overlay.needs == Needs::kHeat;
}

// Whether it would show a quantity that no fire or hazard gives.
inline bool lacks_air(const Overlay& overlay, const engine::AirView& air) {
  return is_of_air(overlay) &&
         !(overlay.needs == Needs::kSmoke ? air.has_smoke : air.has_temperature);
}

// In the order of the window's list.
std::span<const Overlay> all_overlays();

// The field on each surface in view, with samples about that far apart.
std::vector<engine::FieldSample> sample_fields(const OverlayInput& input, double pixels_apart);

}  // namespace footfall::render
