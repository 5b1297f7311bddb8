// Reads rooms, and makes a crowd of the people of each.
#include <algorithm>
#include <set>

#include "engine/geometry/area.hpp"
#include "engine/scene/reading/read_entries.hpp"

namespace footfall::engine {
namespace {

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
  std::vector<Zone> zones;
  for (const Field& entry : entries) {
    const int floor = draft.floor_of(entry);
    zones.push_back(
        {entry.name(), floor, draft.read_area(entry.require("area", kAreaExample), floor)});
  }
  std::vector<Area> grounds = draft.clip_to_floors(zones);
  std::set<std::string> crowd_names;
  for (const Crowd& crowd : scene.crowds) crowd_names.insert(crowd.name);

  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Field& entry = entries[index];
    Room& room = scene.rooms.emplace_back(Room{std::move(zones[index])});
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
