// Peak density, Fruin level and IMO congestion.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "engine/base/csv.hpp"
#include "engine/output/report/chapters.hpp"
#include "engine/output/report/page.hpp"
#include "engine/scene/levels_of_service.hpp"

namespace footfall::report {
namespace {

// Upper limits of the density map's classes, in people per m2. The last class has none.
constexpr engine::LevelLimits kDensityLimits{0.5, 1, 2, 3, kCongestedDensity};

// Both darken throughout, for printing in grey.
constexpr std::array kDensityColours{"#fff3b0", "#fdd05a", "#fb9a29",
                                     "#e4571c", "#b01010", "#4d0013"};
constexpr std::array kFruinColours{"#d9ecff", "#a8e0d0", "#94cf6a",
                                   "#dba800", "#d9560b", "#8b0000"};

constexpr double kMostSquaresAcross = 256;
constexpr std::size_t kMostSquares = 100'000;  // shared among the floors

int class_among(const engine::LevelLimits& limits, double density) {
  return static_cast<int>(std::lower_bound(limits.begin(), limits.end(), density) - limits.begin());
}

double density_of(const DensityRecord::Window& window) { return window.peak / 1000.0; }

double congested_time(const FinishedRun& run, const DensityRecord::Window& window) {
  return std::min(window.congested * run.observer.interval(), duration_of(run));
}

// The worst of the windows whose middles it holds.
struct MapSquare {
  int surface = -1;  // of the densest; none where nobody came
  double peak = 0;
  double congested = 0;
  int fruin = 0;
};

struct FloorMap {
  Mosaic lattice;
  std::array<std::vector<MapSquare>, 2> layers{};  // the floor, and its flights
  std::size_t filled = 0;
};

FloorMap gather_squares(const FinishedRun& run, const Densities& densities, int floor,
                        const engine::Box& box, double size) {
  FloorMap map{{{std::floor(box.low.x) - 0.5, std::floor(box.low.y) - 0.5}, size}};
  const auto cell_of = [&](engine::Point point) {
    const engine::Point at = (point - map.lattice.corner) * (1 / size);
    return std::pair{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
  };
  const std::pair<int, int> last = cell_of(box.high + engine::Point{1, 1});
  map.lattice.columns = last.first + 1;
  for (int surface = 0; surface < std::ssize(run.scene.floors); ++surface) {
    if (pictured_on(run.scene, surface) != floor) continue;
    std::vector<MapSquare>& layer = map.layers[surface == floor ? 0 : 1];
    layer.resize(static_cast<std::size_t>(map.lattice.columns) * (last.second + 1));
    const auto add = [&](engine::Point middle, const DensityRecord::Window& window) {
      const auto [x, y] = cell_of(middle);
      if (x < 0 || y < 0 || x > last.first || y > last.second) return;
      MapSquare& square = layer[y * map.lattice.columns + x];
      map.filled += square.surface < 0 ? 1 : 0;
      square.congested = std::max(square.congested, congested_time(run, window));
      if (density_of(window) <= square.peak) return;
      square.surface = surface;
      square.peak = density_of(window);
      square.fruin = fruin_level(square.peak, run.scene.floors[surface]) - 'A';
    };
    for (const auto* tile : densities.tiles[surface]) densities.record.for_each_window(*tile, add);
  }
  return map;
}

void write_squares(engine::CsvWriter& csv, const engine::Scene& scene, const FloorMap& map) {
  const Mosaic& lattice = map.lattice;
  for (const std::vector<MapSquare>& layer : map.layers) {
    for (int i = 0; i < std::ssize(layer); ++i) {
      const MapSquare& it = layer[i];
      if (it.surface < 0) continue;
      const int row = i / lattice.columns;
      const engine::Point middle =
          lattice.corner + engine::Point{i % lattice.columns + 0.5, row + 0.5} * lattice.size;
      csv.text(engine::CsvText(scene.floors[it.surface].name));
      csv.decimal(middle.x).decimal(middle.y).decimal(lattice.size).decimal(it.peak);
      csv.text(engine::CsvText(std::string(1, static_cast<char>('A' + it.fruin))));
      csv.decimal(it.congested).end_row();
    }
  }
}

Markup draw_maps(const FloorPicture& picture, const FloorMap& map, double duration) {
  const auto draw = [&](std::string_view title, std::span<const Swatch> swatches, auto swatch_of) {
    std::array mosaics{map.lattice, map.lattice};
    for (std::size_t i = 0; i < mosaics.size(); ++i) {
      for (const MapSquare& it : map.layers[i]) {
        mosaics[i].swatches.push_back(it.surface < 0 ? Mosaic::kBlank : swatch_of(it));
      }
    }
    return picture.map(title, mosaics[0], mosaics[1], swatches);
  };
  std::vector<Swatch> densities;
  std::vector<Swatch> levels;
  for (std::size_t i = 0; i < kDensityColours.size(); ++i) {
    densities.push_back({i < kDensityLimits.size() ? fmt::format("≤ {}", kDensityLimits[i])
                                                   : fmt::format("> {}", kDensityLimits.back()),
                         kDensityColours[i]});
    levels.push_back({std::string(1, static_cast<char>('A' + i)), kFruinColours[i]});
  }
  const double limit = kSignificantShare * duration;
  const std::array congestion{Swatch{fmt::format("Up to {:.1f} s", limit), "#fdb863"},
                              Swatch{"Longer: significant", "#7f0000"}};
  bool is_congested = false;
  for (const auto& layer : map.layers) {
    for (const MapSquare& it : layer) is_congested = is_congested || it.congested > 0;
  }
  return draw("Peak density (people per m²)", densities,
              [](const MapSquare& it) { return class_among(kDensityLimits, it.peak); }) +
         draw("Worst Fruin level", levels, [](const MapSquare& it) { return it.fruin; }) +
         draw(is_congested ? "IMO congestion: time above 4 per m²" : "IMO congestion: none",
              std::span(congestion).first(is_congested ? 2 : 0), [&](const MapSquare& it) {
                if (it.congested == 0) return Mosaic::kBlank;
                return it.congested > limit ? 1 : 0;
              });
}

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
      "across a thin wall takes in both sides. A flight is drawn on the floor at its foot. White "
      "ground had nobody near it at any count, or no congestion. Numbers: " +
      code(kMapsCsv) + ".");
}

void add_crowding_table(Page& page, const FinishedRun& run, const Densities& densities) {
  std::vector<int> surfaces(densities.worst.size());
  std::iota(surfaces.begin(), surfaces.end(), 0);
  std::erase_if(surfaces, [&](int it) { return densities.worst[it].peak == 0; });
  std::stable_sort(surfaces.begin(), surfaces.end(), [&](int a, int b) {
    const Crowding& first = densities.worst[a];
    const Crowding& second = densities.worst[b];
    return std::pair(first.congested_time, first.peak) >
           std::pair(second.congested_time, second.peak);
  });
  Table table{{{"Floor or flight"},
               {"Peak (1/m²)", true},
               {"At"},
               {"Fruin"},
               {"Longest congestion (s)", true},
               {"At"},
               {"IMO"}}};
  for (const int surface : surfaces) {
    if (table.rows.size() == kMostTableRows) break;
    const Crowding& it = densities.worst[surface];
    const engine::Floor& floor = run.scene.floors[surface];
    const bool is_congested = it.congested_time > 0;
    table.rows.push_back({shortened(floor.name), fixed(it.peak, 2), coordinates(it.peak_at),
                          std::string(1, fruin_level(it.peak, floor)), fixed(it.congested_time),
                          is_congested ? coordinates(it.congested_at) : "",
                          it.congested_time > kSignificantShare * duration_of(run)
                              ? badge(Tone::kBad, "significant")
                              : Markup(is_congested ? "brief" : "none")});
  }
  page.table(table);
  note_omissions(page, table.rows.size(), surfaces.size(), "floors and flights", kMapsCsv);
}

}  // namespace

