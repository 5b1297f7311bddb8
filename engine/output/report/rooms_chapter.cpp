// When each room cleared.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/csv.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/page.hpp"

namespace footfall::report {
namespace {

void write_rooms_csv(const std::filesystem::path& file, std::span<const RoomReport> rooms) {
  engine::CsvWriter csv(file, "room,floor,area,people,clearance_time");
  for (const RoomReport& room : rooms) {
    csv.text(engine::CsvText(room.name)).text(engine::CsvText(room.floor));
    csv.decimal(room.area).integer(room.people);
    (room.clearance_time ? csv.decimal(*room.clearance_time) : csv.blank()).end_row();
  }
  csv.close();
}

Markup clearance_cell(const RoomReport& room) {
  if (!room.clearance_time) return badge(Tone::kBad, "Never cleared");
  return *room.clearance_time > 0 ? fixed(*room.clearance_time) : "Nobody seen";
}

}  // namespace

void add_rooms_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run) {
  write_rooms_csv(folder / kRoomsCsv, run.rooms);
  if (run.rooms.empty()) return;

  std::vector<RoomReport> rooms(run.rooms.begin(), run.rooms.end());
  std::ranges::stable_sort(rooms, std::greater(), [](const RoomReport& room) {
    return room.clearance_time.value_or(HUGE_VAL);
  });
  rooms.resize(std::min(rooms.size(), kMostTableRows));
  Table table{
      {{"Room"}, {"Floor"}, {"Walkable (m²)", true}, {"People", true}, {"Clear by (s)", true}}};
  for (const RoomReport& room : rooms) {
    table.rows.push_back({shortened(room.name), shortened(room.floor), fixed(room.area),
                          with_commas(room.people), clearance_cell(room)});
  }
  page.chapter("Rooms", "run-rooms");
  page.small_print(
      fmt::format("A room is clear once the last person has left it, whether they started there "
                  "or passed through. Rooms are looked at every {:g} s, so a time is up to that "
                  "much late, and a quicker passage may be missed. The last to clear is first.{} "
                  "Numbers: ",
                  run.observer.interval(),
                  run.scene.focus.empty() ? "" : " People out of focus are not seen.") +
      code(kRoomsCsv) + ".");
  page.table(table);
  note_omissions(page, kMostTableRows, run.rooms.size(), "rooms", kRoomsCsv);
}

}  // namespace footfall::report
