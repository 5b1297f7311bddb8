// Peak density, Fruin level and IMO congestion.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/output/report/chapters.hpp"
#include "engine/output/report/density_maps.hpp"
#include "engine/output/report/page.hpp"
#include "engine/scene/levels_of_service.hpp"

namespace footfall::report {
namespace {

void explain_density(Page& page, const FinishedRun& run) {
  const double interval = run.observer.interval();
  page.paragraph(
      strong("Density") +
      fmt::format(
          " is the number of people whose centres are in a window of 2 m by 2 m, divided by the "
          "walkable area in it, or by {:g} m² if that is more. There is a window round every point "
          "whose coordinates are whole metres. People are counted every {:g} s, and the counts are "
          "averaged over periods of {:g} s. The peak is that of the densest period.",
          kLeastWindowArea, interval, interval * kSamplesPerPeriod));
  page.paragraph(
      strong("IMO congestion") +
      fmt::format(" is a density above {:g} people per m². It is significant where its periods "
                  "add up to more than 10 % of the run's {:.1f} s. ",
                  kCongestedDensity, duration_of(run)) +
      strong("Fruin levels") + " are those of the peak density, by these upper limits:");
  Table limits{{{"People per m²"},
                {"A", true},
                {"B", true},
                {"C", true},
                {"D", true},
                {"E", true},
                {"F", true}},
               {{"Walkway: floors and ramps"}, {"Stair: stairs and escalators"}}};
  for (const double limit : engine::kWalkwayLevels) limits.rows[0].emplace_back(fixed(limit, 2));
  for (const double limit : engine::kStairLevels) limits.rows[1].emplace_back(fixed(limit, 2));
  for (auto& row : limits.rows) row.emplace_back("more");
  page.table(limits);
  page.small_print(
      "Queues are rated as walkways too, which is stricter than Fruin's scale for queues. A window "
      "across a thin wall takes in both sides. A stair is drawn on the floor at its foot. White "
      "ground had nobody near it at any count, or no congestion. Numbers: " +
      code(kMapsCsv) + ".");
}

}  // namespace

void add_crowding_table(Page& page, const FinishedRun& run, const Densities& densities,
                        std::size_t most_rows) {
  const Storeys storeys(run.scene);
  std::map<std::pair<int, const Stairway*>, Crowding> by_place;
  for (int surface = 0; surface < std::ssize(run.scene.floors); ++surface) {
    densities.for_each_window(surface, [&](const Crowding& it) {
      const Stairway* stair = storeys.stair_at(surface, it.peak_at.point);
      by_place[{stair == nullptr ? surface : -1, stair}].take_worse_of(it);
    });
  }
  std::vector<std::pair<std::string, Crowding>> places;
  places.reserve(by_place.size());
  for (const auto& [key, crowding] : by_place) {
    places.emplace_back(key.second != nullptr ? key.second->name : run.scene.floors[key.first].name,
                        crowding);
  }
  std::ranges::stable_sort(places, std::greater(), [](const auto& it) {
    return std::pair(it.second.congested_time, it.second.peak);
  });
  Table table{{{"Floor or stair"},
               {"Peak density (1/m²)", true},
               {"At"},
               {"Fruin level"},
               {"Above 4/m² (s)", true},
               {"At"},
               {"Above 5/m² (s)", true},
               {"IMO congestion"}}};
  for (const auto& [name, it] : std::span(places).first(std::min(places.size(), most_rows))) {
    const bool is_congested = it.congested_time > 0;
    table.rows.push_back({shortened(name), fixed(it.peak, 2), coordinates(it.peak_at.point),
                          std::string(1, fruin_level(it.peak, run.scene.floors[it.peak_at.floor])),
                          fixed(it.congested_time, 0),
                          is_congested ? coordinates(it.congested_at.point) : "",
                          fixed(it.jammed_time, 0),
                          it.congested_time > kSignificantShare * duration_of(run)
                              ? badge(Tone::kBad, "significant")
                              : Markup(is_congested ? "brief" : "none")});
  }
  page.table(table);
  note_worst_shown(page, table.rows.size(), places.size(), "floors and stairs");
}

void add_maps_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                      const Densities& densities, std::span<const FloorPicture> pictures) {
  page.chapter("Density and congestion", "run-maps");
  explain_density(page, run);
  if (!run.scene.focus.empty()) {
    page.notice(Tone::kBad,
                "People out of focus are not counted, so these hold only within the focus.");
  }
  add_crowding_table(page, run, densities, kMostTableRows);

  engine::CsvWriter csv(folder / kMapsCsv, DensityMaps::kCsvHeader);
  for (const FloorPicture& picture : pictures) {
    const DensityMaps maps(run.scene, densities, picture);
    maps.write_rows(csv);
    page.section(shortened(run.scene.floors[picture.floor()].name),
                 fmt::format("run-maps-{}", picture.floor()));
    if (maps.worst().peak == 0) {
      page.paragraph("Nobody was counted here.");
      continue;
    }
    Markup figures = maps.peak_density();
    figures += maps.fruin_levels();
    page.figures(figures + maps.congestion(duration_of(run)));
    if (maps.square_size() > 1) {
      page.small_print(
          fmt::format("Each square of {:g} m shows its worst window.", maps.square_size()));
    }
  }
  csv.close();
}

}  // namespace footfall::report
