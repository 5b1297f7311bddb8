#pragma once

#include <vector>

#include "render/playback/sight.hpp"

namespace footfall::render {

// The part of a run that is exact for the sake of a view. It reaches beyond the view, since each
// change of focus costs far more than a step.
class ViewFocus {
 public:
  explicit ViewFocus(const Interest& interest)
      : floor_(interest.floor),
        box_(Box{interest.low, interest.high}.grown(kMargin *
                                                    length(interest.high - interest.low))) {}

  // Whether it holds the view, and not much more.
  [[nodiscard]] bool serves(const Interest& interest) const {
    return interest.floor == floor_ && interest.low.x >= box_.low.x &&
           interest.low.y >= box_.low.y && interest.high.x <= box_.high.x &&
           interest.high.y <= box_.high.y &&
           length(box_.high - box_.low) < kLoosest * length(interest.high - interest.low);
  }

  // One on each surface that the view shows.
  [[nodiscard]] std::vector<engine::Zone> zones(const Building& building) const {
    const Storey& storey = building.storey_of(floor_ < std::ssize(building.homes) ? floor_ : 0);
    std::vector<engine::Zone> all;
    all.reserve(storey.surfaces.size());
    for (const int surface : storey.surfaces) {
      all.push_back({"view", surface, {engine::Polygon{corners(box_)}}});
    }
    return all;
  }

 private:
  // Both in diagonals of the view.
  static constexpr double kMargin = 0.1;
  static constexpr double kLoosest = 2;

  int floor_;
  Box box_;
};

}  // namespace footfall::render
