// Applies an event's changes to a scene.
#include "engine/scene/changes.hpp"

#include <array>
#include <utility>

#include "engine/geometry/area.hpp"

namespace footfall::engine {
namespace {

struct Applier {
  Scene& scene;

  // It takes the lowest number that is free.
  void add_closure(Closure closure) const {
    while (std::ranges::count(scene.closures, closure.fact, &Closure::fact) > 0) ++closure.fact;
    scene.closures.push_back(std::move(closure));
  }

  void drop_spent_closures() const {
    std::erase_if(scene.closures,
                  [](const Closure& it) { return it.openings.empty() && it.area.empty(); });
  }

  // What is closed already is no news, and people walk up to a door with a queue in any case.
  void note_closures(const Switch& change) const {
    std::vector<Switchable> news = change.openings;
    std::erase_if(news, [&](const Switchable& it) {
      return !is_open(scene, it) ||
             (it.kind == Switchable::Kind::kDoor && scene.doors[it.index].queues_when_shut);
    });
    for (const int staircase : change.whole_staircases) {
      Closure whole;
      for (const int index : scene.staircases[staircase].flights) {
        const Switchable flight{Switchable::Kind::kFlight, index};
        if (std::erase(news, flight) > 0) whole.openings.push_back(flight);
      }
      add_closure(std::move(whole));
    }
    for (const Switchable& opening : news) add_closure({{opening}, 0, {}, 0});
  }

  void operator()(const Switch& change) const {
    if (!change.is_announced) note_closures(change);
    for (Closure& closure : scene.closures) {
      std::erase_if(closure.openings, [&](const Switchable& it) {
        return change.is_announced && std::ranges::count(change.openings, it) > 0;
      });
    }
    drop_spent_closures();

    // A flight that was closed on its own stays barred at both ends.
    std::vector<int> draining;
    for (const int staircase : change.whole_staircases) {
      for (const int index : scene.staircases[staircase].flights) {
        const Flight& flight = *scene.floors[index].flight;
        if (!change.is_open && (flight.is_open || flight.is_draining)) draining.push_back(index);
      }
    }
    for (const Switchable& opening : change.openings) {
      is_open(scene, opening) = change.is_open;
      if (opening.kind != Switchable::Kind::kFlight) continue;
      scene.floors[opening.index].flight->is_draining = false;
    }
    for (const int index : draining) scene.floors[index].flight->is_draining = true;
  }

  void operator()(const Tuning& change) const {
    for (const auto& [member, value] : change.values) scene.settings.parameters.*member = value;
    scene.settings.routing = change.routing.value_or(scene.settings.routing);
    scene.settings.model = change.model.value_or(scene.settings.model);
  }

  void operator()(const Reshaping& change) const {
    if (!change.is_announced) return add_closure({{}, change.floor, change.area, 0});
    for (Closure& closure : scene.closures) {
      if (closure.floor == change.floor) closure.area = subtract(closure.area, change.area);
    }
    drop_spent_closures();

    Floor& floor = scene.floors[change.floor];
    floor.extent = extent_of(floor);
    floor.walkable = change.blocks ? subtract(floor.walkable, change.area)
                                   : unite(std::array{floor.walkable, clear_of_flights(change)});
  }

  // A flight keeps to its footprint, and its floors keep out of it.
  [[nodiscard]] Area clear_of_flights(const Reshaping& change) const {
    if (const auto& own = scene.floors[change.floor].flight)
      return intersect(change.area, shape_of(*own).footprint());
    Area area = change.area;
    for (const Floor& floor : scene.floors) {
      if (floor.flight && ends_on(*floor.flight, change.floor)) {
        area = subtract(area, shape_of(*floor.flight).footprint());
      }
    }
    return area;
  }

  void operator()(const Exit& exit) const {
    for (Crowd& crowd : scene.crowds) {
      if (crowd.takes_any_exit) crowd.exits.push_back(static_cast<int>(scene.exits.size()));
    }
    scene.exits.push_back(exit);
  }

  void operator()(const Crowd& crowd) const { scene.crowds.push_back(crowd); }
};

}  // namespace

void apply(const Change& change, Scene& scene) { std::visit(Applier{scene}, change); }

std::vector<NamedOpening> list_openings(const Scene& scene) {
  std::vector<NamedOpening> openings;
  const auto add = [&](Switchable::Kind kind, const auto& items, auto counts) {
    for (int index = 0; index < std::ssize(items); ++index) {
      if (counts(items[index])) openings.push_back({{kind, index}, items[index].name});
    }
  };
  const auto all = [](const auto& /*item*/) { return true; };
  add(Switchable::Kind::kExit, scene.exits, all);
  add(Switchable::Kind::kDoor, scene.doors, all);
  add(Switchable::Kind::kFlight, scene.floors,
      [](const Floor& it) { return it.flight.has_value(); });
  add(Switchable::Kind::kLift, scene.lifts, all);
  return openings;
}

void add_exits_and_crowds(const Event& event, Scene& scene) {
  for (const Change& change : event.changes) {
    if (std::holds_alternative<Exit>(change) || std::holds_alternative<Crowd>(change)) {
      engine::apply(change, scene);
    }
  }
}

bool wall_up_shut_gates(Scene& scene) {
  bool has_any = false;
  for (Door& door : scene.doors) {
    if (!door.is_open && std::exchange(door.queues_when_shut, false)) has_any = true;
  }
  return has_any;
}

Scene as_announced(Scene scene) {
  for (const Closure& closure : scene.closures) {
    for (const Switchable& opening : closure.openings) is_open(scene, opening) = true;
  }
  return scene;
}

const Closure* closure_of(const Scene& scene, const Switchable& opening) {
  const auto found = std::ranges::find_if(scene.closures, [&](const Closure& it) {
    return std::ranges::count(it.openings, opening) > 0;
  });
  return found != scene.closures.end() ? &*found : nullptr;
}

Box extent_of(const Floor& floor) {
  return floor.extent.low.x < floor.extent.high.x ? floor.extent : bounds(floor.walkable);
}

}  // namespace footfall::engine
