// Gathers a storey's windows into squares, and draws and lists them.

#include "engine/output/report/density_maps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace footfall::report {
namespace {

// Upper limits of the density map's classes, in people per m2. The last class has none.
constexpr std::array kDensityLimits{1.0, 2.0, 3.0, kCongestedDensity, kJammedDensity};

// Both darken throughout, for printing in grey.
constexpr std::array kDensityColours{"#fff3b0", "#fdd05a", "#fb9a29",
                                     "#e4571c", "#b01010", "#4d0013"};
constexpr std::array kFruinColours{"#d9ecff", "#a8e0d0", "#94cf6a",
                                   "#dba800", "#d9560b", "#8b0000"};

constexpr double kMostSquaresAcross = 256;
constexpr std::size_t kMostMapSquares = 100'000;  // shared among the floors

}  // namespace

DensityMaps::DensityMaps(const engine::Scene& scene, const Densities& densities,
                         const FloorPicture& picture)
    : scene_(&scene), picture_(&picture) {
  const engine::Point extent = picture.box().high - picture.box().low;
  double size = std::ceil(std::max(extent.x, extent.y) / kMostSquaresAcross);
  // A few squares will not go into one, however large they are.
  const std::size_t most = std::max<std::size_t>(picture.part_of(kMostMapSquares), 16);
  while (gather(densities, size) > most) size = std::ceil(size * 1.4);
}

std::size_t DensityMaps::gather(const Densities& densities, double size) {
  const engine::Box& box = picture_->box();
  lattice_ = {{std::floor(box.low.x) - 0.5, std::floor(box.low.y) - 0.5}, size};
  const std::size_t squares = lattice_.reach(box.high + engine::Point{1, 1});
  layers_ = {};
  std::size_t filled = 0;
  for (const int surface : picture_->surfaces()) {
    std::vector<Crowding>& layer = layers_[surface == picture_->floor() ? 0 : 1];
    layer.resize(squares);
    densities.for_each_window(surface, [&](const Crowding& window) {
      worst_.take_worse_of(window);
      const std::optional<std::size_t> square = lattice_.square_at(window.peak_at.point);
      if (!square) return;
      filled += layer[*square].peak == 0 ? 1 : 0;
      layer[*square].take_worse_of(window);
    });
  }
  return filled;
}

Markup DensityMaps::draw(std::string_view title, std::span<const Swatch> swatches,
                         const auto& swatch_of) const {
  std::array mosaics{lattice_, lattice_};
  for (std::size_t i = 0; i < mosaics.size(); ++i) {
    for (const Crowding& it : layers_[i]) {
      mosaics[i].swatches.push_back(it.peak == 0 ? Mosaic::kBlank : swatch_of(it));
    }
  }
  return picture_->map(title, mosaics[0], mosaics[1], swatches);
}

Markup DensityMaps::peak_density() const {
  std::vector<Swatch> swatches;
  for (std::size_t i = 0; i < kDensityColours.size(); ++i) {
    swatches.push_back({i < kDensityLimits.size() ? fmt::format("≤ {}", kDensityLimits[i])
                                                  : fmt::format("> {}", kDensityLimits.back()),
                        kDensityColours[i]});
  }
  return draw("peak density (people per m²)", swatches, [](const Crowding& it) {
    return static_cast<int>(std::ranges::lower_bound(kDensityLimits, it.peak) -
                            kDensityLimits.begin());
  });
}

Markup DensityMaps::fruin_levels() const {
  std::vector<Swatch> swatches;
  for (std::size_t i = 0; i < kFruinColours.size(); ++i) {
    swatches.push_back({std::string(1, static_cast<char>('A' + i)), kFruinColours[i]});
  }
  return draw("worst Fruin level", swatches, [&](const Crowding& it) {
    return fruin_level(it.peak, scene_->floors[it.peak_at.floor]) - 'A';
  });
}

Markup DensityMaps::congestion(double duration) const {
  const double limit = kSignificantShare * duration;
  if (worst_.congested_time == 0) {
    return draw("never above 4 per m²", {}, [](const Crowding& /*it*/) { return Mosaic::kBlank; });
  }
  const std::array swatches{Swatch{fmt::format("Above 4 for up to {:.0f} s", limit), "#fdc980"},
                            Swatch{"for longer", "#e4571c"},
                            Swatch{fmt::format("Above 5 for over {:.0f} s", limit), "#4d0013"}};
  return draw("time above 4 and 5 per m²", swatches, [&](const Crowding& it) {
    if (it.congested_time == 0) return Mosaic::kBlank;
    return it.jammed_time > limit ? 2 : it.congested_time > limit ? 1 : 0;
  });
}

void DensityMaps::write_rows(engine::CsvWriter& csv) const {
  for (const std::vector<Crowding>& layer : layers_) {
    for (std::size_t square = 0; square < layer.size(); ++square) {
      const Crowding& it = layer[square];
      if (it.peak == 0) continue;
      const engine::Floor& surface = scene_->floors[it.peak_at.floor];
      const engine::Point middle = lattice_.middle_of(square);
      csv.text(engine::CsvText(surface.name));
      csv.decimal(middle.x).decimal(middle.y).decimal(lattice_.size).decimal(it.peak);
      csv.plain(std::string(1, fruin_level(it.peak, surface)));
      csv.decimal(it.congested_time).decimal(it.jammed_time).end_row();
    }
  }
}

}  // namespace footfall::report
