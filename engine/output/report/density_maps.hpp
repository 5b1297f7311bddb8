// The density maps of one storey.

#pragma once

#include <array>
#include <vector>

#include "engine/base/csv.hpp"
#include "engine/output/report/densities.hpp"
#include "engine/output/report/floor_picture.hpp"

namespace footfall::report {

// Each square shows the worst of the windows whose middles it holds.
class DensityMaps {
 public:
  static constexpr std::string_view kCsvHeader =
      "floor,x,y,size,peak_density,fruin_level,congested_time,jammed_time";

  // The scene and the picture must outlive it.
  DensityMaps(const engine::Scene& scene, const Densities& densities, const FloorPicture& picture);

  [[nodiscard]] const Crowding& worst() const { return worst_; }
  [[nodiscard]] double square_size() const { return lattice_.size; }

  [[nodiscard]] Markup peak_density() const;
  [[nodiscard]] Markup fruin_levels() const;
  // Where the time above 4 and above 5 per m2 is a significant share of the run's `duration`.
  [[nodiscard]] Markup congestion(double duration) const;

  void write_rows(engine::CsvWriter& csv) const;

 private:
  // Returns how many squares anyone came near.
  std::size_t gather(const Densities& densities, double size);
  [[nodiscard]] Markup draw(std::string_view title, std::span<const Swatch> swatches,
                            const auto& swatch_of) const;

  const engine::Scene* scene_;
  const FloorPicture* picture_;
  Mosaic lattice_;
  std::array<std::vector<Crowding>, 2> layers_;  // the storey, and the stairs that rise from it
  Crowding worst_;
};

}  // namespace footfall::report
