// Reads an IFC model: takes the steps of building.hpp, and keeps the ground that is in use.
#include "engine/scene/limits.hpp"
#include "importer/ifc/building.hpp"
#include "importer/import.hpp"
#include "importer/layers.hpp"

namespace footfall::importer {
namespace ifc {
namespace {

// Drops roofs, foundations, ledges and the hollows of walls: what no room, door or stair is on.
void drop_unused_ground(Building& building, Notes& notes) {
  constexpr double kWorthNaming = 10;  // m2
  std::vector<std::vector<Area>> uses = building.links;
  for (const Lift& lift : building.plan.lifts) {
    for (const std::size_t level : lift.storeys) uses[level].push_back(lift.landing);
  }
  if (building.plan.zones.empty() && std::ranges::all_of(uses, &std::vector<Area>::empty)) return;
  std::vector<std::vector<const Area*>> rooms(uses.size());
  for (const Zone& zone : building.plan.zones) rooms[zone.storey].push_back(&zone.area);
  for (std::size_t number = 0; number < building.levels.size(); ++number) {
    Level& level = building.levels[number];
    const Area used = combine(uses[number]);
    const auto meets = [](const Area& one, const Area& other) {
      return square_metres(intersect(one, other)) > 1e-3;
    };
    Area linked = level.ground;
    std::erase_if(linked, [&](const Polygon& polygon) { return !meets({polygon}, used); });
    // A room that nothing leads to stays, to be named as one with no way out.
    std::vector<Area> shut_rooms;
    for (const Area* room : rooms[number]) {
      if (!contains(linked, interior_point(*room)) && share_within(*room, linked) < 0.1) {
        shut_rooms.push_back(*room);
      }
    }
    const Area shut = combine(shut_rooms);
    std::erase_if(level.ground, [&](const Polygon& polygon) {
      const Area area{polygon};
      const double size = square_metres(area);
      const bool is_sliver = size < 1 && !level.is_landing && grow(area, -0.03).empty();
      if (!is_sliver && (meets(area, used) || meets(area, shut))) return false;
      if (size < kWorthNaming || grow(area, -0.5).empty()) return true;
      const Point inside = interior_point(area);
      if (contains(level.walled, inside)) {
        notes.warn(
            "Left out {:.0f} m2 indoors round {}, {:.2f} m up, as no door or stair leads there.",
            size, point_text(inside), level.z);
      } else {
        notes.note("Left out {:.0f} m2 round {}, {:.2f} m up, which no door or stair leads to.",
                   size, point_text(inside), level.z);
      }
      return true;
    });
  }
}

// Gives the plan a storey for each level that has ground left.
Plan finish_plan(const Model& model, Building building) {
  Plan& plan = building.plan;
  std::vector<std::size_t> storey_of;
  for (const Level& level : building.levels) {
    storey_of.push_back(plan.storeys.size());
    if (level.ground.empty()) continue;
    const std::string name = storey_name(model, level.z);
    plan.storeys.push_back({.name = plan.new_name(level.is_landing ? "landing " + name : name),
                            .elevation = level.z,
                            .ground = simplified(level.ground, 0.0002),
                            .walls = level.walls,
                            .is_landing = level.is_landing});
  }
  if (plan.storeys.size() > engine::kMostFloors) {
    reject("it has {} floors and landings, past the limit of {}. Export fewer storeys.",
           plan.storeys.size(), engine::kMostFloors);
  }
  for (Zone& zone : plan.zones) zone.storey = storey_of[zone.storey];
  for (Door& door : plan.doors) door.storey = storey_of[door.storey];
  for (Stair& stair : plan.stairs) {
    for (Stair::End* end : {&stair.lower, &stair.upper}) end->storey = storey_of[end->storey];
  }
  for (Lift& lift : plan.lifts) {
    for (std::size_t& storey : lift.storeys) storey = storey_of[storey];
  }
  return std::move(plan);
}

}  // namespace

void Building::join_links() {
  for (std::size_t level = 0; level < levels.size(); ++level) {
    if (links[level].empty()) continue;
    levels[level].ground = unite(std::vector{levels[level].ground, combine(links[level])});
  }
}

std::string storey_name(const Model& model, double z) {
  const BuildingStorey* under = nullptr;
  const auto rank = [z](const BuildingStorey& storey) {
    return std::abs(z - storey.z) + (storey.z > z + kHighestStep ? 1e6 : 0);
  };
  for (const BuildingStorey& storey : model.storeys) {
    if (!storey.name.empty() && (under == nullptr || rank(storey) < rank(*under))) under = &storey;
  }
  if (under == nullptr) return fmt::format("level {:+.2f}", z);
  if (std::abs(z - under->z) <= kHighestStep) return under->name;
  return fmt::format("{} {:+.2f}", under->name, z - under->z);
}

}  // namespace ifc

Plan read_ifc(const Request& request, Notes& notes) {
  requested_roles({}, request);
  const ifc::Model model = ifc::mesh_model(request.plan, request.scale.value_or(1), notes);
  Box box;
  for (const ifc::Element& element : model.elements) {
    box.add(element.mesh.box.low);
    box.add(element.mesh.box.high);
  }
  if (model.elements.empty()) reject("it has no building elements with a shape. Export them too.");
  require_extent(box, "Remove what lies far from the building, or give --scale.");

  const ifc::Stairs stairs = ifc::find_stairs(model, notes);
  ifc::Building building;
  building.levels = ifc::find_levels(model, stairs.landings, notes);
  if (building.levels.empty()) {
    reject("it has no slab or space to walk on. Export the architect's model, with its spaces.");
  }
  building.links.resize(building.levels.size());
  std::vector<ifc::Doorway> doorways = shut_doorways(model, building, notes);
  find_indoors(model, building);
  add_lifts(model, doorways, building, notes);
  const std::vector<Area> rooms = open_doorways(model, doorways, stairs.flights, building, notes);
  add_flights(stairs.flights, model, building, notes);
  add_rooms(model, rooms, building, notes);
  ifc::drop_unused_ground(building, notes);
  return ifc::finish_plan(model, std::move(building));
}

}  // namespace footfall::importer
