// Names and adds a plan's contents, and checks them against a scene's limits.
#include "importer/plan.hpp"

#include <array>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/limits.hpp"
#include "importer/notes.hpp"

namespace footfall::importer {

std::string_view word_for(Use use) {
  constexpr std::array<std::string_view, 6> kWords{"exit",   "waypoint", "crowd",
                                                   "source", "terrain",  "measure"};
  return kWords[static_cast<std::size_t>(use)];
}

Area Stair::footprint() const {
  return canonical(Area{{{lower.edge.a, lower.edge.b, upper.edge.a, upper.edge.b}}});
}

std::string Plan::new_name(std::string_view wanted) {
  std::string stem(engine::trim(engine::excerpt(wanted, 100)));
  std::ranges::replace(stem, '.', '_');
  std::string name = stem;
  for (int copy = 2; !names_.insert(engine::lower_case(name)).second; ++copy) {
    name = fmt::format("{}-{}", stem, copy);
  }
  return name;
}

Zone& Plan::add(Use use, std::size_t storey, Area area, std::string_view wanted) {
  const bool is_named = !engine::trim(engine::excerpt(wanted)).empty();
  std::string name = new_name(is_named ? std::string(wanted)
                                       : fmt::format("{}-{}", word_for(use), count(use) + 1));
  return zones.emplace_back(Zone{use, std::move(name), storey, std::move(area)});
}

Storey& Plan::add_level(double level) {
  if (storeys.size() == engine::kMostFloors) {
    reject("it has more levels than the limit of {} floors. Export fewer.", engine::kMostFloors);
  }
  return storeys.emplace_back(
      Storey{new_name(fmt::format("level{}", level + 0.0)), level * kStoreyHeight + 0.0});
}

std::size_t Plan::count(Use use) const {
  return static_cast<std::size_t>(std::ranges::count(zones, use, &Zone::use));
}

void require_extent(const Box& box, std::string_view remedy) {
  if (!(extent(box) <= engine::kWidestScene)) {
    reject("it is {:.4g} km across, past the limit of {} km. {}", extent(box) / 1000,
           engine::kWidestScene / 1000, remedy);
  }
  if (std::max({-box.low.x, -box.low.y, box.high.x, box.high.y}) > engine::kLargestCoordinate) {
    reject("it lies past the limit of {:.0f} m from the origin. Move it nearer.",
           engine::kLargestCoordinate);
  }
}

void require_vertices(double count) {
  if (count <= static_cast<double>(engine::kMostVertices)) return;
  reject("it has more than the limit of {} vertices. Export only the layers and the part needed.",
         engine::kMostVertices);
}

}  // namespace footfall::importer
