// Counts people by the square metre and by measuring area, in the back end's memory.

#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/simulation/crowd_state.hpp"

namespace footfall::report {

// The steps from one count to the next, which is about a simulated second.
inline std::int64_t census_stride(const engine::Settings& settings) {
  return std::max<std::int64_t>(1, static_cast<std::int64_t>(1 / settings.dt + 1e-6));
}

// People by the square metre, summed over some samples. Any thread may read it.
struct SquareCounts {
  std::shared_ptr<const std::vector<kernels::Word64>> blocks;  // as in kernels::CensusTable
  std::shared_ptr<const std::vector<std::uint32_t>> counts;
  int samples = 0;

  // Gives the surface, the column, the row and the count of each square that held anyone.
  template <typename Visit>
  void for_each(Visit visit) const {
    using kernels::kCensusPlaceBits;
    using kernels::kCensusSide;
    for (std::size_t entry = 0; entry < blocks->size(); ++entry) {
      const kernels::Word64 block = (*blocks)[entry];
      const auto place = [&](int number) {
        return static_cast<int>(block >> (number * kCensusPlaceBits) &
                                ((1 << kCensusPlaceBits) - 1));
      };
      for (int square = 0; block != 0 && square < kCensusSide * kCensusSide; ++square) {
        const std::uint32_t word = (*counts)[entry * kernels::kCensusWords + square / 2];
        const auto count = static_cast<int>(word >> (16 * (square % 2)) & 0xFFFF);
        if (count == 0) continue;
        const int column = place(0) * kCensusSide + square % kCensusSide;
        const int row = place(1) * kCensusSide + square / kCensusSide;
        visit(place(2) - 1, column, row, count);
      }
    }
  }
};

class Census {
 public:
  // What some samples came to, on its way to the host.
  struct Results {
    kernels::Fetched<kernels::Word64> blocks;
    kernels::Fetched<std::uint32_t> counts;
    kernels::Fetched<kernels::AreaReading> readings;  // by sample, and then by area
    int samples;

    [[nodiscard]] SquareCounts squares() const {
      return {blocks.arrived(), counts.arrived(), samples};
    }
  };

  // `corners` are by surface, in whole metres, below and to the left of all ground that it will
  // have. Results must be fetched after at most `most_samples`. `sightings` are those of a
  // checkpoint.
  Census(const engine::CrowdState& state, std::span<const engine::Point> corners,
         std::span<const engine::Zone> areas, int most_samples,
         std::span<const kernels::Sighting> sightings = {});

  // If not, as smaller bodies have moved the surfaces' origins, another census must take over.
  [[nodiscard]] bool has_origins_of(const engine::CrowdState& state) const {
    return origins_ == state.model().navigation.plan.grid.origins;
  }
  // If not, as people or ground were added, the results must be fetched before the next sample.
  [[nodiscard]] bool has_room_for(const engine::CrowdState& state) const;
  // `sample` is how many the run has had before. Neither this nor `fetch` waits.
  void take(const engine::CrowdState& state, std::uint32_t sample);
  // The samples since the last call.
  Results fetch();

  [[nodiscard]] int samples() const { return samples_; }
  [[nodiscard]] std::vector<kernels::Sighting> read_sightings() const {
    return sightings_.read(sighted_);
  }

 private:
  [[nodiscard]] std::size_t entries_for(const engine::CrowdState& state) const;

  std::shared_ptr<kernels::Backend> backend_;
  std::vector<engine::Point> origins_;
  std::size_t area_count_;
  int most_samples_;
  int samples_ = 0;
  std::size_t entries_ = 0;
  std::size_t sighted_ = 0;

  kernels::Arena arena_{*backend_};
  kernels::MeasuringAreas areas_{};
  const kernels::Vec2* shifts_ = nullptr;
  kernels::Buffer<kernels::Word64> blocks_{*backend_};
  kernels::Buffer<std::uint32_t> counts_{*backend_};
  kernels::Buffer<kernels::Sighting> sightings_{*backend_};
  kernels::Buffer<kernels::AreaReading> readings_{*backend_};
};

}  // namespace footfall::report