char fruin_level(double density, const engine::Floor& surface) {
  const bool has_steps = surface.flight && surface.flight->kind != engine::FlightKind::kRamp;
  return static_cast<char>(
      'A' + class_among(has_steps ? engine::kStairLevels : engine::kWalkwayLevels, density));
}

Densities::Densities(const FinishedRun& run)
    : record(run.observer.densities()), tiles(run.scene.floors.size()), worst(tiles.size()) {
  record.follow(run.scenario.scene());
  record.end_period();
  std::vector<const DensityRecord::Tile*> in_order;
  for (const DensityRecord::Tile& tile : record.tiles()) in_order.push_back(&tile);
  std::ranges::sort(in_order, {}, [](const auto* it) { return std::pair(it->row, it->column); });
  for (const DensityRecord::Tile* next : in_order) {
    const DensityRecord::Tile& tile = *next;
    tiles[tile.surface].push_back(&tile);
    Crowding& it = worst[tile.surface];
    record.for_each_window(tile, [&](engine::Point middle, const DensityRecord::Window& window) {
      if (density_of(window) > it.peak) {
        it.peak = density_of(window);
        it.peak_at = middle;
      }
      if (congested_time(run, window) > it.congested_time) {
        it.congested_time = congested_time(run, window);
        it.congested_at = middle;
      }
    });
  }
}

void add_maps_chapter(Page& page, const std::filesystem::path& folder, const FinishedRun& run,
                      const Densities& densities, std::span<const FloorPicture> pictures) {
  page.chapter("Density and congestion", "run-maps");
  explain_density(page, run);
  if (!run.scene.focus.empty()) {
    page.notice(Tone::kBad,
                "People out of focus are not counted, so these hold only within the focus.");
  }
  add_crowding_table(page, run, densities);

  engine::CsvWriter csv(folder / kMapsCsv,
                        "floor,x,y,size,peak_density,fruin_level,congested_time");
  for (int floor = 0; floor < std::ssize(pictures); ++floor) {
    const engine::Box& box = pictures[floor].box();
    const double across = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
    FloorMap map =
        gather_squares(run, densities, floor, box, std::ceil(across / kMostSquaresAcross));
    while (map.filled > pictures[floor].part_of(kMostSquares)) {
      map = gather_squares(run, densities, floor, box, std::ceil(map.lattice.size * 1.4));
    }
    write_squares(csv, run.scene, map);
    page.section(shortened(run.scene.floors[floor].name), fmt::format("run-maps-{}", floor));
    if (map.filled == 0) {
      page.paragraph("Nobody was counted here.");
      continue;
    }
    page.figures(draw_maps(pictures[floor], map, duration_of(run)));
    if (map.lattice.size > 1) {
      page.small_print(
          fmt::format("Each square of {:g} m shows its worst window.", map.lattice.size));
    }
  }
  csv.close();
}

}  // namespace footfall::report
