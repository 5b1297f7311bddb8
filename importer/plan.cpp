// Names and adds a plan's contents, and checks them against a scene's limits.
#include "importer/plan.hpp"

#include <array>

#include "engine/base/words.hpp"
#include "engine/geometry/area.hpp"
#include "engine/geometry/wkt.hpp"
#include "engine/scene/flight_shape.hpp"
#include "engine/scene/limits.hpp"
#include "importer/drawing.hpp"
#include "importer/notes.hpp"

namespace footfall::importer {

std::string_view word_for(Use use) {
  constexpr std::array<std::string_view, 7> kWords{"exit",    "waypoint", "crowd", "source",
                                                   "terrain", "measure",  "room"};
  return kWords[static_cast<std::size_t>(use)];
}

std::string load_key(double load) { return fmt::format("load = {}", load); }

engine::EdgeIndex Storey::outline_of_building() const {
  return engine::EdgeIndex(filled_union(walls, ground));
}

bool Zone::holds_people() const {
  if (use != Use::kRoom) return use == Use::kCrowd || use == Use::kSource;
  return std::ranges::any_of(keys, [](std::string_view line) {
    return is_one_of(line.substr(0, line.find_first_of(" =")), "load count density");
  });
}

Area Stair::footprint() const {
  return canonical(engine::FlightShape{lower.edge, upper.edge, is_curved}.footprint());
}

Zone Staircase::as_exit() const {
  return {Use::kExit,
          name,
          storeys.front(),
          rounded(strip(foot, -0.5, 0), 100),
          {fmt::format("width = {:.2f}", width)}};
}

std::string Plan::new_name(std::string_view wanted) {
  const std::string stem(engine::trim(engine::excerpt(wanted, 100)));
  const auto [known, is_new] = copies_.try_emplace(engine::lower_case(stem), 1);
  std::string name = stem;
  for (bool is_free = is_new; !is_free;) {
    name = fmt::format("{}-{}", stem, ++known->second);
    is_free = copies_.try_emplace(engine::lower_case(name), 1).second;
  }
  return name;
}

Zone& Plan::add(Use use, std::size_t storey, Area area, std::string_view wanted) {
  return zones.emplace_back(new_zone(use, storey, std::move(area), wanted));
}

Zone Plan::new_zone(Use use, std::size_t storey, Area area, std::string_view wanted) {
  const bool is_named = !engine::trim(engine::excerpt(wanted)).empty();
  const std::size_t number = ++added_[use];
  std::string name =
      new_name(is_named ? std::string(wanted) : fmt::format("{}-{}", word_for(use), number));
  return {use, std::move(name), storey, std::move(area)};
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

std::size_t Plan::count_floors() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      storeys, [](const Storey& storey) { return !storey.is_landing && !storey.ground.empty(); }));
}

std::vector<Area> Plan::level_grounds() const {
  std::vector<std::vector<Area>> flights(storeys.size());
  for (const Stair& stair : stairs) {
    for (const Stair::End& end : {stair.lower, stair.upper})
      flights[end.storey].push_back(stair.footprint());
  }
  for (const Staircase& stair : staircases) {
    if (stair.storeys.size() == 1) continue;
    for (const std::size_t storey : stair.storeys) flights[storey].push_back(stair.area);
  }
  std::vector<Area> grounds;
  grounds.reserve(storeys.size());
  for (std::size_t i = 0; i < storeys.size(); ++i) {
    grounds.push_back(subtract(storeys[i].ground, combine(flights[i])));
  }
  return grounds;
}

std::string Plan::place(std::size_t storey, Point point) const {
  return point_text(point) + (storeys.size() > 1 ? " on " + storeys[storey].name : "");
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
