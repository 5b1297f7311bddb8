// Reads rooms, and makes a crowd of the people of each.
#include <algorithm>
#include <map>
#include <set>

#include "engine/geometry/area.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

// Floor by floor, since one at a time would take long where a floor has thousands.
std::vector<Area> ground_in_rooms(std::span<const Room> rooms, const SceneDraft& draft) {
  std::map<int, std::vector<std::size_t>> by_floor;
  for (std::size_t room = 0; room < rooms.size(); ++room) {
    by_floor[rooms[room].zone.floor].push_back(room);
  }
  std::vector<Area> grounds(rooms.size());
  for (const auto& [floor, own] : by_floor) {
    std::vector<Area> drawn;
    drawn.reserve(own.size());
    for (const std::size_t room : own) drawn.push_back(rooms[room].zone.area);
    std::vector<Area> parts = intersect_each(drawn, draft.floor(floor).walkable);
    for (std::size_t i = 0; i < own.size(); ++i) grounds[own[i]] = std::move(parts[i]);
  }
  return grounds;
}

Crowd read_occupants(const Field& entry, const Field& size, Area ground, SceneDraft& draft) {
  Crowd crowd = read_members(entry, draft);
  crowd.is_of_room = true;
  if (size.value().key == "positions") {
    crowd.start = read_positions(size, crowd.floor, draft);
  } else {
    crowd.start = read_scatter(size, std::move(ground), crowd, draft);
  }
  return crowd;
}

}  // namespace

void read_rooms(const Field& root, SceneDraft& draft) {
  const Words sizes{"load", "count", "density", "positions"};
  const std::vector<Field> entries = root.entries("room", with_member_keys(sizes));
  Scene& scene = draft.scene();
  for (const Field& entry : entries) {
    const int floor = draft.floor_of(entry);
    scene.rooms.push_back(
        {{entry.name(), floor, draft.read_area(entry.require("area", kAreaExample), floor)}});
  }
  std::vector<Area> grounds = ground_in_rooms(scene.rooms, draft);
  std::set<std::string> crowd_names;
  for (const Crowd& crowd : scene.crowds) crowd_names.insert(crowd.name);

  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Field& entry = entries[index];
    Room& room = scene.rooms[index];
    draft.require_ground(entry.require("area", {}), grounds[index], room.zone.floor, "room");
    room.walkable_area = square_metres(grounds[index]);
    if (std::ranges::none_of(sizes, [&](std::string_view key) { return !!entry.find(key); })) {
      // A pattern in --set may give a crowd's keys to empty rooms too. They must still be sound.
      if (!scene.exits.empty()) read_members(entry, draft);
      continue;
    }
    if (crowd_names.contains(entry.name())) {
      entry.fail("a crowd has this name already; rename one of the two");
    }
    scene.crowds.push_back(
        read_occupants(entry, entry.require_one_of(sizes), std::move(grounds[index]), draft));
    room.people = static_cast<std::int64_t>(headcount(scene.crowds.back()));
  }
}

}  // namespace footfall::engine
