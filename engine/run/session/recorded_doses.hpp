// Integrates each person's exposure and doses along their recorded trajectory.

#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/run/session/air_view.hpp"

namespace footfall::engine {

class RecordedDoses {
 public:
  // Where everyone is who is inside at a frame.
  struct Places {
    std::vector<std::uint32_t> people;
    std::vector<FloorPoint> points;
  };

  RecordedDoses(AirView air, std::size_t people, double fps,
                std::function<Places(std::int64_t frame)> places_at);

  // By person, without their status. Throws InputError.
  [[nodiscard]] std::vector<Fate> up_to(std::int64_t frame);

 private:
  // The sums up to one frame, and the air that was met there.
  struct Tally {
    std::int64_t frame = 0;
    std::vector<Fate> fates;
    std::vector<std::optional<AirSample>> breaths;
  };

  void go_on(Tally& tally, std::int64_t frame) const;

  AirView air_;
  double fps_;
  std::function<Places(std::int64_t)> places_at_;
  std::int64_t stride_;       // frames between samples
  std::int64_t keeps_every_;  // frames
  std::vector<Tally> kept_;   // to go back to
  Tally latest_;
};

}  // namespace footfall::engine
