// What the user has chosen to see, and what is drawn for it.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "engine/base/wall_time.hpp"
#include "engine/run/session/inspection.hpp"
#include "render/playback/bodies.hpp"

namespace footfall::render {

using Clock = std::chrono::steady_clock;
using engine::seconds_since;

struct Overlay;

// What the user has chosen to see.
struct ViewSettings {
  int floor = 0;  // any surface stands for its storey
  bool is_stacked = false;
  Point low;  // m; the corners of the view
  Point high;
  double pixel = 1;  // metres per pixel of an ordinary display
  Colouring colouring = Colouring::kSpeed;
  std::vector<const Overlay*> overlays;
  int field = 0;
  std::optional<std::uint32_t> person;
  bool takes_device_instances = false;

  void look_through(const Camera& camera, float display_scale) {
    low = camera.visible().low;
    high = camera.visible().high;
    pixel = display_scale / camera.pixels_per_metre();
  }
  friend bool operator==(const ViewSettings&, const ViewSettings&) = default;
};

// All that a picture shows. Parts that have not changed keep their pointers.
struct Visuals {
  std::shared_ptr<const Bodies> bodies;
  std::shared_ptr<const Building> building;
  std::vector<std::int64_t> head_counts;       // for each storey
  std::shared_ptr<const engine::Fates> fates;  // null unless engine::has_fates

  // A plan has the first three, and the stacked view the fourth.
  std::shared_ptr<const Drawing> ground;
  std::vector<std::shared_ptr<const Drawing>> overlays;
  std::shared_ptr<const Drawing> fixtures;
  std::vector<std::shared_ptr<const Drawing>> storeys;

  // Each of these may be null.
  std::shared_ptr<const Drawing> smoke;
  std::shared_ptr<const Drawing> overcome;
  std::shared_ptr<const Drawing> lifts;
  std::shared_ptr<const Drawing> routes;  // of the chosen person
  // The window adds these three, from the path tool.
  std::shared_ptr<const Drawing> search;
  std::shared_ptr<const Drawing> path;
  bool dims_people = false;

  std::optional<engine::PersonReport> person;
  std::optional<std::size_t> person_instance;  // among the bodies, if they are in view

  [[nodiscard]] const Storey& storey() const { return building->storey_of(bodies->floor); }
};

}  // namespace footfall::render
