// Rooms and their people, from a model's spaces or else from its walls and doors.
#include "importer/ifc/building.hpp"

namespace footfall::importer::ifc {
namespace {

constexpr double kSmallestUnnamedRoom = 4;  // m2
constexpr double kDensestLoad = 0.2;        // m2 a person

struct Space {
  const Element* element = nullptr;
  Area area;
  Box box;
  double size = 0;  // m2
};

// By level. A space belongs to the one on which it has the most floor.
std::vector<std::vector<Space>> place_spaces(const Model& model, const Building& building,
                                             Notes& notes) {
  std::vector<std::vector<Area>> flights(building.levels.size());
  for (const Stair& stair : building.plan.stairs) {
    flights[stair.lower.storey].push_back(stair.footprint());
    flights[stair.upper.storey].push_back(stair.footprint());
  }
  std::vector<Area> floors;
  for (const Level& level : building.levels) {
    flights[floors.size()] = {combine(flights[floors.size()])};
    floors.push_back(subtract(level.ground, flights[floors.size()][0]));
  }
  std::vector<std::vector<Space>> spaces(building.levels.size());
  for (const Element* element : model.all(Kind::kSpace)) {
    const Area area = outline_of_space(*element);
    if (area.empty()) continue;
    const Box box = bounds(area);
    std::optional<std::size_t> best;
    double most = 0.05;
    bool is_stair = false;
    for (const std::size_t level : levels_near(building.levels, element->mesh.bottom, 1)) {
      is_stair = is_stair || share_within(area, flights[level][0]) > 0.5;
      const double floor = square_metres(intersect(area, floors[level]));
      if (floor <= most) continue;
      best = level;
      most = floor;
    }
    if (is_stair && most < 1) {
      notes.note("Made no room of the space {}, which a stair fills.", element->title());
    } else if (best) {
      spaces[*best].push_back({element, area, box, square_metres(area)});
    } else {
      notes.warn("Left out the space {}, which has no floor with headroom.", element->title());
    }
  }
  return spaces;
}

// Whether others fill it, as rooms do a flat or a copy its original. People would count twice.
bool is_made_of_others(const Space& space, const std::vector<Space>& spaces) {
  std::vector<Area> parts;
  for (const Space& other : spaces) {
    const bool is_smaller =
        std::abs(other.size - space.size) < 1e-3 ? &other < &space : other.size < space.size;
    if (is_smaller && overlap(other.box.grown(-0.1), space.box)) parts.push_back(other.area);
  }
  return !parts.empty() && square_metres(intersect(space.area, unite(parts))) > 0.6 * space.size;
}

// A line of TOML, if the model says how many people a space holds.
std::optional<std::string> stated_occupancy(const Space& space, Notes& notes) {
  const Element& element = *space.element;
  if (!element.count && !element.load) return std::nullopt;
  const double people = element.count ? *element.count : space.size / *element.load;
  if (!(people >= 0 && people <= std::ceil(space.size / kDensestLoad))) {
    notes.warn("Gave {} the default load, as its {:.4g} people do not fit in {:.1f} m2.",
               element.title(), people, space.size);
    return std::nullopt;
  }
  return element.count ? fmt::format("count = {:.0f}", std::ceil(people))
                       : fmt::format("load = {:.6g}", *element.load);
}

}  // namespace

void add_rooms(const Model& model, const std::vector<Area>& rooms, Building& building,
               Notes& notes) {
  const std::string default_load = load_key(kDefaultLoad);
  const std::vector<std::vector<Space>> spaces = place_spaces(model, building, notes);
  std::size_t stated = 0;
  std::size_t assumed = 0;
  std::size_t unnamed = 0;
  for (std::size_t level = 0; level < rooms.size(); ++level) {
    std::vector<Area> named;
    for (const Space& space : spaces[level]) {
      const auto occupancy = stated_occupancy(space, notes);
      if (!occupancy && is_made_of_others(space, spaces[level])) {
        notes.note("Left out the space {}, which other spaces fill.", space.element->title());
        continue;
      }
      named.push_back(space.area);
      Zone& room = building.plan.add(Use::kRoom, level, space.area, space.element->name);
      if (!occupancy && space.element->is_external) continue;
      room.keys = {occupancy.value_or(default_load)};
      ++(occupancy ? stated : assumed);
    }
    if (building.levels[level].is_landing) continue;

    const Area in_spaces = combine(named);
    const Area links = offset(combine(building.links[level]), 0.01);
    const engine::EdgeIndex indoors(building.levels[level].indoors);
    const std::string storey = storey_name(model, building.levels[level].z);
    std::size_t number = 0;
    for (const Polygon& polygon : rooms[level]) {
      const Area area{polygon};
      const Box box = bounds(area);
      if (square_metres(area) < kSmallestUnnamedRoom || !indoors.encloses(interior_point(area))) {
        continue;
      }
      // What nothing leads to is a shaft or a loft, or else a room whose door has been forgotten.
      const bool is_forgotten =
          named.empty() && !links.empty() && square_metres(area) > 2 * kSmallestUnnamedRoom;
      if (!is_forgotten && !building.plan.doors.empty() && intersect(area, links).empty()) continue;
      const Area rest = subtract(area, offset(clip(in_spaces, box.grown(1)), 0.01));
      if (square_metres(rest) < square_metres(area) / 2 || grow(rest, -0.4).empty()) continue;
      building.plan
          .add(Use::kRoom, level, simplified(rest, 0.01),
               fmt::format("{} room {}", storey, ++number))
          .keys = {default_load};
      ++unnamed;
    }
  }
  if (stated > 0) notes.note("Took the occupancy of {} from the model.", counted(stated, "room"));
  if (unnamed > 0) {
    notes.note("Made {} from walls and doors, where the model has no spaces.",
               counted(unnamed, "room"));
  }
  if (assumed + unnamed > 0) {
    notes.note("The model gives no occupancy for {}, so each has a person to {} m2.",
               counted(assumed + unnamed, "room"), kDefaultLoad);
  }
}

}  // namespace footfall::importer::ifc
