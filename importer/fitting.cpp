// Fits zones, doors and rooms to the ground.
#include "importer/fitting.hpp"

namespace footfall::importer {
namespace {

constexpr double kStepsPerMetre = 10'000;
constexpr double kZoneReach = 0.3;
constexpr double kLeastStandingRoom = 0.01;  // m2, for a body's centre

// Widens a zone that has no room for a person. Returns whether it can then be used.
bool fit_to_ground(Zone& zone, const TiledArea& ground, const Plan& plan, Notes& notes) {
  if (!zone.positions.empty()) return true;
  if (zone.area.empty()) {
    notes.warn("Skipped {}, which has no area.", zone.name);
    return false;
  }
  const std::string place = plan.place(zone.storey, middle(bounds(zone.area)));
  const auto has_ground = [&](const Area& area) {
    const Area covered = ground.within(area);
    if (zone.use == Use::kExit || zone.use == Use::kRoom || covered.empty()) {
      return square_metres(covered) > 1e-3;
    }
    const Area near = ground.within(rectangle(bounds(covered).grown(1)));
    return square_metres(intersect(covered, grow(near, -kBodyRadius))) > kLeastStandingRoom;
  };
  zone.area = rounded(zone.area, kStepsPerMetre);
  if (has_ground(zone.area)) return true;
  // A wider room would reach into its neighbours.
  if (zone.use != Use::kRoom) {
    zone.area = rounded(offset(zone.area, kZoneReach), kStepsPerMetre);
    if (has_ground(zone.area)) {
      notes.warn("Widened {} at {} by {} m, as nobody could have stood in it.", zone.name, place,
                 kZoneReach);
      return true;
    }
  }
  notes.warn("Skipped {} at {}, which lies off the floor.", zone.name, place);
  return false;
}

std::vector<TiledArea> tile_each(std::vector<Area> areas) {
  std::vector<TiledArea> tiled;
  tiled.reserve(areas.size());
  for (Area& area : areas) tiled.emplace_back(std::move(area));
  return tiled;
}

void fit_zones(Plan& plan, const std::vector<TiledArea>& grounds, Notes& notes) {
  std::set<std::string> dropped;
  for (Zone& zone : plan.zones) {
    if (!fit_to_ground(zone, grounds[zone.storey], plan, notes)) dropped.insert(zone.name);
  }
  const auto is_dropped = [&](const std::string& name) { return dropped.contains(name); };
  std::erase_if(plan.zones, [&](const Zone& zone) { return is_dropped(zone.name); });
  for (Zone& zone : plan.zones) {
    if (std::erase_if(zone.via, is_dropped) + std::erase_if(zone.exits, is_dropped) == 0) continue;
    notes.warn("The journey of {} has lost a skipped area.", zone.name);
  }
}

void fit_doors(Plan& plan, const std::vector<TiledArea>& grounds, Notes& notes) {
  for (Door& door : plan.doors) {
    door.line = {rounded(door.line.a, kStepsPerMetre), rounded(door.line.b, kStepsPerMetre)};
  }
  std::erase_if(plan.doors, [&](const Door& door) {
    const auto has_ground = [&](double from, double to) {
      return !grounds[door.storey].within(strip(door.line, from, to)).empty();
    };
    if (length(door.line) > 0 && has_ground(0.01, 0.05) && has_ground(-0.05, -0.01)) return false;
    notes.warn("Skipped the door {} at {}, which does not have ground on both sides.", door.name,
               plan.place(door.storey, middle_of(door.line)));
    return true;
  });
}

// Where in a room a body's centre can be.
struct StandingRoom {
  double reached = 0;  // m2 with a way out
  WayOut way_out = WayOut::kNone;
  std::vector<Area> cut_off;
};

StandingRoom standing_room_in(const Zone& room, const Parts& parts) {
  StandingRoom found;
  for (const std::size_t number : parts.near(room.storey, bounds(room.area))) {
    Area own = parts[number].core.within(room.area);
    if (own.empty()) continue;
    if (parts[number].way_out == WayOut::kNone) {
      found.cut_off.push_back(std::move(own));
    } else {
      found.reached += square_metres(own);
      found.way_out = std::max(found.way_out, parts[number].way_out);
    }
  }
  return found;
}

// A run refuses to start anyone behind furniture or a shut door.
void leave_out(const Area& cut_off, Zone& room, const Plan& plan, Notes& notes) {
  room.area = rounded(subtract(room.area, offset(simplified(cut_off, 0.01), 0.03)), kStepsPerMetre);
  const double size = square_metres(grow(cut_off, kBodyRadius));
  const std::string place = plan.place(room.storey, interior_point(cut_off));
  if (size < 2) {
    notes.record("Left a nook at {} out of the room {}.", place, room.name);
  } else {
    notes.warn("Left {:.1f} m2 at {} out of the room {}, as it has no way out.", size, place,
               room.name);
  }
}

}  // namespace

void snap_and_fit(Plan& plan, Notes& notes) {
  double vertices = 0;
  std::vector<Area> grounds;
  grounds.reserve(plan.storeys.size());
  for (Storey& storey : plan.storeys) {
    storey.ground = rounded(storey.ground, kStepsPerMetre);
    vertices += static_cast<double>(corners_in(storey.ground));
    grounds.push_back(storey.ground);
  }
  require_vertices(vertices);
  fit_zones(plan, tile_each(plan.level_grounds()), notes);
  fit_doors(plan, tile_each(std::move(grounds)), notes);
}

std::optional<std::string> fit_rooms(Plan& plan, const Parts& parts, Notes& notes) {
  const std::size_t rooms = plan.count(Use::kRoom);
  const bool has_exits = std::ranges::any_of(
      parts.listed(), [](const Part& part) { return part.way_out != WayOut::kNone; });
  std::map<WayOut, std::size_t> tally;
  for (Zone& room : plan.zones) {
    if (room.use != Use::kRoom) continue;
    const StandingRoom found = standing_room_in(room, parts);
    const Area cut_off = combine(found.cut_off);
    if (found.reached > kLeastStandingRoom) {
      ++tally[found.way_out];
      if (!cut_off.empty()) leave_out(cut_off, room, plan, notes);
      continue;
    }
    const bool has_space = square_metres(cut_off) > kLeastStandingRoom;
    if (has_space && !has_exits) continue;
    notes.warn("The room {} at {} has no {}{}.", room.name,
               plan.place(room.storey, interior_point(room.area)),
               has_space ? "way out" : "space for a person",
               room.holds_people() ? ", so it was left empty" : "");
    if (room.holds_people()) room.keys.clear();
  }
  if (rooms == 0) return std::nullopt;
  const std::size_t unconfirmed = tally[WayOut::kOnceConfirmed];
  return fmt::format("{} of {} a way out{}", tally[WayOut::kAsWritten] + unconfirmed,
                     rooms == 1 ? "1 room has" : fmt::format("{} rooms have", rooms),
                     unconfirmed > 0 ? ", by the exits and stairs proposed" : "");
}

}  // namespace footfall::importer
