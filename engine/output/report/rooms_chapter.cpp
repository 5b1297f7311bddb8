// When each room, floor and stair cleared.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/csv.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/margins.hpp"
#include "engine/output/report/page.hpp"

namespace footfall::report {
namespace {

void write_rooms_csv(const std::filesystem::path& file, std::span<const RoomReport> rooms) {
  engine::CsvWriter csv(file, "room,floor,area,people,clearance_time");
  for (const RoomReport& room : rooms) {
    csv.text(engine::CsvText(room.name)).text(engine::CsvText(room.floor));
    csv.decimal(room.area).integer(room.people);
    csv.decimal_or_blank(room.clearance_time).end_row();
  }
  csv.close();
}

void write_places_csv(const std::filesystem::path& file, const FinishedRun& run,
                      const std::optional<AirSurvey>& air) {
  engine::CsvWriter csv(file, fmt::format("kind,name,floor,clearance_time,{}", kMarginColumns));
  for (std::size_t index = 0; index < run.places.size(); ++index) {
    const PlaceName& place = run.places[index].name;
    const Clearance time = run.clearances[index];
    csv.plain(kind_word(place)).text(engine::CsvText(place.name));
    csv.text(engine::CsvText(place.floor));
    csv.decimal_or_blank(time);
    write_margin(csv, air ? &air->places[index] : nullptr, time);
    csv.end_row();
  }
  csv.close();
}

Markup clearance_cell(Clearance time) {
  if (!time) return badge(Tone::kBad, "Never cleared");
  return *time > 0 ? fixed(*time) : "Nobody seen";
}

void add_floors_and_stairs(Page& page, const FinishedRun& run) {
  const std::size_t first = run.rooms.size();
  if (run.places.size() - first < 2) return;
  Table table{{{"Floor or stair"}, {"Clear by (s)", true}}};
  for (std::size_t it = first; it < std::min(run.places.size(), first + kMostTableRows); ++it) {
    table.rows.push_back({place_label(run.places[it].name), clearance_cell(run.clearances[it])});
  }
  page.chapter("Floors and stairs", "run-floors");
  page.table(table);
  page.small_print("A stair includes its landings. Numbers: " + code(kPlacesCsv) + ".");
  note_omissions(page, kMostTableRows, run.places.size() - first, "floors and stairs", kPlacesCsv);
}

}  // namespace

void add_rooms_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                       const std::optional<AirSurvey>& air) {
  write_rooms_csv(folder / kRoomsCsv, run.rooms);
  write_places_csv(folder / kPlacesCsv, run, air);
  add_floors_and_stairs(page, run);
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
                          with_commas(room.people), clearance_cell(room.clearance_time)});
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
